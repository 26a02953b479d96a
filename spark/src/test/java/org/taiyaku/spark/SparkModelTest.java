package org.taiyaku.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.core.Workers.CALLER;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.smt.Aligner;

class SparkModelTest {
  private static final AtomicInteger LOADS = new AtomicInteger();

  /** The last has no translation. Rows 100 to 159 have that of the next. */
  private static final List<Segment> PAIRS = shifted(LocalSpark.pairs(300));

  private static List<Segment> shifted(List<Segment> pairs) {
    return IntStream.range(0, pairs.size())
        .mapToObj(
            n ->
                pairs
                    .get(n)
                    .withTexts(
                        pairs.get(n).source(),
                        n == 299 ? "" : pairs.get(n >= 100 && n < 160 ? n + 1 : n).target()))
        .toList();
  }

  private static Dataset<Row> table(List<Segment> pairs) {
    List<Row> rows =
        pairs.stream()
            .map(
                p ->
                    RowFactory.create(
                        p.line(), p.source(), p.target().isEmpty() ? null : p.target()))
            .toList();
    return LocalSpark.SESSION.createDataFrame(
        LocalSpark.CONTEXT.parallelize(rows, 3),
        StructType.fromDDL("n long, source string, target string"));
  }

  private static void assertChecks(List<Check> expected, Dataset<Row> checked) {
    assertEquals(
        IntStream.range(0, expected.size())
            .mapToObj(
                n -> {
                  Check check = expected.get(n);
                  return List.of(
                      n + 1L,
                      check.passed(),
                      check.score(),
                      check.findings().stream().map(found -> found.reason()).toList());
                })
            .toList(),
        checked
            .select("n", "check.passed", "check.score", "check.findings.reason")
            .collectAsList()
            .stream()
            .map(row -> List.of(row.get(0), row.get(1), row.get(2), row.getList(3)))
            .toList());
  }

  @Test
  void aTableChecksItselfAsAListDoes() throws IOException {
    List<Check> expected = Taiyaku.checkCorpus(PAIRS, CheckOptions.DEFAULT, true, CALLER).checks();
    assertTrue(expected.get(130).findings().toString().contains("shifted"));
    assertChecks(expected, SparkModel.checkCorpus(table(PAIRS), () -> CheckOptions.DEFAULT, true));
  }

  @Test
  void aModelIsTrainedSavedAndUsedAsOnOneMachine(@TempDir Path directory) throws IOException {
    Taiyaku expected =
        Taiyaku.trainAligner(Corpus.of(PAIRS), Aligner.Options.DEFAULT, false, 1, CALLER);
    String file = directory.resolve("model").toString();
    SparkModel.trainAligner(table(PAIRS), Aligner.Options.DEFAULT, false, 1).save(file);
    SparkModel model = SparkModel.load(LocalSpark.SESSION, file);
    assertEquals(
        expected.align(PAIRS, CALLER).stream()
            .map(
                aligned ->
                    aligned.alignment().links().stream()
                        .map(
                            link ->
                                RowFactory.create(link.source(), link.target(), link.confidence()))
                        .toList())
            .toList(),
        model.align(table(PAIRS)).collectAsList().stream().map(row -> row.getList(3)).toList());
    assertChecks(
        expected.check(PAIRS, CheckOptions.MACHINE_TRANSLATION, CALLER),
        model.check(table(PAIRS), () -> CheckOptions.MACHINE_TRANSLATION));
  }

  @Test
  void aFolderOfPretrainedWeightsIsShippedAndTranslates() throws IOException {
    List<Segment> some = PAIRS.subList(0, 6);
    Path folder = Path.of("../pretrained/src/test/resources/translation/marian");
    assertEquals(
        Taiyaku.load(folder).translateSegments(some, TranslateOptions.DEFAULT, CALLER).stream()
            .map(translation -> RowFactory.create(translation.text(), translation.confidence()))
            .toList(),
        SparkModel.load(LocalSpark.SESSION, folder.toString())
            .translate(table(some).drop("target"), () -> TranslateOptions.DEFAULT)
            .select("translation.text", "translation.confidence")
            .collectAsList());
  }

  @Test
  void manyTasksLoadAValueOnce() {
    SharedValue<Integer> shared =
        new Sharing(LocalSpark.CONTEXT).of(0, () -> LOADS.incrementAndGet());
    List<Integer> tasks = List.of(1, 2, 3, 4, 5, 6);
    assertEquals(
        List.of(1, 1, 1, 1, 1, 1),
        LocalSpark.CONTEXT.parallelize(tasks, 6).map(task -> shared.get()).collect());
  }
}
