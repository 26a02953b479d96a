package org.taiyaku.smt.align.ibm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.taiyaku.benchmarks.lessons.Docs.assertShown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.taiyaku.benchmarks.lessons.Docs;
import org.taiyaku.benchmarks.lessons.Page;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.WordClasses;

/** The worked examples on EM and hill climbing. They set parameters that only this package can. */
class AlignmentLessonsTest {
  private static final Pattern FACTOR = Pattern.compile("([\\w>]+)\\((\\w+)\\) = ([\\d.]+)");
  private static final Pattern ENTRY = Pattern.compile("t\\((\\w+) \\| (\\w+)\\)");
  private static final WordClasses CLASSES = WordClasses.single(4);
  private static final int[] THREE_WORDS = {1, 2, 3};

  private final List<String> fWords = new ArrayList<>(List.of("NULL"));
  private final List<String> eWords = new ArrayList<>(List.of("NULL"));

  private static int[] number(String sentence, List<String> vocabulary) {
    List<String> words = List.of(sentence.split(" ", -1));
    words.stream().filter(word -> !vocabulary.contains(word)).forEach(vocabulary::add);
    return words.stream().mapToInt(vocabulary::indexOf).toArray();
  }

  @Test
  void model1sIterations() {
    Page page = Docs.lesson("em");
    List<List<String>> pairs = page.table("e").rows();
    int[][] e = pairs.stream().map(pair -> number(pair.get(0), eWords)).toArray(int[][]::new);
    int[][] f = pairs.stream().map(pair -> number(pair.get(1), fWords)).toArray(int[][]::new);
    var em = new Em(new Bitext(f, e, fWords.size(), eWords.size()), Workers.CALLER);
    Page.Table iterations = page.table("Iteration");
    int done = 0;
    for (List<String> row : iterations.rows()) {
      for (; done < Integer.parseInt(row.get(0)); done++) {
        em.iterate("", new Ibm1());
      }
      LexicalTable t = em.lexicon();
      for (int k = 1; k < row.size() - 1; k++) {
        MatchResult entry = ENTRY.matcher(iterations.header().get(k)).results().toList().get(0);
        assertShown(
            row.get(k), t.get(eWords.indexOf(entry.group(2)), fWords.indexOf(entry.group(1))));
      }
      assertShown(row.get(row.size() - 1), Math.exp(em.logLikelihood()));
      if (done == 1) {
        float[][] found = new IbmDirection(t, new Ibm1()).guess(f[0], e[0]).posteriors();
        for (int j = 0; j < found.length; j++) {
          assertShown(page.table("P(a_j = i)").row(fWords.get(f[0][j])), Docs.doubles(found[j]));
        }
      }
    }
  }

  /** Every parameter that the page does not give is 0, so a factor from the wrong place shows. */
  @Test
  void model4sFactors() {
    List<List<String>> rows = Docs.lesson("em").table("Word of e").rows();
    List<String> f = List.of("ne", "va", "pas");
    var a = new int[3];
    var t = new float[3][4];
    var n = new float[4 * Fertility.EVENTS];
    var heads = new float[RelativeDistortion.HEAD_EVENTS];
    var others = new float[RelativeDistortion.OTHER_EVENTS];
    for (int i = 1; i <= 3; i++) {
      for (MatchResult factor : FACTOR.matcher(rows.get(i).get(2)).results().toList()) {
        String of = factor.group(2);
        float value = Float.parseFloat(factor.group(3));
        switch (factor.group(1)) {
          case "t" -> t[f.indexOf(of)][i] = value;
          case "n" -> n[i * Fertility.EVENTS + Integer.parseInt(of)] = value;
          case "d1" -> heads[heads.length / 2 + Integer.parseInt(of)] = value;
          case "d>1" -> others[Integer.parseInt(of) - 1] = value;
          default -> throw new AssertionError(factor.group());
        }
      }
      for (int j = 0; j < a.length; j++) {
        a[j] = rows.get(i).get(1).contains(f.get(j)) ? i : a[j];
      }
    }
    double p1 = Page.number(rows.get(0).get(2).replace("p1 = ", ""));
    var climb =
        new AlignmentClimb(
            new Cepts(THREE_WORDS, THREE_WORDS, a),
            t,
            new Fertility(new Distributions(Fertility.EVENTS, n), p1),
            new RelativeDistortion(CLASSES, CLASSES, repeated(heads, 4), repeated(others, 2)));
    assertShown(rows.get(4).get(2), Math.exp(climb.score()));
  }

  private static Distributions repeated(float[] row, int contexts) {
    var all = new float[row.length * contexts];
    for (int context = 0; context < contexts; context++) {
      System.arraycopy(row, 0, all, context * row.length, row.length);
    }
    return new Distributions(row.length, all);
  }

  @Test
  void aClimbsNeighboursAndItsEnd() {
    Page page = Docs.lesson("hill-climbing");
    Page.Table lexicon = page.table("t(f | e)");
    Page.Table states = page.table("State");
    var t = new float[3][4];
    for (int j = 0; j < t.length; j++) {
      t[j][0] = LexicalTable.FLOOR;
      System.arraycopy(Docs.floats(lexicon.numbers(lexicon.rows().get(j).get(0))), 0, t[j], 1, 3);
    }
    var oneEach = new float[Fertility.EVENTS];
    Arrays.fill(oneEach, 1e-6f);
    oneEach[1] = 1;
    var fertility = new Fertility(repeated(oneEach, 4), 0.02);
    RelativeDistortion anyOrder = RelativeDistortion.start(CLASSES, CLASSES);
    for (List<String> row : states.rows()) {
      var cepts = new Cepts(THREE_WORDS, THREE_WORDS, links(row.get(1), lexicon));
      var climb = new AlignmentClimb(cepts, t, fertility, anyOrder);
      double product = Math.exp(climb.score() - fertility.log(cepts) - anyOrder.log(cepts));
      assertShown(
          row.subList(2, 6),
          product,
          product * Math.exp(climb.swapGain(0, 1)),
          product * Math.exp(climb.swapGain(0, 2)),
          product * Math.exp(climb.swapGain(1, 2)));
      climb.toLocalOptimum();
      assertArrayEquals(links(states.row(row.get(6)).get(0), lexicon), climb.alignment());
    }
    for (int i = 1; i <= 3; i++) {
      assertEquals(1, t[0][i] + t[1][i] + t[2][i], 1e-6);
    }
  }

  private static int[] links(String words, Page.Table lexicon) {
    return Arrays.stream(words.split(", ", -1)).mapToInt(lexicon.header()::indexOf).toArray();
  }
}
