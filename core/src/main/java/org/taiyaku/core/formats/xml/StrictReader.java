package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import org.taiyaku.core.InputException;

/**
 * Decodes without a byte-order mark, and unlike an InputStreamReader says on which line it failed.
 */
final class StrictReader extends Reader {
  private static final int BUFFER = 1 << 14;

  private final InputStream in;
  private final String file;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER);
  private final CharBuffer chars = CharBuffer.allocate(2 * BUFFER).flip();
  private long line = 1;
  private boolean begun;
  private boolean ended;

  StrictReader(InputStream in, Charset charset, String file) {
    this.in = in;
    this.file = file;
    this.decoder = charset.newDecoder();
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    while (!chars.hasRemaining() && !ended) {
      refill();
    }
    int count = Math.min(length, chars.remaining());
    chars.get(into, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  private void refill() throws IOException {
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    ended = count < 0;
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
    boolean failed = decoder.decode(bytes, chars.clear(), ended).isError();
    bytes.compact();
    chars.flip();
    for (int at = 0; at < chars.limit(); at++) {
      line += chars.get(at) == '\n' ? 1 : 0;
    }
    if (failed) {
      String problem = "not valid " + decoder.charset() + " text; XML must declare its encoding";
      throw new InputException(file, line, problem);
    } else if (!begun && chars.hasRemaining()) {
      begun = true;
      chars.position(chars.get(0) == '\uFEFF' ? 1 : 0);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
