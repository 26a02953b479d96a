package org.taiyaku.core.formats.base;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;

/**
 * A whole file as text, with what is needed to write it back the same way.
 *
 * @param name what messages call it
 * @param text its characters, without a byte-order mark
 * @param charset its encoding
 * @param marked whether it starts with a byte-order mark
 */
public record TextFile(String name, String text, Charset charset, boolean marked) {
  private static final String MARK = "\uFEFF";

  /** Decodes by the file's byte-order mark, or else as the user chose. */
  public static TextFile of(byte[] bytes, InputFile file) {
    return of(bytes, file.name(), charset(bytes, file.options().charset()));
  }

  /** Decodes strictly. */
  public static TextFile of(byte[] bytes, String name, Charset charset) {
    String text = Splices.decode(bytes, charset, name, false);
    if (text.indexOf(0) >= 0 && text.indexOf(0) < 2) {
      throw LineInput.holdsNul(name);
    }
    boolean marked = text.startsWith(MARK);
    return new TextFile(name, marked ? text.substring(1) : text, charset, marked);
  }

  /** UTF-16 if these first bytes are its byte-order mark, which is never valid UTF-8. */
  static Charset charset(byte[] start, Charset chosen) {
    int mark = start.length < 2 || !chosen.equals(UTF_8) ? 0 : ByteBuffer.wrap(start).getChar();
    return mark == 0xFEFF ? UTF_16BE : mark == 0xFFFE ? UTF_16LE : chosen;
  }

  /** The line end that the file uses. */
  public String newline() {
    return newline(text);
  }

  /** The line end that a text uses. */
  public static String newline(String text) {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }

  /** A text with whole lines added after its last, which may lack its line end. */
  public static String withLines(String text, String lines) {
    boolean ended = lines.isEmpty() || text.isEmpty() || text.endsWith("\n") || text.endsWith("\r");
    return text + (ended ? "" : newline(text)) + lines;
  }

  /** Gives the line, from 1, of each offset into the text. */
  public IntUnaryOperator lines() {
    int[] starts =
        Pattern.compile("\r\n?|\n").matcher(text).results().mapToInt(MatchResult::end).toArray();
    return offset -> Math.abs(Arrays.binarySearch(starts, offset) + 1) + 1;
  }

  /** Other text as bytes, in this file's encoding. */
  public byte[] encode(String changed) {
    if (!charset.canEncode() || !charset.newEncoder().canEncode(changed)) {
      String problem =
          "a translation does not fit " + charset + "; convert the file to UTF-8 first";
      throw new InputException(Kind.UNSUPPORTED, name, problem);
    }
    return ((marked ? MARK : "") + changed).getBytes(charset);
  }
}
