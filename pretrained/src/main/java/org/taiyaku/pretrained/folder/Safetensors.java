package org.taiyaku.pretrained.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The safetensors format: the length of a header in eight bytes; the header, which gives each
 * tensor's type, shape and place in JSON; then the numbers.
 */
public final class Safetensors {
  private static final int MAX_HEADER_BYTES = 8 << 20;

  private Safetensors() {}

  /** Reads the header, and checks every size in it against the file's. */
  public static WeightFile read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = Arrays.copyOf(in.readNBytes(Long.BYTES), Long.BYTES);
      if (new String(start, UTF_8).equals("version ")) {
        throw ModelFaults.damaged(file, "this is a Git LFS pointer, not the weights themselves");
      }
      long length = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).getLong();
      long size = Files.size(file);
      if (length < 2 || length > Math.min(MAX_HEADER_BYTES, size - Long.BYTES)) {
        throw ModelFaults.damaged(file, "the file is cut short, or is not safetensors");
      }
      String json = new String(in.readNBytes((int) length), UTF_8);
      var header = new JsonSettings(file, JsonParser.parseString(json).getAsJsonObject());
      return new WeightFile(file, tensors(file, header, Long.BYTES + length, size));
    } catch (JsonParseException | IllegalStateException e) {
      throw ModelFaults.damaged(file, "its header is not a JSON object");
    } catch (IOException e) {
      throw ModelFaults.unreadable(file, e);
    }
  }

  private static Map<String, StoredTensor> tensors(
      Path file, JsonSettings header, long start, long size) {
    var tensors = new HashMap<String, StoredTensor>();
    long claimed = 0;
    for (String name : header.keys()) {
      if (name.equals("__metadata__")) {
        continue;
      }
      JsonSettings entry = header.child(name);
      List<Long> place = entry.list("data_offsets", JsonElement::getAsLong);
      if (place.size() != 2 || place.get(0) < 0 || place.get(1) < place.get(0)) {
        throw header.damaged(name + " has the offsets " + place);
      }
      long room = place.get(1) - place.get(0);
      claimed += room;
      // Tensors may not share bytes, or a small file could fill any heap.
      if (place.get(1) > size - start || claimed > size - start) {
        throw header.damaged("the file is cut short: there is no room for " + name);
      }
      for (NumberType type : NumberType.values()) {
        if (room > 0 && type.name().equals(entry.text("dtype"))) {
          List<Long> shape = entry.list("shape", JsonElement::getAsLong);
          tensors.put(name, new StoredTensor(file, start + place.get(0), room, type, shape));
        }
      }
    }
    return tensors;
  }
}
