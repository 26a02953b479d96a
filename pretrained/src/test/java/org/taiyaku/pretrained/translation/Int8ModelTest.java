package org.taiyaku.pretrained.translation;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.core.pretrained.PretrainedTranslator;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.Architectures;

/** At int8 a model must be the float32 model whose file holds the rounded weights. */
class Int8ModelTest {
  @ParameterizedTest
  @ValueSource(strings = {"marian", "t5"})
  void everyMatrixIsRoundedAndNothingElse(String name, @TempDir Path copy) throws IOException {
    roundMatrices(TinyModels.copy(name, copy).resolve("model.safetensors"));
    double[] int8 = logProbabilities(TinyModels.folder(name), Precision.INT8);
    assertArrayEquals(logProbabilities(copy, Precision.FLOAT32), int8, 1e-3);
    assertNotEquals(logProbabilities(TinyModels.folder(name), Precision.FLOAT32)[0], int8[0], 1e-3);
  }

  private static double[] logProbabilities(Path folder, Precision precision) {
    PretrainedModel model = new Architectures().load(folder, precision, Workers.CALLER);
    var pair = SentencePair.ofTokens("Open the window , please !", "Bitte öffne das Fenster !");
    return ((PretrainedTranslator) model)
        .into(Language.of("de"))
        .scorePairs(List.of(pair), Workers.CALLER)
        .get(0)
        .wordLogProbabilities();
  }

  private static void roundMatrices(Path file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(LITTLE_ENDIAN);
    int headerLength = (int) bytes.getLong();
    JsonObject header =
        JsonParser.parseString(new String(bytes.array(), Long.BYTES, headerLength, UTF_8))
            .getAsJsonObject();
    FloatBuffer numbers = bytes.position(Long.BYTES + headerLength).asFloatBuffer();
    for (String name : header.keySet()) {
      JsonArray shape = header.getAsJsonObject(name).getAsJsonArray("shape");
      if (shape != null && shape.size() == 2 && !name.contains("bias")) {
        JsonArray offsets = header.getAsJsonObject(name).getAsJsonArray("data_offsets");
        int first = offsets.get(0).getAsInt() / Float.BYTES;
        int width = shape.get(1).getAsInt();
        for (int row = 0; row < shape.get(0).getAsInt(); row++) {
          round(numbers.slice(first + row * width, width));
        }
      }
    }
    Files.write(file, bytes.array());
  }

  private static void round(FloatBuffer row) {
    float largest = 1e-30f;
    for (int k = 0; k < row.limit(); k++) {
      largest = Math.max(largest, Math.abs(row.get(k)));
    }
    for (int k = 0; k < row.limit(); k++) {
      row.put(k, Math.round(row.get(k) / largest * 127) * largest / 127);
    }
  }
}
