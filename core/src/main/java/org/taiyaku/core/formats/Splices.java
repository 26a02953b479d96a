package org.taiyaku.core.formats;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.taiyaku.core.InputException;

/** Replacements in a document's text, which leave every other character as it was. */
final class Splices {
  private record Splice(int start, int end, String replacement) {}

  private final String text;
  private final List<Splice> splices = new ArrayList<>();

  Splices(String text) {
    this.text = text;
  }

  /** Decodes strictly. A failure names the line, and ends with {@code advice}. */
  static String decode(byte[] bytes, Charset charset, String file, String advice) {
    var chars = CharBuffer.allocate(bytes.length);
    boolean failed = charset.newDecoder().decode(ByteBuffer.wrap(bytes), chars, true).isError();
    String text = chars.flip().toString();
    if (failed) {
      long line = 1 + text.chars().filter(c -> c == '\n').count();
      throw new InputException(file, line, "not valid " + charset + " text" + advice);
    }
    return text;
  }

  void replace(int start, int end, String replacement) {
    splices.add(new Splice(start, end, replacement));
  }

  String apply() {
    splices.sort(Comparator.comparingInt(Splice::start));
    var result = new StringBuilder();
    int done = 0;
    for (Splice splice : splices) {
      result.append(text, done, splice.start).append(splice.replacement);
      done = splice.end;
    }
    return result.append(text, done, text.length()).toString();
  }
}
