package org.taiyaku.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPrivateModelStaysPrivate(@TempDir Path directory) throws IOException {
    Path path = directory.resolve("model");
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Files.createFile(path, PosixFilePermissions.asFileAttribute(ownerOnly));
    SAMPLE.write(path);
    assertEquals(ownerOnly, Files.getPosixFilePermissions(path));
  }
}
