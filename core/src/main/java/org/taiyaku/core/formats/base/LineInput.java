package org.taiyaku.core.formats.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format.Records;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.text.Words;

/**
 * Reads lines. Unlike a BufferedReader it bounds their length, knows on which line decoding failed,
 * can tell when a whole line has arrived, and does not end a line at a stray carriage return.
 */
public final class LineInput implements Records {
  private static final String TOO_LONG =
      "the line is longer than the limit of " + Corpus.MAX_LINE_LENGTH + " characters";
  private static final int BUFFER = 1 << 15;

  // Half a surrogate pair, which no decoder gives by itself.
  private static final char UNDECODED = '\uDC00';

  private final boolean crawled;
  private final InputStream in;
  private final String name;
  private CharsetDecoder decoder;
  private boolean begun;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER);
  private final CharBuffer chars = CharBuffer.allocate(2 * BUFFER).flip();
  private final StringBuilder line = new StringBuilder();
  private long lines;
  private long lastFilled;
  private boolean complete;
  private boolean ended;
  private boolean undecodable;
  private boolean afterReturn;
  // A file whose first line ends in a lone CR ends them all that way.
  private boolean returnEndsLines;
  private int blanksOwed;

  /** Opens a file or a pipe. */
  public LineInput(InputFile file) throws IOException {
    in = file.open();
    name = file.name();
    crawled = file.isCrawled();
    decoder = decoder(file.options().charset());
  }

  private CharsetDecoder decoder(Charset charset) {
    CodingErrorAction action = crawled ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
    return charset
        .newDecoder()
        .replaceWith(String.valueOf(UNDECODED))
        .onMalformedInput(action)
        .onUnmappableCharacter(action);
  }

  /** What messages call the file. */
  public String name() {
    return name;
  }

  /** The number of the last line so far that is not blank. */
  public long lastFilled() {
    return lastFilled;
  }

  /** Reads to the end, and returns the number of lines in all. */
  public long count() throws IOException {
    while (read() != null) {}
    return lines;
  }

  @Override
  public @Nullable Segment read() throws IOException {
    while (!scan() && !ended) {
      refill();
    }
    // Files that were joined with cat have a byte-order mark on later lines too.
    int start = !line.isEmpty() && line.charAt(0) == '\uFEFF' ? 1 : 0;
    if (!complete && line.length() == start) {
      return null;
    }
    int end = line.length();
    boolean tooLong = end > Corpus.MAX_LINE_LENGTH + 2;
    while (end > start && line.charAt(end - 1) == '\r') {
      end--;
    }
    String text = line.substring(start, end);
    line.setLength(0);
    complete = false;
    lines++;
    lastFilled = Words.isBlank(text) ? lastFilled : lines;
    if (crawled
        && text.indexOf(UNDECODED) >= 0
        && text.codePoints().anyMatch(c -> c == UNDECODED)) {
      return Segment.unreadable(name, lines, "", notValid());
    }
    return tooLong || text.length() > Corpus.MAX_LINE_LENGTH
        ? Segment.unreadable(name, lines, "", TOO_LONG)
        : Segment.of(name, lines, "", text, "");
  }

  @Override
  public boolean ready() throws IOException {
    while (!scan() && !ended && in.available() > 0) {
      refill();
    }
    return complete || ended;
  }

  /** Moves decoded characters to the line, and says whether it is complete. */
  private boolean scan() {
    if (!complete && blanksOwed > 0) {
      blanksOwed--;
      complete = true;
    }
    while (!complete && chars.hasRemaining()) {
      char c = chars.get();
      boolean wasAfterReturn = afterReturn;
      afterReturn = c == '\r';
      if (c == 0 && lines == 0) {
        throw holdsNul(name);
      } else if (lines == 0 && wasAfterReturn && c != '\n' && c != '\r') {
        returnEndsLines = true;
        complete = true;
        chars.position(chars.position() - 1);
        blanksOwed = line.length() - line.indexOf("\r") - 1;
      } else if (c == '\n' || (c == '\r' && returnEndsLines)) {
        complete = !(c == '\n' && wasAfterReturn && returnEndsLines);
      } else if (line.length() <= Corpus.MAX_LINE_LENGTH + 2) {
        line.append(c);
      }
    }
    if (!complete && undecodable) {
      throw new InputException(Kind.ENCODING, name, lines + 1, notValid());
    }
    return complete;
  }

  private String notValid() {
    return "not valid " + decoder.charset() + " text";
  }

  static InputException holdsNul(String file) {
    return new InputException(
        Kind.ENCODING,
        file,
        1,
        "holds NUL bytes: it is not text, or it is in UTF-16LE or UTF-16BE");
  }

  private void refill() throws IOException {
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
    if (!begun && bytes.limit() >= 2) {
      begun = true;
      decoder = decoder(TextFile.charset(bytes.array(), decoder.charset()));
    }
    undecodable = decoder.decode(bytes, chars.clear(), count < 0).isError();
    ended = count < 0;
    bytes.compact();
    chars.flip();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
