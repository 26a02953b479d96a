package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.ModelArchive;

/**
 * One file of named, checksummed parts, with a format version. Each component writes itself to an
 * {@link Output} and reads itself from an {@link Input}. Instances are immutable.
 */
public final class ModelFile {
  /** The version of the format that this code writes, and the newest that it reads. */
  public static final int FORMAT_VERSION = 2;

  /** A file with no parts. */
  public static final ModelFile EMPTY = new ModelFile("model", Map.of());

  private final String name;
  private final Map<String, byte[]> parts;

  private ModelFile(String name, Map<String, byte[]> parts) {
    this.name = name;
    this.parts = parts;
  }

  /** Reads a file, or throws {@link InputException} if it is cut short, altered or too new. */
  public static ModelFile read(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new InputException(path + ": a directory, not a Taiyaku model");
    }
    try (var in = new BufferedInputStream(Files.newInputStream(path))) {
      return read(in, path.toString());
    }
  }

  /** Reads a stream and leaves it open. Error messages call it {@code name}. */
  public static ModelFile read(InputStream in, String name) throws IOException {
    return new ModelFile(name, ModelArchive.read(in, name, FORMAT_VERSION));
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

  /** Returns a file with one part added or replaced. */
  public ModelFile with(String part, Consumer<Output> writer) {
    var out = new Output();
    writer.accept(out);
    var more = new LinkedHashMap<>(parts);
    more.put(part, out.bytes.toByteArray());
    return new ModelFile(name, more);
  }

  /** Returns a file with the parts of both; where both have a part, {@code other}'s wins. */
  public ModelFile withAll(ModelFile other) {
    var more = new LinkedHashMap<>(parts);
    more.putAll(other.parts);
    return new ModelFile(name, more);
  }

  /** Returns a file with one part alone, so that the others' memory can be freed. */
  public ModelFile only(String part) {
    return new ModelFile(name, Map.of(part, bytesOf(part)));
  }

  /** Parses one part. Contents that the parser cannot use give an {@link InputException}. */
  public <T> T parse(String part, Function<Input, T> parser) {
    var in = new Input(bytesOf(part));
    try {
      T value = parser.apply(in);
      in.require(!in.buffer.hasRemaining(), "bytes are left over");
      return value;
    } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new InputException(name + ": the model's part '" + part + "' is damaged", e);
    }
  }

  private byte[] bytesOf(String part) {
    byte[] bytes = parts.get(part);
    if (bytes == null) {
      throw new InputException(name + ": the model has no part '" + part + "'");
    }
    return bytes;
  }

  /** Writes a part: little-endian numbers, and arrays and UTF-8 strings behind their length. */
  public static final class Output {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    private Output() {}

    private void put(int size, Consumer<ByteBuffer> filler) {
      var buffer = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
      filler.accept(buffer);
      bytes.writeBytes(buffer.array());
    }

    /** Writes four bytes. */
    public void writeInt(int value) {
      put(Integer.BYTES, buffer -> buffer.putInt(value));
    }

    /** Writes eight bytes. */
    public void writeLong(long value) {
      put(Long.BYTES, buffer -> buffer.putLong(value));
    }

    /** Writes eight bytes. */
    public void writeDouble(double value) {
      writeLong(Double.doubleToLongBits(value));
    }

    /** Writes a length and the values. */
    public void writeInts(int[] values) {
      writeInt(values.length);
      put(Integer.BYTES * values.length, buffer -> buffer.asIntBuffer().put(values));
    }

    /** Writes a length and the values. */
    public void writeLongs(long[] values) {
      writeInt(values.length);
      put(Long.BYTES * values.length, buffer -> buffer.asLongBuffer().put(values));
    }

    /** Writes a length and the values. */
    public void writeFloats(float[] values) {
      writeInt(values.length);
      put(Float.BYTES * values.length, buffer -> buffer.asFloatBuffer().put(values));
    }

    /** Writes a length and the values. */
    public void writeDoubles(double[] values) {
      writeInt(values.length);
      put(Double.BYTES * values.length, buffer -> buffer.asDoubleBuffer().put(values));
    }

    /** Writes a length and the text. */
    public void writeString(String value) {
      byte[] encoded = value.getBytes(UTF_8);
      writeInt(encoded.length);
      bytes.writeBytes(encoded);
    }

    /** Writes a count and the strings. */
    public void writeStrings(List<String> values) {
      writeInt(values.size());
      values.forEach(this::writeString);
    }
  }

  /** Reads what {@link Output} wrote. No length is believed unless the part holds that much. */
  public static final class Input {
    private final ByteBuffer buffer;

    private Input(byte[] bytes) {
      buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Declares the part damaged unless the condition holds. */
    public void require(boolean condition, String problem) {
      if (!condition) {
        throw new IllegalArgumentException(problem);
      }
    }

    /** Reads an int that counts the items to come, each of at least {@code bytesEach} bytes. */
    public int readCount(int bytesEach) {
      int count = readInt();
      require(
          count >= 0 && (long) count * Math.max(1, bytesEach) <= buffer.remaining(),
          "impossible length");
      return count;
    }

    /** Reads four bytes. */
    public int readInt() {
      return buffer.getInt();
    }

    /** Reads eight bytes. */
    public long readLong() {
      return buffer.getLong();
    }

    /** Reads eight bytes. */
    public double readDouble() {
      return buffer.getDouble();
    }

    /** Reads a length and the values. */
    public int[] readInts() {
      var values = new int[readCount(Integer.BYTES)];
      take(Integer.BYTES * values.length).asIntBuffer().get(values);
      return values;
    }

    /** Reads a length and the values. */
    public long[] readLongs() {
      var values = new long[readCount(Long.BYTES)];
      take(Long.BYTES * values.length).asLongBuffer().get(values);
      return values;
    }

    /** Reads a length and the values. */
    public float[] readFloats() {
      var values = new float[readCount(Float.BYTES)];
      take(Float.BYTES * values.length).asFloatBuffer().get(values);
      return values;
    }

    /** Reads a length and the values. */
    public double[] readDoubles() {
      var values = new double[readCount(Double.BYTES)];
      take(Double.BYTES * values.length).asDoubleBuffer().get(values);
      return values;
    }

    /** Reads a length and the text. */
    public String readString() {
      var encoded = new byte[readCount(1)];
      buffer.get(encoded);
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

    private ByteBuffer take(int size) {
      var slice = buffer.slice(buffer.position(), size).order(ByteOrder.LITTLE_ENDIAN);
      buffer.position(buffer.position() + size);
      return slice;
    }
  }
}
