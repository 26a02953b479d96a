package org.taiyaku.pretrained.folder;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * A tensor that lies in a file, row after row, and is read only on demand. A row runs along the
 * last dimension, so a vector has one.
 */
public final class StoredTensor {
  private static final int BLOCK_ROWS = 32;

  private final Path file;
  private final long offset;
  private final NumberType type;
  private final List<Long> shape;
  private final int rowBytes;
  private final int bytes;

  /** The tensor at {@code offset}, which must fit in the {@code room} bytes that are there. */
  public StoredTensor(Path file, long offset, long room, NumberType type, List<Long> shape) {
    double size = type.bytes();
    for (long length : shape) {
      size *= length < 1 ? Double.NaN : length;
    }
    if (offset < 0 || !(size <= room)) {
      throw ModelFaults.damaged(file, "a tensor of shape " + shape + " has " + room + " bytes");
    }
    if (size > Integer.MAX_VALUE) {
      throw ModelFaults.unsupported(file, "a tensor of over 2 GB");
    }
    this.file = file;
    this.offset = offset;
    this.type = type;
    this.shape = List.copyOf(shape);
    this.bytes = (int) size;
    this.rowBytes = type.bytes() * (shape.isEmpty() ? 1 : shape.get(shape.size() - 1).intValue());
  }

  /** The length of each dimension. */
  public List<Long> shape() {
    return shape;
  }

  /** The number of rows. */
  public int rows() {
    return bytes / rowBytes;
  }

  /** The length of a row. */
  public int columns() {
    return rowBytes / type.bytes();
  }

  /** The first row, which is all of a vector. */
  public float[] vector() {
    return matrix()[0];
  }

  /** Every row. */
  public float[][] matrix() {
    var matrix = new float[rows()][];
    forEachBlock(
        (block, first) -> {
          for (int row = 0; row < block.length; row++) {
            matrix[first + row] = block[row].clone();
          }
        });
    return matrix;
  }

  /** Hands over a few rows at a time, in arrays that are used again, with the first's number. */
  public void forEachBlock(ObjIntConsumer<float[][]> action) {
    var block = new float[Math.min(BLOCK_ROWS, rows())][columns()];
    var data = ByteBuffer.allocate(block.length * rowBytes);
    try (var channel = FileChannel.open(file)) {
      channel.position(offset);
      for (int first = 0; first < rows(); first += block.length) {
        if (rows() - first < block.length) {
          block = new float[rows() - first][columns()];
        }
        data.clear().limit(block.length * rowBytes);
        while (data.hasRemaining()) {
          if (channel.read(data) < 0) {
            throw ModelFaults.damaged(file, "the file is cut short");
          }
        }
        for (int row = 0; row < block.length; row++) {
          decode(data, row, block[row]);
        }
        action.accept(block, first);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /**
   * Maps the tensor into memory, and returns a reader of single rows that threads may share. Only
   * the rows in use are ever loaded, and none stays on the heap.
   */
  public IntFunction<float[]> mapRows() {
    try (var channel = FileChannel.open(file)) {
      ByteBuffer data = channel.map(FileChannel.MapMode.READ_ONLY, offset, bytes);
      return row -> {
        var out = new float[columns()];
        decode(data, Objects.checkIndex(row, rows()), out);
        return out;
      };
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void decode(ByteBuffer data, int row, float[] out) {
    type.read(data.slice(row * rowBytes, rowBytes).order(ByteOrder.LITTLE_ENDIAN), out);
  }

  private RuntimeException failure(IOException e) {
    return e instanceof ClosedByInterruptException
        ? new CancellationException("cancelled")
        : ModelFaults.unreadable(file, e);
  }
}
