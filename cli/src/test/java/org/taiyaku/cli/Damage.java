package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.function.Executable;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.ModelArchive;

/** Damages files as disks, editors and cut transfers do, and watches what reading them costs. */
final class Damage {
  private static final long MAX_ALLOCATED = 200L << 20;
  private static final List<String> INSERTS =
      List.of(
          "\n",
          "\r",
          "\t",
          "\"",
          "\\",
          " ",
          "|||",
          "-",
          "?",
          "=",
          "<",
          ">",
          "&",
          "[",
          "{",
          "(",
          "#",
          "\0",
          "\u00a0",
          "\ufeff",
          "😀",
          "0",
          "-1",
          "2147483647",
          "99999999999999999999",
          "1e999",
          "NaN",
          "\\u12");
  private static final List<Integer> WORDS =
      List.of(
          0,
          1,
          -1,
          1000,
          1 << 20,
          1 << 28,
          Integer.MAX_VALUE,
          Integer.MIN_VALUE,
          Float.floatToIntBits(Float.NaN),
          Float.floatToIntBits(Float.MAX_VALUE),
          Float.floatToIntBits(-Float.MAX_VALUE),
          0x7fe00000);

  private Damage() {}

  /** One to three cuts, insertions, repeats or changed bytes. */
  static byte[] text(String sample, long seed) {
    var random = new Random(seed);
    byte[] bytes = sample.getBytes(UTF_8);
    for (int edits = 1 + random.nextInt(3); edits > 0 && bytes.length > 0; edits--) {
      int at = random.nextInt(bytes.length);
      int end = Math.min(bytes.length, at + random.nextInt(12));
      String insert = INSERTS.get(random.nextInt(INSERTS.size()));
      bytes =
          switch (random.nextInt(7)) {
            case 0 -> Arrays.copyOf(bytes, at);
            case 1 -> splice(bytes, at, end, new byte[0]);
            case 2 -> splice(bytes, at, at + 1, new byte[] {(byte) random.nextInt()});
            case 3 -> splice(bytes, at, at, Arrays.copyOfRange(bytes, random.nextInt(at + 1), end));
            case 4 -> splice(bytes, at, at, insert.repeat(3000).getBytes(UTF_8));
            default -> splice(bytes, at, random.nextBoolean() ? at : end, insert.getBytes(UTF_8));
          };
    }
    return bytes;
  }

  /** A model file with one part changed and its checksum made right again. */
  static byte[] part(byte[] model, long seed) throws IOException {
    var random = new Random(seed);
    Map<String, byte[]> parts = parts(model);
    String name = List.copyOf(parts.keySet()).get(random.nextInt(parts.size()));
    parts.put(name, binary(parts.get(name), random));
    return archive(parts);
  }

  static Map<String, byte[]> parts(byte[] model) throws IOException {
    var parts = new LinkedHashMap<String, byte[]>();
    var in = new ByteArrayInputStream(model);
    for (var part : ModelArchive.read(in, ModelFile.FORMAT_VERSION).entrySet()) {
      var bytes = new ByteArrayOutputStream();
      part.getValue().writeTo(bytes);
      parts.put(part.getKey(), bytes.toByteArray());
    }
    return parts;
  }

  static byte[] withInt(byte[] bytes, int at, int value) {
    return ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN).putInt(at, value).array();
  }

  static byte[] archive(Map<String, byte[]> parts) throws IOException {
    var out = new ByteArrayOutputStream();
    var contents = new LinkedHashMap<String, AtomicFiles.Contents>();
    parts.forEach((name, bytes) -> contents.put(name, stream -> stream.write(bytes)));
    ModelArchive.write(out, contents, ModelFile.FORMAT_VERSION);
    return out.toByteArray();
  }

  /** Sizes and settings gather at a part's ends, so the damage does too. */
  private static byte[] binary(byte[] bytes, Random random) {
    int last = bytes.length - Integer.BYTES;
    int distance = (int) Math.pow(last + 1.0, random.nextDouble()) - 1;
    int at =
        switch (random.nextInt(3)) {
          case 0 -> distance & ~3;
          case 1 -> last - (distance & ~3);
          default -> random.nextInt(last + 1);
        };
    int old = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(at);
    return switch (random.nextInt(8)) {
      case 0 -> Arrays.copyOf(bytes, at);
      case 1 -> withInt(bytes, at, old ^ (1 << random.nextInt(Integer.SIZE)));
      case 2 -> withInt(bytes, at, old + 1);
      // An array that is one short, and says so.
      case 3 ->
          splice(withInt(bytes, at, old - 1), at + 4, Math.min(bytes.length, at + 8), new byte[0]);
      default -> withInt(bytes, at, WORDS.get(random.nextInt(WORDS.size())));
    };
  }

  private static byte[] splice(byte[] bytes, int start, int end, byte[] replacement) {
    var out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    out.writeBytes(replacement);
    out.write(bytes, end, bytes.length - end);
    return out.toByteArray();
  }

  /**
   * The reading works, or says in one line what is wrong with the named file; and it costs little.
   */
  static void assertWorksOrIsRefused(String name, Executable reading) {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    try {
      reading.execute();
    } catch (InputException e) {
      assertTrue(e.getMessage().contains(name), e.getMessage());
      assertEquals(1, e.getMessage().lines().count(), e.getMessage());
      assertTrue(e.getMessage().length() < 1000, e.getMessage());
    } catch (Throwable e) {
      throw new AssertionError(name + " was neither read nor refused", e);
    }
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    assertTrue(allocated < MAX_ALLOCATED, allocated + " bytes were allocated");
  }
}
