package org.taiyaku.core.formats.base;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;

/** Replacements in a document's text, which leave every other character as it was. */
public final class Splices {
  private record Splice(int start, int end, String replacement) {}

  private final String text;
  private final List<Splice> splices = new ArrayList<>();

  /** Starts with no replacements. */
  public Splices(String text) {
    this.text = text;
  }

  /** Decodes strictly. {@code declared} says that the file named its charset, not the user. */
  public static String decode(byte[] bytes, Charset charset, String file, boolean declared) {
    var chars = CharBuffer.allocate(bytes.length);
    boolean failed = charset.newDecoder().decode(ByteBuffer.wrap(bytes), chars, true).isError();
    String text = chars.flip().toString();
    if (failed) {
      long line = 1 + text.chars().filter(c -> c == '\n').count();
      String problem = "not valid " + charset + " text";
      throw declared
          ? new InputException(file, line, problem + ", although it declares that")
          : new InputException(Kind.ENCODING, file, line, problem);
    }
    return text;
  }

  /** Replaces a range that overlaps no other. Insertions at one place keep their order. */
  public void replace(int start, int end, String replacement) {
    splices.add(new Splice(start, end, replacement));
  }

  /** The text with every replacement made. */
  public String apply() {
    splices.sort(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end));
    var result = new StringBuilder();
    int done = 0;
    for (Splice splice : splices) {
      if (splice.start < done) {
        throw new IllegalStateException("two replacements overlap at " + splice.start);
      }
      result.append(text, done, splice.start).append(splice.replacement);
      done = splice.end;
    }
    return result.append(text, done, text.length()).toString();
  }
}
