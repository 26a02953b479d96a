package org.taiyaku.pretrained.encoder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.InputException;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;

/** Whatever is wrong with a model's files, the user gets one line that names the file. */
class DamagedEncoderTest {
  private static final List<String> FILES =
      List.of("config.json", "tokenizer.json", "model.safetensors");

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          config.json       | "bert"                  | "gpt2"                          | the type gpt2 is not supported
          config.json       | "gelu"                  | "mish"                          | activation mish is not supported
          config.json       | "hidden_size": 24       | "hidden_size": 2000000000       | the settings imply [2000000000]
          config.json       | "hidden_size": 24       | "hidden_size": "wide"           | hidden_size has the wrong kind
          config.json       | "num_hidden_layers": 3  | "num_hidden_layers": 2000000000 | it has no encoder.layer.1999999999
          config.json       | "num_attention_heads": 2 | "num_attention_heads": 5       | 5 heads cannot share
          tokenizer.json    | "type":"WordPiece"      | "type":"BPE"                    | the type BPE is not supported
          tokenizer.json    | "[PAD]":0               | "[PAD]":2000000000              | has the id 2000000000
          tokenizer.json    | "[PAD]":0               | "[PAD]":200                     | too large for the network
          model.safetensors | "shape":[24]            | "shape":[99]                    | shape [99] has 96 bytes
          model.safetensors | "F32"                   | "I32"                           | in float32, float16 or bfloat16
          """)
  void aWrongValueIsNamed(String file, String right, String wrong, String message)
      throws IOException {
    Path folder = Encoders.copy("bert", directory);
    String before = Files.readString(folder.resolve(file), ISO_8859_1);
    assertNotEquals(before, before.replace(right, wrong));
    Files.writeString(folder.resolve(file), before.replace(right, wrong), ISO_8859_1);
    assertRefused(folder, message);
  }

  @Test
  void filesThatAreMissingOrCutShort() throws IOException {
    for (String name : FILES) {
      Path folder = Encoders.copy("bert", directory);
      byte[] whole = Files.readAllBytes(folder.resolve(name));
      for (int length : new int[] {0, 5, 300, whole.length - 3}) {
        Files.write(folder.resolve(name), Arrays.copyOf(whole, length));
        assertRefused(folder, name + ": the model is damaged");
      }
      Files.delete(folder.resolve(name));
      assertRefused(folder, name + ": a pretrained model needs this file");
    }
  }

  @Test
  void aCloneWithoutGitLfs() throws IOException {
    Path folder = Encoders.copy("bert", directory);
    Files.writeString(folder.resolve("model.safetensors"), "version 1\noid sha256:00\nsize 9\n");
    assertRefused(folder, "Git LFS pointer");
  }

  @Test
  void weightsThatAreNotNumbers() throws IOException {
    Path folder = Encoders.copy("bert", directory);
    byte[] bytes = Files.readAllBytes(folder.resolve("model.safetensors"));
    Arrays.fill(bytes, bytes.length / 3, bytes.length, (byte) 0xff);
    Files.write(folder.resolve("model.safetensors"), bytes);
    assertRefused(folder, "not numbers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bert", "xlm-r"})
  void anyChangedByteIsHarmlessOrRefused(String model) throws IOException {
    var random = new Random(1);
    Path folder = Encoders.copy(model, directory);
    int refused = 0;
    for (String name : FILES) {
      byte[] whole = Files.readAllBytes(folder.resolve(name));
      for (int trial = 0; trial < 25; trial++) {
        byte[] changed = whole.clone();
        changed[random.nextInt(Math.min(whole.length, 4000))] =
            (byte) "09-x\",[".charAt(random.nextInt(7));
        Files.write(folder.resolve(name), changed);
        try {
          use(folder);
        } catch (InputException e) {
          refused++;
        }
      }
      Files.write(folder.resolve(name), whole);
    }
    assertTrue(refused > 10, "refused " + refused);
  }

  private static void use(Path folder) {
    Encoders.load(folder)
        .score(List.of(SentencePair.ofTokens("the old bridge", "die Brücke")), Workers.CALLER);
  }

  private static void assertRefused(Path folder, String cause) {
    String message = assertThrows(InputException.class, () -> use(folder)).getMessage();
    assertTrue(message.startsWith(folder.toString()) && message.contains(cause), message);
  }
}
