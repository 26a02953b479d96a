package org.taiyaku.core.shards;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Records in a temporary file, which is made when the first is added. Only its owner can read it.
 * On Unix it loses its name as soon as it is open, so not even a killed process leaves it behind.
 */
final class SpillFile implements AutoCloseable {
  /** The address before a chain's first record. */
  static final long NONE = -1;

  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

  private @Nullable FileChannel channel;
  private long size;

  /** Some bytes, and the address of the record before them in their chain. */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  record Chained(long previous, byte[] bytes) {}

  /** Adds a record to a chain, and returns its address. */
  long append(long previous, byte[] bytes) {
    long address = size;
    try {
      write(ByteBuffer.allocate(HEADER_BYTES).putLong(previous).putInt(bytes.length).flip());
      write(ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw failure(e);
    }
    return address;
  }

  Chained read(long address) {
    try {
      ByteBuffer header = read(address, HEADER_BYTES);
      return new Chained(header.getLong(), read(address + HEADER_BYTES, header.getInt()).array());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private ByteBuffer read(long position, int length) throws IOException {
    var buffer = ByteBuffer.allocate(length);
    while (buffer.hasRemaining()) {
      if (channel().read(buffer, position + buffer.position()) < 0) {
        throw new EOFException("it is cut short");
      }
    }
    return buffer.flip();
  }

  private void write(ByteBuffer buffer) throws IOException {
    while (buffer.hasRemaining()) {
      size += channel().write(buffer, size);
    }
  }

  private FileChannel channel() throws IOException {
    if (channel == null) {
      channel =
          FileChannel.open(Files.createTempFile("taiyaku-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
    }
    return channel;
  }

  private static RuntimeException failure(IOException cause) {
    if (cause instanceof ClosedByInterruptException) {
      return new CancellationException("cancelled");
    }
    String problem =
        "a large corpus needs a temporary file in "
            + System.getProperty("java.io.tmpdir")
            + ", which the system property java.io.tmpdir chooses: "
            + cause;
    return new UncheckedIOException(new IOException(problem, cause));
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
