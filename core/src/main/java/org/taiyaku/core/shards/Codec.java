package org.taiyaku.core.shards;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.taiyaku.core.ModelFile;

/**
 * How a value becomes bytes, for a temporary file or another machine.
 *
 * @param reader reads what the writer wrote
 * @param writer writes a value
 */
public record Codec<T>(Reader<T> reader, Writer<T> writer) implements Serializable {
  /** For one number. */
  public static final Codec<Long> LONG =
      new Codec<>(ModelFile.Input::readLong, (value, out) -> out.writeLong(value));

  /** Reads a value. */
  @FunctionalInterface
  public interface Reader<T> extends Serializable {
    /** The next value. */
    T read(ModelFile.Input in);
  }

  /** Writes a value. */
  @FunctionalInterface
  public interface Writer<T> extends Serializable {
    /** Writes it. */
    void write(T value, ModelFile.Output out);
  }

  /** A value's bytes. */
  public byte[] encode(T value) {
    return ModelFile.Section.of(out -> writer.write(value, out)).toBytes();
  }

  /** The value that {@link #encode} gave these bytes for. */
  public T decode(byte[] bytes) {
    return ModelFile.Section.ofBytes(bytes).parse(reader::read);
  }

  /** The codec of a list of such values. */
  public Codec<List<T>> list() {
    return new Codec<>(
        in -> {
          var values = new ArrayList<T>();
          for (int left = in.readInt(); left > 0; left--) {
            values.add(reader.read(in));
          }
          return values;
        },
        (values, out) -> {
          out.writeInt(values.size());
          values.forEach(value -> writer.write(value, out));
        });
  }
}
