package org.taiyaku.core.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Immutable bytes in many small arrays, so that there may be more than one array can hold. */
public final class Chunks implements AtomicFiles.Contents {
  // Small enough to stay in the cache for its checksum, and for any collector to move.
  private static final int CHUNK_BYTES = 1 << 18;

  private final List<ByteBuffer> chunks;
  private final long size;

  private Chunks(List<ByteBuffer> chunks) {
    this.chunks = chunks;
    long total = 0;
    for (ByteBuffer chunk : chunks) {
      total += chunk.remaining();
    }
    size = total;
  }

  /** Reads up to {@code most} bytes. Memory is taken as they arrive, so the limit may be false. */
  static Chunks read(InputStream in, long most) throws IOException {
    var chunks = new ArrayList<ByteBuffer>();
    for (long left = most; left > 0; ) {
      var chunk = new byte[(int) Math.min(CHUNK_BYTES, left)];
      int length = in.readNBytes(chunk, 0, chunk.length);
      chunks.add(ByteBuffer.wrap(chunk, 0, length));
      left = length < chunk.length ? 0 : left - length;
    }
    return new Chunks(chunks);
  }

  /** The bytes that some contents write. */
  public static Chunks of(AtomicFiles.Contents contents) {
    if (contents instanceof Chunks same) {
      return same;
    }
    var chunks = new ArrayList<ByteBuffer>();
    var collector =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int from, int length) {
            super.write(bytes, from, length);
            if (count >= CHUNK_BYTES) {
              chunks.add(ByteBuffer.wrap(toByteArray()));
              reset();
            }
          }
        };
    try {
      contents.writeTo(collector);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    chunks.add(ByteBuffer.wrap(collector.toByteArray()));
    return new Chunks(chunks);
  }

  /** The bytes of an array, which is not copied and must not change. */
  public static Chunks wrap(byte[] bytes) {
    return new Chunks(List.of(ByteBuffer.wrap(bytes)));
  }

  /** All the bytes in one array. */
  public byte[] toArray() {
    var all = ByteBuffer.allocate(Math.toIntExact(size));
    chunks.forEach(chunk -> all.put(chunk.slice()));
    return all.array();
  }

  /** The number of bytes. */
  public long size() {
    return size;
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    for (ByteBuffer chunk : chunks) {
      out.write(chunk.array(), chunk.arrayOffset() + chunk.position(), chunk.remaining());
    }
  }

  /** Starts to read from the first byte. */
  public Cursor cursor() {
    return new Cursor();
  }

  /** A place in the bytes, for one thread. */
  public final class Cursor {
    private ByteBuffer current = ByteBuffer.allocate(0);
    private int nextChunk;
    private long inLaterChunks = size;

    private Cursor() {}

    /** The number of bytes that are still to be read. */
    public long remaining() {
      return current.remaining() + inLaterChunks;
    }

    /**
     * A little-endian buffer of the next bytes, at least {@code width} of them. The caller must
     * read that many, and may read more.
     */
    public ByteBuffer next(int width) {
      while (!current.hasRemaining() && nextChunk < chunks.size()) {
        current = chunks.get(nextChunk++).slice().order(ByteOrder.LITTLE_ENDIAN);
        inLaterChunks -= current.remaining();
      }
      if (current.remaining() >= width) {
        return current;
      } else if (remaining() < width) {
        throw new BufferUnderflowException();
      }
      var straddling = ByteBuffer.allocate(width).order(ByteOrder.LITTLE_ENDIAN);
      while (straddling.hasRemaining()) {
        straddling.put(next(1).get());
      }
      return straddling.flip();
    }

    /** Passes some bytes and returns them, without a copy. */
    public Chunks take(long count) {
      var taken = new ArrayList<ByteBuffer>(1);
      for (long left = count; left > 0; ) {
        ByteBuffer chunk = next(1);
        int length = (int) Math.min(left, chunk.remaining());
        taken.add(chunk.slice(chunk.position(), length));
        chunk.position(chunk.position() + length);
        left -= length;
      }
      return new Chunks(taken);
    }
  }
}
