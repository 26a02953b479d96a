package org.taiyaku.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.taiyaku.core.InputException;

/**
 * The container of a model: a zip whose first entry gives the format version and lists the parts.
 * Entries are stored, not compressed, so they load fast and never expand past the file's size.
 */
public final class ModelArchive {
  private static final String INDEX = "taiyaku-model.txt";
  private static final String VERSION_PREFIX = "format ";
  // A fixed time makes equal models equal files.
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
  private static final byte[] END_SIGNATURE = {'P', 'K', 5, 6};
  private static final int END_RECORD_BYTES = 22;
  private static final int MAX_DIRECTORY_BYTES = 1 << 20;

  private static final int CHUNK_BYTES = 1 << 17;

  private ModelArchive() {}

  /** Writes the parts and leaves the stream open. */
  public static void write(OutputStream out, Map<String, byte[]> parts, int version)
      throws IOException {
    var index = new StringBuilder(VERSION_PREFIX + version + "\n");
    parts.keySet().forEach(part -> index.append(part).append('\n'));
    var zip = new ZipOutputStream(out);
    store(zip, INDEX, index.toString().getBytes(UTF_8));
    for (var part : parts.entrySet()) {
      store(zip, part.getKey(), part.getValue());
    }
    zip.finish();
    zip.flush();
  }

  private static void store(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
    var checksum = new CRC32();
    checksum.update(bytes);
    var entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(bytes.length);
    entry.setCrc(checksum.getValue());
    entry.setTimeLocal(ENTRY_TIME);
    zip.putNextEntry(entry);
    zip.write(bytes);
    zip.closeEntry();
  }

  /** Reads and verifies the parts, and leaves the stream open. */
  public static Map<String, byte[]> read(InputStream in, String name, int newestVersion)
      throws IOException {
    var zip = new ZipInputStream(in);
    try {
      List<String> index = readIndex(zip, name, newestVersion);
      var parts = new LinkedHashMap<String, byte[]>();
      for (String part : index.subList(1, index.size())) {
        ZipEntry entry = zip.getNextEntry();
        if (entry == null && in.read() < 0) {
          throw new EOFException();
        }
        if (entry == null || !isStored(entry, part)) {
          throw new ZipException("the part '" + part + "' is missing");
        }
        parts.put(part, readEntry(zip, entry, in));
      }
      byte[] rest = in.readNBytes(MAX_DIRECTORY_BYTES);
      int end = rest.length - END_RECORD_BYTES;
      if (end < 0 || !Arrays.equals(rest, end, end + 4, END_SIGNATURE, 0, 4)) {
        throw new EOFException();
      }
      return parts;
    } catch (EOFException | ZipException | IllegalArgumentException e) {
      boolean cutShort = e instanceof EOFException || in.read() < 0;
      throw new InputException(
          name + ": the model file " + (cutShort ? "is cut short" : "was altered or is damaged"),
          e);
    }
  }

  /** A size is believed, and saves growing a buffer, only if the stream says that it holds it. */
  private static byte[] readEntry(ZipInputStream zip, ZipEntry entry, InputStream in)
      throws IOException {
    if (entry.getSize() < 0 || entry.getSize() > in.available()) {
      return zip.readAllBytes();
    }
    var bytes = new byte[(int) entry.getSize()];
    // Small reads keep the bytes in the cache for their checksum.
    for (int at = 0; at < bytes.length; at += CHUNK_BYTES) {
      zip.readNBytes(bytes, at, Math.min(CHUNK_BYTES, bytes.length - at));
    }
    return bytes;
  }

  private static List<String> readIndex(ZipInputStream zip, String name, int newestVersion)
      throws IOException {
    ZipEntry first = zip.getNextEntry();
    if (first == null || !isStored(first, INDEX)) {
      throw new InputException(name + ": not a Taiyaku model");
    }
    List<String> index = new String(zip.readAllBytes(), UTF_8).lines().toList();
    if (index.isEmpty() || !index.get(0).startsWith(VERSION_PREFIX)) {
      throw new ZipException("no format version");
    }
    int version = Integer.parseInt(index.get(0).substring(VERSION_PREFIX.length()));
    if (version > newestVersion) {
      throw new InputException(
          name
              + ": the model is too new: it has format "
              + version
              + ", and this Taiyaku reads up to "
              + newestVersion);
    }
    return index;
  }

  private static boolean isStored(ZipEntry entry, String name) {
    return entry.getName().equals(name) && entry.getMethod() == ZipEntry.STORED;
  }
}
