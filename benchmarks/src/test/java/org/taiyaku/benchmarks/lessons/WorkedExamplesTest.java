package org.taiyaku.benchmarks.lessons;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.benchmarks.lessons.Docs.assertShown;
import static org.taiyaku.benchmarks.lessons.Docs.doubles;
import static org.taiyaku.benchmarks.lessons.Docs.floats;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.taiyaku.benchmarks.lessons.Page.Table;
import org.taiyaku.benchmarks.lessons.TableSearch.Node;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.tensor.Attention;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.OmissionScores;
import org.taiyaku.rerank.Reranker;

/** Gives the product each example's inputs, as the lesson prints them, and expects its results. */
class WorkedExamplesTest {
  private final Kernels kernels = Kernels.best();

  @Test
  void anLstmStep() {
    Page page = Docs.lesson("attention");
    float[] gates = floats(page.table("Gate").numbers("before σ or tanh"));
    float[] previous = floats(page.table("Cell").numbers("value")[0]);
    var cell = new float[1];
    var hidden = new float[1];
    Lstm.forward(kernels, gates, previous, cell, hidden);
    assertShown(page.table("Gate").row("after"), doubles(gates));
    float[] dCell = {1};
    Lstm.backward(kernels, gates, previous, cell, new float[1], dCell);
    assertShown(page.table("Cell").row("value").subList(1, 4), cell[0], hidden[0], dCell[0]);
  }

  @Test
  void anAttentionStep() {
    Page page = Docs.lesson("attention");
    Table words = page.table("Source word");
    double[] step = page.table("Step i").numbers("value");
    float[][] keys = column(words.numbers("key"));
    float[] alpha = new Attention(kernels, floats(step[0])).weights(floats(step[1]), keys);
    assertShown(words.row("α"), doubles(alpha));
    for (int j = 0; j < keys.length; j++) {
      var squashed = new float[1];
      kernels.tanhOfSum(floats(step[1]), keys[j], squashed);
      assertShown(words.row("e").get(j), kernels.dot(floats(step[0]), squashed));
    }
    var context = new float[1];
    Attention.addContext(alpha, column(words.numbers("h")), context);
    assertShown(page.table("Step i").row("value").get(2), context[0]);
  }

  private static float[][] column(double[] values) {
    return Arrays.stream(values).mapToObj(Docs::floats).toArray(float[][]::new);
  }

  @Test
  void aBeamsSteps() {
    Page page = Docs.lesson("beam-search");
    var search = new TableSearch(page.table("p(next | last)"));
    var rows = new ArrayList<List<String>>();
    for (List<Node> step : search.steps(2)) {
      rows.add(
          List.of(
              String.valueOf(rows.size() + 1),
              spell(step.stream().filter(Node::kept)),
              spell(step.stream().filter(node -> !node.kept()))));
    }
    assertEquals(rows, page.table("Step, K = 2").rows());
    for (List<String> row : page.table("K").rows()) {
      Stream<Node> best =
          search.steps(Integer.parseInt(row.get(0))).stream()
              .flatMap(List::stream)
              .filter(node -> node.kept() && node.ended())
              .max(Comparator.comparingDouble(Node::probability))
              .stream();
      assertEquals(spell(best), row.get(1));
    }
    assertEquals(
        SearchPictures.beam(page),
        Docs.read(Docs.LESSONS.resolve("beam-search.svg")).text(),
        "redraw the pictures");
  }

  private static String spell(Stream<Node> nodes) {
    return nodes
        .map(node -> String.join(" ", node.words()) + " " + Svg.round(node.probability(), 3))
        .collect(joining(", "));
  }

  @Test
  void theOmissionScoresAndReranking() {
    Page page = Docs.lesson("omission-scores");
    Table ranking = page.table("Translation");
    List<String> texts = ranking.rows().stream().map(row -> row.get(0)).toList();
    List<Candidate> list =
        texts.stream().map(text -> candidate(page.table(text), ranking.numbers(text)[0])).toList();
    for (int d = 0; d < list.size(); d++) {
      Table scores = page.table(texts.get(d));
      Candidate candidate = list.get(d);
      assertShown(scores.row("ATN-P"), candidate.atn());
      assertShown(scores.row("BT-P"), candidate.bt());
      assertShown(scores.row("ATN-R"), ratios(list, Candidate::atn)[d]);
      assertShown(scores.row("BT-R"), ratios(list, Candidate::bt)[d]);
      double[] row = ranking.numbers(texts.get(d));
      assertShown(
          ranking.row(texts.get(d)).subList(3, 6),
          new Reranker(1, 0).penalty(candidate),
          new Reranker(0, 1).penalty(candidate),
          new Reranker(row[1], row[2]).score(candidate));
    }
  }

  private static Candidate candidate(Table scores, double logProbability) {
    return new Candidate(
            Sentence.ofTokens("f ".repeat(scores.numbers("Σ α").length)),
            new Hypothesis(List.of(), logProbability, new double[0], scores.numbers("Σ α"), false))
        .withBackTranslation(Arrays.stream(scores.numbers("p back")).map(Math::log).toArray());
  }

  private static double[][] ratios(List<Candidate> list, Function<Candidate, double[]> score) {
    return OmissionScores.ratio(list.stream().map(score).toArray(double[][]::new));
  }

  @Test
  void productsOnBothPaths() {
    Page page = Docs.lesson("kernels");
    for (Kernels path : List.of(kernels, Kernels.portable())) {
      for (List<String> row : page.table("Order").rows()) {
        double[] terms = page.table("Order").numbers(row.get(0));
        float[][] a = {floats(Arrays.copyOf(terms, 3))};
        assertShown(row.get(4), path.pack(column(new double[] {1, 1, 1})).times(a)[0][0]);
      }
      var c = new float[1][4];
      for (List<String> row : page.table("k").rows()) {
        double[] b = Arrays.stream(row.get(2).split(" ", -1)).mapToDouble(Page::number).toArray();
        path.pack(new float[][] {floats(b)})
            .multiplyAdd(new float[][] {floats(Page.number(row.get(1)))}, c);
        assertShown(List.of(row.get(3).split(" ", -1)), doubles(c[0]));
      }
    }
    assertEquals(
        page.table("Order").row("one").subList(0, 3).stream().sorted().toList(),
        page.table("Order").row("another").subList(0, 3).stream().sorted().toList());
  }

  @Test
  void theTiles() throws ReflectiveOperationException {
    Page page = Docs.lesson("kernels");
    for (List<String> row : page.table("Tile, r × v").rows()) {
      String[] tile = row.get(0).split(" × ", -1);
      double loads = Page.number(tile[0]) + Page.number(tile[1]);
      double sums = Page.number(tile[0]) * Page.number(tile[1]);
      assertShown(row.subList(1, 5), loads, sums, sums / loads, loads + sums);
    }
    String used = "4 × " + constant("PANEL") / constant("LANES");
    assertTrue(page.text().contains("| **" + used + "** |"), "the code's tile is " + used);
  }

  @Test
  void roundingToBytes() {
    var table = Docs.lesson("kernels").table("Column of B");
    for (Kernels path : List.of(kernels, Kernels.portable())) {
      PackedMatrix b = path.allocate(3, 1, Precision.INT8);
      b.set(column(table.numbers("given")));
      var held = new float[3];
      b.column(0, held);
      assertShown(table.row("held"), doubles(held));
      Tensors.scale(127 / held[0], held);
      assertShown(table.row("q"), doubles(held));
    }
  }

  private static int constant(String name) throws ReflectiveOperationException {
    Field field =
        Class.forName("org.taiyaku.core.tensor.vector.VectorMatrix").getDeclaredField(name);
    field.setAccessible(true);
    return field.getInt(null);
  }
}
