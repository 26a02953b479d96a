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

  /** A stream that is no whole model of a known format. The message says why. */
  public static final class RefusedException extends IOException {
    private final boolean tooNew;

    private RefusedException(String problem, boolean tooNew) {
      super(problem);
      this.tooNew = tooNew;
    }

    /** Whether the format is a later one, as against the file being damaged. */
    public boolean isTooNew() {
      return tooNew;
    }
  }

  private ModelArchive() {}

  /** Writes the parts and leaves the stream open. Each must give the same bytes twice. */
  public static void write(
      OutputStream out, Map<String, ? extends AtomicFiles.Contents> parts, int version)
      throws IOException {
    var index = new StringBuilder(VERSION_PREFIX + version + "\n");
    parts.keySet().forEach(part -> index.append(part).append('\n'));
    var zip = new ZipOutputStream(out);
    store(zip, INDEX, stream -> stream.write(index.toString().getBytes(UTF_8)));
    for (var part : parts.entrySet()) {
      store(zip, part.getKey(), part.getValue());
    }
    zip.finish();
    zip.flush();
  }

  /** The size and checksum precede the bytes. A first pass finds them, so that nothing is held. */
  private static void store(ZipOutputStream zip, String name, AtomicFiles.Contents contents)
      throws IOException {
    var measured = new Measurer();
    contents.writeTo(measured);
    var entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(measured.size);
    entry.setCrc(measured.checksum.getValue());
    entry.setTimeLocal(ENTRY_TIME);
    zip.putNextEntry(entry);
    contents.writeTo(zip);
    zip.closeEntry();
  }

  private static final class Measurer extends OutputStream {
    final CRC32 checksum = new CRC32();
    long size;

    @Override
    public void write(int value) {
      checksum.update(value);
      size++;
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      checksum.update(bytes, from, length);
      size += length;
    }
  }

  /** Reads and verifies the parts, and leaves the stream open. */
  public static Map<String, Chunks> read(InputStream in, int newestVersion) throws IOException {
    var zip = new ZipInputStream(in);
    try {
      List<String> index = readIndex(zip, newestVersion);
      var parts = new LinkedHashMap<String, Chunks>();
      for (String part : index.subList(1, index.size())) {
        ZipEntry entry = zip.getNextEntry();
        if (entry == null && in.read() < 0) {
          throw new EOFException();
        }
        if (entry == null || !isStored(entry, part)) {
          throw new ZipException("the part '" + part + "' is missing");
        }
        parts.put(part, Chunks.read(zip, entry.getSize()));
      }
      byte[] rest = in.readNBytes(MAX_DIRECTORY_BYTES);
      int end = rest.length - END_RECORD_BYTES;
      if (end < 0 || !Arrays.equals(rest, end, end + 4, END_SIGNATURE, 0, 4)) {
        throw new EOFException();
      }
      return parts;
    } catch (EOFException | ZipException | IllegalArgumentException e) {
      boolean cutShort = e instanceof EOFException || in.read() < 0;
      throw new RefusedException(
          "the model file " + (cutShort ? "is cut short" : "was altered or is damaged"), false);
    }
  }

  private static List<String> readIndex(ZipInputStream zip, int newestVersion) throws IOException {
    ZipEntry first = zip.getNextEntry();
    if (first == null || !isStored(first, INDEX)) {
      throw new RefusedException("not a Taiyaku model", false);
    }
    List<String> index = new String(zip.readAllBytes(), UTF_8).lines().toList();
    if (index.isEmpty() || !index.get(0).startsWith(VERSION_PREFIX)) {
      throw new ZipException("no format version");
    }
    int version = Integer.parseInt(index.get(0).substring(VERSION_PREFIX.length()));
    if (version > newestVersion) {
      throw new RefusedException(
          "the model is too new: it has format "
              + version
              + ", and this Taiyaku reads up to "
              + newestVersion,
          true);
    }
    return index;
  }

  private static boolean isStored(ZipEntry entry, String name) {
    return entry.getName().equals(name) && entry.getMethod() == ZipEntry.STORED;
  }
}
