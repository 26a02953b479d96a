package org.taiyaku.pretrained.translation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.taiyaku.core.InputException;

class DamagedFilesTest {
  @ParameterizedTest
  @CsvSource({
    "marian-zip,pytorch_model.bin",
    "marian-older,pytorch_model.bin",
    "marian,source.spm",
    "marian,vocab.json",
    "t5,config.json"
  })
  void aDamagedFileLoadsOrIsRefusedInOneLine(String model, String name, @TempDir Path folder)
      throws IOException {
    Path file = TinyModels.copy(model, folder).resolve(name);
    byte[] sound = Files.readAllBytes(file);
    var random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      boolean cut = trial % 4 == 0;
      byte[] bytes = Arrays.copyOf(sound, cut ? random.nextInt(sound.length - 2) : sound.length);
      if (!cut) {
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
      }
      // A new file, because some systems cannot overwrite one that is mapped.
      Path trialFolder =
          TinyModels.copy(model, Files.createDirectory(folder.resolve("trial" + trial)));
      Files.write(trialFolder.resolve(name), bytes);
      try {
        TinyModels.load(trialFolder);
        assertTrue(!cut, "a file of " + bytes.length + " bytes was accepted");
      } catch (InputException e) {
        assertTrue(e.file().startsWith(trialFolder.toString()), e.getMessage());
      }
    }
  }

  @Test
  void aPickleThatNamesAnyOtherFunctionIsRefused(@TempDir Path folder) throws IOException {
    Path file = TinyModels.copy("marian-older", folder).resolve("pytorch_model.bin");
    String pickle = Files.readString(file, ISO_8859_1);
    Files.writeString(
        file, pickle.replace("collections\nOrderedDict", "builtins\nprint"), ISO_8859_1);
    String message = assertThrows(InputException.class, () -> TinyModels.load(folder)).getMessage();
    assertTrue(message.endsWith("asks to run builtins.print is not supported"), message);
  }
}
