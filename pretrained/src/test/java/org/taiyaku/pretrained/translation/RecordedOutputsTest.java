package org.taiyaku.pretrained.translation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.search.Batching;
import org.taiyaku.core.search.Beam;
import org.taiyaku.core.search.ForcedDecoding;
import org.taiyaku.core.search.Markers;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.pretrained.pieces.TextPiece;
import org.taiyaku.pretrained.transformer.TransformerDecoder;

/** Holds the models to what {@code benchmarks/peers/translation_models.py} recorded of them. */
class RecordedOutputsTest {
  private static final Gson GSON = new Gson();

  @ParameterizedTest
  @ValueSource(strings = {"marian", "marian-zip", "marian-older", "t5"})
  void aTinyModelComputesWhatTransformersDoes(String name) throws IOException {
    Path folder = TinyModels.folder(name);
    assertEquals(0, compare(folder, folder.resolve("record.jsonl")).greedyDifferences);
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "TAIYAKU_MODEL", matches = ".+")
  void soDoesAnyOther() throws IOException {
    Result result =
        compare(Path.of(System.getenv("TAIYAKU_MODEL")), Path.of(System.getenv("TAIYAKU_RECORD")));
    System.out.println(result);
    assertTrue(result.greedyDifferences <= result.lines / 100, result.toString());
  }

  private record Result(int lines, double largestError, int greedyDifferences) {}

  private static int[] ids(JsonObject line, String key) {
    return GSON.fromJson(line.get(key), int[].class);
  }

  private static Result compare(Path folder, Path record) throws IOException {
    List<JsonObject> lines =
        Files.readAllLines(record).stream()
            .map(line -> GSON.fromJson(line, JsonObject.class))
            .toList();
    var model =
        (TransformerTranslator)
            TinyModels.load(folder).into(Language.of(lines.get(0).get("language").getAsString()));
    NetworkPieces tables = model.vocabularies();
    Markers markers = tables.markers();
    for (JsonObject line : lines) {
      String text = line.get("source").getAsString();
      var source =
          new SourcePieces(
              Sentence.ofTokens(text),
              tables.source().cut(text),
              model.directions().prompt(),
              tables);
      assertArrayEquals(ids(line, "sourceIds"), source.ids(), text);
      IntStream target =
          tables.target().cut(line.get("target").getAsString()).stream().mapToInt(TextPiece::id);
      assertArrayEquals(
          ids(line, "targetIds"),
          IntStream.concat(target, IntStream.of(markers.end())).toArray(),
          text);
    }

    var batching = new Batching<>(() -> new TransformerDecoder(model.network(), 0), 64, 2000);
    List<int[]> sources = lines.stream().map(line -> ids(line, "sourceIds")).toList();
    List<Double> errors =
        batching.decode(
            sources,
            1,
            (s, state) -> new ForcedDecoding<>(state, markers, ids(lines.get(s), "targetIds")),
            (s, paths) -> largestError(lines.get(s), paths.get(0).steps()),
            Workers.CALLER);
    double largest = errors.stream().reduce(0.0, Math::max);
    assertEquals(0, largest, 1e-3);
    List<Boolean> same =
        batching.decode(
            sources,
            1,
            (s, state) -> new Beam<>(state, markers, 1, ids(lines.get(s), "greedyIds").length),
            (s, paths) -> {
              int[] expected = ids(lines.get(s), "greedyIds");
              return Arrays.equals(
                  expected,
                  paths.get(0).steps().stream()
                      .limit(expected.length)
                      .mapToInt(Prefix::piece)
                      .toArray());
            },
            Workers.CALLER);
    return new Result(lines.size(), largest, (int) same.stream().filter(each -> !each).count());
  }

  private static double largestError(JsonObject line, List<Prefix> steps) {
    double[] expected = GSON.fromJson(line.get("logProbabilities"), double[].class);
    return IntStream.range(0, expected.length)
        .mapToDouble(i -> Math.abs(expected[i] - steps.get(i).logProbability()))
        .max()
        .orElseThrow();
  }
}
