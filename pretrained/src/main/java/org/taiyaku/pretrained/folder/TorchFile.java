package org.taiyaku.pretrained.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.taiyaku.pretrained.folder.Pickle.Call;
import org.taiyaku.pretrained.folder.Pickle.Name;
import org.taiyaku.pretrained.folder.Pickle.Reference;

/**
 * {@code pytorch_model.bin}: a pickled dictionary of tensors, each a view of a <i>storage</i>,
 * which is a run of numbers elsewhere in the file. Since PyTorch 1.6 the file is a zip archive,
 * with an entry for the pickle and one for each storage. Before, it was five pickles and then the
 * storages.
 */
final class TorchFile {
  private static final int ZIP_ENTRY = 0x04034b50;
  private static final int ZIP_END = 0x06054b50;
  // A pickle of protocol 2, and the start of the long number that marks the older layout.
  private static final int OLDER_LAYOUT = 0x0a8a0280;
  // Tied embeddings are listed four times. Much more sharing would let a small file fill any heap.
  private static final int MAX_SHARING = 4;
  private static final int MAX_RANK = 8;
  private static final Map<String, NumberType> FLOATS =
      Map.of(
          "torch FloatStorage", NumberType.F32,
          "torch HalfStorage", NumberType.F16,
          "torch BFloat16Storage", NumberType.BF16);

  private final Path file;
  private final ByteBuffer bytes;

  /** A run of the file's bytes. */
  private record Place(int offset, int length) {}

  /** A tensor: from the storage's element {@code first} on, in this shape. */
  private record View(
      String storageType, String key, long first, List<Long> shape, List<Long> strides) {
    static View of(Call call) {
      boolean parameter = call.function().text().endsWith("parameter");
      List<?> arguments =
          parameter ? ((Call) call.arguments().get(0)).arguments() : call.arguments();
      var storage = (List<?>) ((Reference) arguments.get(0)).description();
      return new View(
          ((Name) storage.get(1)).text(),
          (String) storage.get(2),
          (Long) arguments.get(1),
          numbers((List<?>) arguments.get(2)),
          numbers((List<?>) arguments.get(3)));
    }

    private static List<Long> numbers(List<?> list) {
      if (list.size() > MAX_RANK) {
        throw new IndexOutOfBoundsException(list.size());
      }
      return list.stream().map(Long.class::cast).toList();
    }

    int elementBytes() {
      return switch (storageType) {
        case "torch LongStorage", "torch DoubleStorage" -> 8;
        case "torch IntStorage", "torch FloatStorage" -> 4;
        case "torch ShortStorage", "torch HalfStorage", "torch BFloat16Storage" -> 2;
        default -> 1;
      };
    }

    double elements() {
      return shape.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
    }

    boolean liesRowAfterRow() {
      long stride = 1;
      for (int d = shape.size() - 1; d >= 0; stride *= shape.get(d--)) {
        if (shape.get(d) > 1 && strides.get(d) != stride) {
          return false;
        }
      }
      return true;
    }
  }

  private TorchFile(Path file, ByteBuffer bytes) {
    this.file = file;
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Reads the index, and checks every size in it against the file's. */
  static WeightFile read(Path file) {
    try (var channel = FileChannel.open(file)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw ModelFaults.unsupported(file, "a PyTorch file of over 2 GB");
      }
      var torch =
          new TorchFile(file, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
      return switch (torch.bytes.getInt(0)) {
        case ZIP_ENTRY -> torch.readZip();
        case OLDER_LAYOUT -> torch.readOlder();
        default ->
            throw ModelFaults.damaged(
                file,
                torch.text(0, 8).equals("version ")
                    ? "this is a Git LFS pointer, not the weights themselves"
                    : "this is not a PyTorch file");
      };
    } catch (BufferUnderflowException
        | IndexOutOfBoundsException
        | IllegalArgumentException
        | NoSuchElementException
        | ArithmeticException
        | ClassCastException e) {
      throw ModelFaults.damaged(file, "the file is cut short, or is not a dictionary of tensors");
    } catch (IOException e) {
      throw ModelFaults.unreadable(file, e);
    }
  }

  private WeightFile readOlder() {
    // The magic number, the version, and facts about the machine.
    for (int skipped = 0; skipped < 3; skipped++) {
      Pickle.read(file, bytes);
    }
    Map<String, View> views = views(Pickle.read(file, bytes));
    var elementBytes = new HashMap<String, Integer>();
    views.values().forEach(view -> elementBytes.put(view.key, view.elementBytes()));
    var storages = new HashMap<String, Place>();
    for (Object key : (List<?>) Pickle.read(file, bytes)) {
      long count = bytes.getLong();
      int length = Math.toIntExact(Math.multiplyExact(count, found(elementBytes, (String) key)));
      storages.put((String) key, place(bytes.position(), length));
      bytes.position(bytes.position() + length);
    }
    return weights(views, storages, "");
  }

  private WeightFile readZip() {
    Map<String, Place> entries = zipEntries();
    Place index = found(entries, "data.pkl");
    ByteBuffer pickle = bytes.slice(index.offset, index.length).order(ByteOrder.LITTLE_ENDIAN);
    return weights(views(Pickle.read(file, pickle)), entries, "data/");
  }

  /** Where each entry lies, by its name below the top folder. The JDK's zip classes do not say. */
  private Map<String, Place> zipEntries() {
    int end = bytes.limit() - 22;
    for (int comment = 0; comment < 0xffff && bytes.getInt(end) != ZIP_END; comment++) {
      end--;
    }
    var entries = new HashMap<String, Place>();
    int at = bytes.getInt(end + 16);
    for (int left = bytes.getChar(end + 10); left > 0; left--) {
      String name = text(at + 46, bytes.getChar(at + 28));
      if (bytes.getChar(at + 10) != 0) {
        throw ModelFaults.unsupported(file, "a compressed PyTorch file");
      }
      int header = bytes.getInt(at + 42);
      int data = header + 30 + bytes.getChar(header + 26) + bytes.getChar(header + 28);
      entries.put(name.substring(name.indexOf('/') + 1), place(data, bytes.getInt(at + 24)));
      at += 46 + bytes.getChar(at + 28) + bytes.getChar(at + 30) + bytes.getChar(at + 32);
    }
    return entries;
  }

  private static Map<String, View> views(Object dictionary) {
    var views = new HashMap<String, View>();
    ((Map<?, ?>) dictionary)
        .forEach((name, value) -> views.put((String) name, View.of((Call) value)));
    return views;
  }

  private WeightFile weights(Map<String, View> views, Map<String, Place> storages, String prefix) {
    var tensors = new HashMap<String, StoredTensor>();
    double claimed = 0;
    for (var named : views.entrySet()) {
      View view = named.getValue();
      NumberType type = FLOATS.get(view.storageType);
      if (type == null || view.elements() == 0) {
        continue;
      }
      if (!view.liesRowAfterRow()) {
        throw ModelFaults.unsupported(
            file, named.getKey() + ", which is not stored row after row,");
      }
      claimed += view.elements() * type.bytes();
      if (view.first < 0 || claimed > (double) MAX_SHARING * bytes.limit()) {
        throw ModelFaults.damaged(file, "there is no room for " + named.getKey());
      }
      Place storage = found(storages, prefix + view.key);
      long skipped = view.first * type.bytes();
      tensors.put(
          named.getKey(),
          new StoredTensor(
              file, storage.offset + skipped, storage.length - skipped, type, view.shape));
    }
    return new WeightFile(file, tensors);
  }

  private <T> T found(Map<String, T> parts, String name) {
    T part = parts.get(name);
    if (part == null) {
      throw ModelFaults.damaged(file, "its part " + name + " is missing");
    }
    return part;
  }

  private Place place(int offset, int length) {
    return new Place(Objects.checkFromIndexSize(offset, length, bytes.limit()), length);
  }

  private String text(int offset, int length) {
    return UTF_8.decode(bytes.slice(offset, length)).toString();
  }
}
