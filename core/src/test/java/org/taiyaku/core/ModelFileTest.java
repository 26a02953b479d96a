package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.ModelArchive;

class ModelFileTest {
  private static final List<String> WORDS = List.of("対訳", "", "a b");
  private static final float[] WEIGHTS = {1.5f, -0f, Float.MIN_VALUE};
  private static final ModelFile SAMPLE =
      ModelFile.EMPTY
          .with("words", out -> out.writeStrings(WORDS))
          .with("weights", out -> out.writeFloats(WEIGHTS));

  private static byte[] bytes() throws IOException {
    var out = new ByteArrayOutputStream();
    SAMPLE.write(out);
    return out.toByteArray();
  }

  private static ModelFile read(byte[] bytes) throws IOException {
    return ModelFile.read(new ByteArrayInputStream(bytes), "m");
  }

  private static String refusal(byte[] bytes) {
    return assertThrows(InputException.class, () -> read(bytes)).getMessage();
  }

  private static void assertWhole(ModelFile file) {
    assertEquals(WORDS, file.parse("words", ModelFile.Input::readStrings));
    assertArrayEquals(WEIGHTS, file.parse("weights", ModelFile.Input::readFloats));
  }

  @Test
  void everyTruncationIsReportedAsOne() throws IOException {
    byte[] whole = bytes();
    assertWhole(read(whole));
    for (int length = 30; length < whole.length; length++) {
      assertEquals("m: the model file is cut short", refusal(Arrays.copyOf(whole, length)));
    }
  }

  @Test
  void aChangedByteIsRefusedOrHarmless() throws IOException {
    int altered = 0;
    for (int i = 0; i < bytes().length; i++) {
      byte[] changed = bytes();
      changed[i] ^= 0x55;
      ModelFile file;
      try {
        file = read(changed);
      } catch (InputException e) {
        altered += e.getMessage().contains("altered") ? 1 : 0;
        continue;
      }
      assertWhole(file);
    }
    assertTrue(altered > 40, "every byte of the parts is under a checksum");
  }

  @Test
  void newerFormatsAndOtherFilesHaveTheirOwnMessages() throws IOException {
    var newer = new ByteArrayOutputStream();
    ModelArchive.write(newer, Map.of(), ModelFile.FORMAT_VERSION + 1);
    assertTrue(refusal(newer.toByteArray()).contains("too new"));
    assertEquals("m: not a Taiyaku model", refusal(new byte[100]));
  }

  @Test
  void aFalseLengthAllocatesNothing() {
    var file = ModelFile.EMPTY.with("p", out -> out.writeInt(Integer.MAX_VALUE));
    assertThrows(InputException.class, () -> file.parse("p", ModelFile.Input::readDoubles));
    assertThrows(InputException.class, () -> file.parse("p", ModelFile.Input::readStrings));
  }

  /** A string of 0 to 7 bytes in front makes every kind of value lie across two chunks. */
  @Test
  void valuesMayLieAcrossChunks() throws IOException {
    long[] longs = new Random(1).longs(70_000).toArray();
    int[] ints = new Random(2).ints(70_000).toArray();
    String text = "対訳".repeat(50_000);
    for (int shift = 0; shift < Long.BYTES; shift++) {
      String padding = "x".repeat(shift);
      var saved = new ByteArrayOutputStream();
      ModelFile.EMPTY
          .with(
              "p",
              out -> {
                out.writeString(padding);
                out.writeLongs(longs);
                out.writeSection(ModelFile.Section.of(inner -> inner.writeInts(ints)));
                out.writeString(text);
              })
          .write(saved);
      ModelFile.Section section =
          read(saved.toByteArray())
              .parse(
                  "p",
                  in -> {
                    assertEquals(padding, in.readString());
                    assertArrayEquals(longs, in.readLongs());
                    ModelFile.Section passed = in.readSection();
                    assertEquals(text, in.readString());
                    return passed;
                  });
      assertArrayEquals(ints, section.parse(ModelFile.Input::readInts));
      assertEquals(
          "m: the model's part 'p' is damaged",
          assertThrows(InputException.class, () -> section.parse(ModelFile.Input::readLongs))
              .getMessage());
    }
  }

  @Test
  void whatWasReadOutlivesItsFile(@TempDir Path directory) throws IOException {
    Path path = directory.resolve("model");
    SAMPLE.write(path);
    ModelFile file = ModelFile.read(path);
    Files.writeString(path, "overwritten in place, as cp does");
    assertWhole(file);
    Files.delete(path);
    assertWhole(file);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipeIsRead(@TempDir Path directory) throws Exception {
    Path path = directory.resolve("model");
    Path pipe = directory.resolve("pipe");
    SAMPLE.with("large", out -> out.writeInts(new int[100_000])).write(path);
    assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
    Process writer = new ProcessBuilder("cp", path.toString(), pipe.toString()).start();
    assertWhole(ModelFile.read(pipe));
    assertEquals(0, writer.waitFor());
  }

  /** Saves and loads 2.2 GB of numbers that each say where they belong. */
  static final class HugePart {
    private static final int ARRAYS = 270;
    private static final int LENGTH = 1 << 20;

    public static void main(String[] args) throws IOException {
      var values = new long[LENGTH];
      SAMPLE
          .with(
              "huge",
              out -> {
                for (long n = 0; n < ARRAYS; n++) {
                  long first = n * LENGTH;
                  Arrays.setAll(values, i -> first + i);
                  out.writeLongs(values);
                }
              })
          .with("after", out -> out.writeString("the end"))
          .write(Path.of(args[0]));
      ModelFile file = ModelFile.read(Path.of(args[0]));
      assertWhole(file);
      assertEquals("the end", file.parse("after", ModelFile.Input::readString));
      assertEquals((long) ARRAYS * LENGTH, file.parse("huge", HugePart::countInPlace));
    }

    private static long countInPlace(ModelFile.Input in) {
      long count = 0;
      while (in.hasMore()) {
        for (long value : in.readLongs()) {
          in.require(value == count++, "a number is out of place");
        }
      }
      return count;
    }

    private HugePart() {}
  }

  @Tag("slow")
  @Test
  void aPartOfOverTwoGigabytesSavesAndLoads(@TempDir Path directory) throws Exception {
    Path path = directory.resolve("model");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx3g",
                "-cp",
                System.getProperty("java.class.path"),
                HugePart.class.getName(),
                path.toString())
            .redirectErrorStream(true)
            .start();
    assertEquals("", new String(child.getInputStream().readAllBytes(), UTF_8));
    assertEquals(0, child.waitFor());
    assertTrue(Files.size(path) > Integer.MAX_VALUE);
  }

  @Test
  void aFailedWriteLeavesTheOldFileAlone(@TempDir Path directory) throws IOException {
    Path path = directory.resolve("model");
    SAMPLE.write(path);
    AtomicFiles.Contents fullDisk =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("No space left on device");
        };
    assertThrows(IOException.class, () -> AtomicFiles.write(path, fullDisk));
    assertWhole(ModelFile.read(path));
    try (var files = Files.list(directory)) {
      assertEquals(List.of(path), files.toList());
    }
  }
}
