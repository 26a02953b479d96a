package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.Chunks;
import org.taiyaku.core.io.ModelArchive;

/**
 * One file of named, checksummed parts of any size, with a format version. Each component writes
 * itself to an {@link Output} and reads itself from an {@link Input}. A part that is never parsed
 * is saved again as it was, so each must say in its own bytes which layout it has. Instances are
 * immutable.
 */
public final class ModelFile {
  /** The version of the format that this code writes, and the newest that it reads. */
  public static final int FORMAT_VERSION = 3;

  /** A file with no parts. */
  public static final ModelFile EMPTY = new ModelFile("model", Map.of());

  private final String name;
  private final Map<String, AtomicFiles.Contents> parts;

  private ModelFile(String name, Map<String, AtomicFiles.Contents> parts) {
    this.name = name;
    this.parts = parts;
  }

  /**
   * Reads a file or a pipe, or throws {@link InputException} if it is cut short, altered or too
   * new. The bytes are copied, not mapped, so the file may then be overwritten.
   */
  public static ModelFile read(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new InputException(
          Kind.DAMAGED_MODEL, path.toString(), "a directory, not a Taiyaku model");
    }
    // No BufferedInputStream: it asks how much is available, which fails for a pipe on JDK 17.
    try (var in = Files.newInputStream(path)) {
      return read(in, path.toString());
    }
  }

  /** Reads a stream and leaves it open. Error messages call it {@code name}. */
  public static ModelFile read(InputStream in, String name) throws IOException {
    try {
      return new ModelFile(name, new LinkedHashMap<>(ModelArchive.read(in, FORMAT_VERSION)));
    } catch (ModelArchive.RefusedException e) {
      Kind kind = e.isTooNew() ? Kind.NEWER_MODEL : Kind.DAMAGED_MODEL;
      throw new InputException(kind, name, 0, String.valueOf(e.getMessage()), e);
    }
  }

  /** Writes to a temporary name and moves that into place, so an older file is never damaged. */
  public void write(Path path) throws IOException {
    AtomicFiles.write(path, this::write);
  }

  /** Writes to a stream and leaves it open. */
  public void write(OutputStream out) throws IOException {
    ModelArchive.write(out, parts, FORMAT_VERSION);
  }

  /** The names of the parts, in order. */
  public Set<String> parts() {
    return Collections.unmodifiableSet(parts.keySet());
  }

  /**
   * Returns a file with one part added or replaced. The writer is called whenever the part is
   * written or parsed, and must write the same each time.
   */
  public ModelFile with(String part, Consumer<Output> writer) {
    var more = new LinkedHashMap<>(parts);
    more.put(part, contents(writer));
    return new ModelFile(name, more);
  }

  private static AtomicFiles.Contents contents(Consumer<Output> writer) {
    return stream -> {
      try {
        var out = new Output(stream);
        writer.accept(out);
        out.flush();
      } catch (UncheckedIOException e) {
        throw new IOException(Objects.requireNonNull(e.getCause()).getMessage(), e);
      }
    };
  }

  /** Returns a file with the parts of both; where both have a part, {@code other}'s wins. */
  public ModelFile withAll(ModelFile other) {
    var more = new LinkedHashMap<>(parts);
    more.putAll(other.parts);
    return new ModelFile(name, more);
  }

  /** Returns a file with one part alone, so that the others' memory can be freed. */
  public ModelFile only(String part) {
    return new ModelFile(name, Map.of(part, contentsOf(part)));
  }

  /** Parses one part. Contents that the parser cannot use give an {@link InputException}. */
  public <T> T parse(String part, Function<Input, T> parser) {
    return new Section(name, part, Chunks.of(contentsOf(part))).parse(parser);
  }

  private AtomicFiles.Contents contentsOf(String part) {
    AtomicFiles.Contents contents = parts.get(part);
    if (contents == null) {
      throw new InputException(Kind.DAMAGED_MODEL, name, "the model has no part '" + part + "'");
    }
    return contents;
  }

  /** A stretch of a part that is passed over in reading, and parsed if it is ever needed. */
  public static final class Section {
    private final String file;
    private final String part;
    private final Chunks bytes;

    private Section(String file, String part, Chunks bytes) {
      this.file = file;
      this.part = part;
      this.bytes = bytes;
    }

    /** Holds what a writer writes. */
    public static Section of(Consumer<Output> writer) {
      return new Section("model", "section", Chunks.of(contents(writer)));
    }

    /** Holds bytes that {@link #toBytes} gave, without a copy. */
    public static Section ofBytes(byte[] bytes) {
      return new Section("model", "section", Chunks.wrap(bytes));
    }

    /** The section's bytes, which must be under 2 GB. */
    public byte[] toBytes() {
      return bytes.toArray();
    }

    /** Parses the section. Contents that the parser cannot use give an {@link InputException}. */
    public <T> T parse(Function<Input, T> parser) {
      var in = new Input(this);
      try {
        T value = parser.apply(in);
        in.require(!in.hasMore(), "bytes are left over");
        return value;
      } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
        String problem = "the model's part '" + part + "' is damaged";
        throw new InputException(Kind.DAMAGED_MODEL, file, 0, problem, e);
      }
    }
  }

  /** Moves {@code count} values, from an array's index {@code from}, to or from a buffer. */
  private interface Transfer {
    void apply(ByteBuffer buffer, int from, int count);
  }

  /** Writes a part: little-endian numbers, and arrays and UTF-8 strings behind their length. */
  public static final class Output {
    private static final int BUFFER_BYTES = 1 << 13;

    private final OutputStream stream;
    private final ByteBuffer buffer =
        ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    private Output(OutputStream stream) {
      this.stream = stream;
    }

    private void flush() {
      send(out -> out.write(buffer.array(), 0, buffer.position()));
      buffer.clear();
    }

    private void send(AtomicFiles.Contents contents) {
      try {
        contents.writeTo(stream);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private ByteBuffer room(int width) {
      if (buffer.remaining() < width) {
        flush();
      }
      return buffer;
    }

    private void writeArray(int length, int width, Transfer transfer) {
      writeInt(length);
      for (int done = 0; done < length; ) {
        int count = Math.min(length - done, room(width).remaining() / width);
        transfer.apply(buffer, done, count);
        buffer.position(buffer.position() + count * width);
        done += count;
      }
    }

    /** Writes four bytes. */
    public void writeInt(int value) {
      room(Integer.BYTES).putInt(value);
    }

    /** Writes eight bytes. */
    public void writeLong(long value) {
      room(Long.BYTES).putLong(value);
    }

    /** Writes eight bytes. */
    public void writeDouble(double value) {
      writeLong(Double.doubleToLongBits(value));
    }

    /** Writes a length and the values. */
    public void writeInts(int[] values) {
      writeArray(
          values.length, Integer.BYTES, (to, from, n) -> to.asIntBuffer().put(values, from, n));
    }

    /** Writes a length and the values. */
    public void writeLongs(long[] values) {
      writeArray(
          values.length, Long.BYTES, (to, from, n) -> to.asLongBuffer().put(values, from, n));
    }

    /** Writes a length and the values. */
    public void writeFloats(float[] values) {
      writeArray(
          values.length, Float.BYTES, (to, from, n) -> to.asFloatBuffer().put(values, from, n));
    }

    /** Writes a length and the values. */
    public void writeDoubles(double[] values) {
      writeArray(
          values.length, Double.BYTES, (to, from, n) -> to.asDoubleBuffer().put(values, from, n));
    }

    /** Writes a length and the text. */
    public void writeString(String value) {
      byte[] encoded = value.getBytes(UTF_8);
      writeArray(encoded.length, 1, (to, from, n) -> to.put(to.position(), encoded, from, n));
    }

    /** Writes a count and the strings. */
    public void writeStrings(List<String> values) {
      writeInt(values.size());
      values.forEach(this::writeString);
    }

    /** Writes a 64-bit length and the section's bytes. */
    public void writeSection(Section section) {
      writeLong(section.bytes.size());
      flush();
      send(section.bytes);
    }
  }

  /** Reads what {@link Output} wrote. No length is believed unless the part holds that much. */
  public static final class Input {
    private final Section whole;
    private final Chunks.Cursor cursor;

    private Input(Section whole) {
      this.whole = whole;
      cursor = whole.bytes.cursor();
    }

    /** Declares the part damaged unless the condition holds. */
    public void require(boolean condition, String problem) {
      if (!condition) {
        throw new IllegalArgumentException(problem);
      }
    }

    /** Whether bytes are left, as where a later layout has added to the end of a part. */
    public boolean hasMore() {
      return cursor.remaining() > 0;
    }

    /** Reads an int that counts the items to come, each of at least {@code bytesEach} bytes. */
    public int readCount(int bytesEach) {
      int count = readInt();
      require(
          count >= 0 && (long) count * Math.max(1, bytesEach) <= cursor.remaining(),
          "impossible length");
      return count;
    }

    private void fill(int length, int width, Transfer transfer) {
      for (int done = 0; done < length; ) {
        ByteBuffer buffer = cursor.next(width);
        int count = Math.min(length - done, buffer.remaining() / width);
        transfer.apply(buffer, done, count);
        buffer.position(buffer.position() + count * width);
        done += count;
      }
    }

    /** Reads four bytes. */
    public int readInt() {
      return cursor.next(Integer.BYTES).getInt();
    }

    /** Reads eight bytes. */
    public long readLong() {
      return cursor.next(Long.BYTES).getLong();
    }

    /** Reads eight bytes. */
    public double readDouble() {
      return Double.longBitsToDouble(readLong());
    }

    /** Reads a length and the values. */
    public int[] readInts() {
      var values = new int[readCount(Integer.BYTES)];
      fill(
          values.length,
          Integer.BYTES,
          (bytes, from, n) -> bytes.asIntBuffer().get(values, from, n));
      return values;
    }

    /** Reads a length and the values. */
    public long[] readLongs() {
      var values = new long[readCount(Long.BYTES)];
      fill(
          values.length, Long.BYTES, (bytes, from, n) -> bytes.asLongBuffer().get(values, from, n));
      return values;
    }

    /** Reads a length and the values. */
    public float[] readFloats() {
      var values = new float[readCount(Float.BYTES)];
      fill(
          values.length,
          Float.BYTES,
          (bytes, from, n) -> bytes.asFloatBuffer().get(values, from, n));
      return values;
    }

    /** Reads a length and the values. */
    public double[] readDoubles() {
      var values = new double[readCount(Double.BYTES)];
      fill(
          values.length,
          Double.BYTES,
          (bytes, from, n) -> bytes.asDoubleBuffer().get(values, from, n));
      return values;
    }

    /** Reads a length and the text. */
    public String readString() {
      var encoded = new byte[readCount(1)];
      fill(encoded.length, 1, (bytes, from, n) -> bytes.get(bytes.position(), encoded, from, n));
      return new String(encoded, UTF_8);
    }

    /** Reads a count and the strings. */
    public List<String> readStrings() {
      int count = readCount(Integer.BYTES);
      var values = new ArrayList<String>(count);
      for (int i = 0; i < count; i++) {
        values.add(readString());
      }
      return values;
    }

    /** Passes over a section, whatever its size, and returns it. */
    public Section readSection() {
      long size = readLong();
      require(size >= 0 && size <= cursor.remaining(), "impossible length");
      return new Section(whole.file, whole.part, cursor.take(size));
    }
  }
}
