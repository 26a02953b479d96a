package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.TranslationMemory.Difference;
import org.taiyaku.smt.TranslationMemory.Match;

class TranslationMemoryTest {
  private static List<SentencePair> pairs(String... sides) {
    return IntStream.range(0, sides.length / 2)
        .mapToObj(i -> SentencePair.ofTokens(sides[2 * i], sides[2 * i + 1]))
        .toList();
  }

  private static String exact(TranslationMemory memory, String input) {
    return memory.exactMatch(Sentence.ofTokens(input)).orElseThrow().pair().target().text();
  }

  private static List<SentencePair> corpus(Random random, int size, int words, int longest) {
    return Stream.generate(
            () ->
                Stream.generate(() -> "w" + (int) Math.pow(words, random.nextDouble()))
                    .limit(1 + random.nextInt(longest))
                    .collect(Collectors.joining(" ")))
        .limit(size)
        .map(source -> SentencePair.ofTokens(source, "t"))
        .toList();
  }

  private static int distance(List<String> a, List<String> b) {
    int[] row = IntStream.rangeClosed(0, b.size()).toArray();
    for (String word : a) {
      int[] above = row.clone();
      row[0]++;
      for (int k = 1; k < row.length; k++) {
        int replace = above[k - 1] + (word.equals(b.get(k - 1)) ? 0 : 1);
        row[k] = Math.min(replace, Math.min(above[k], row[k - 1]) + 1);
      }
    }
    return row[b.size()];
  }

  /** The paper's formula for every stored pair, on strings. */
  private static double[] scores(List<SentencePair> stored, List<String> input, double alpha) {
    List<List<String>> sources = stored.stream().map(pair -> pair.source().words()).toList();
    double n = stored.size();
    double m = input.size();
    long[] df =
        input.stream()
            .mapToLong(w -> sources.stream().filter(s -> s.contains(w)).count())
            .toArray();
    var scores = new double[stored.size()];
    for (int k = 0; k < scores.length; k++) {
      double tfidf = 0;
      for (int i = 0; i < m && n > 1; i++) {
        tfidf += sources.get(k).contains(input.get(i)) ? Math.log(n / df[i]) / Math.log(n) : 0;
      }
      int dis = distance(input, sources.get(k));
      scores[k] = dis == 0 ? 1 : (1 - alpha) * (1 - dis / m) + alpha * (tfidf / m);
    }
    return scores;
  }

  @Property(seed = "1", tries = 120)
  void searchEqualsAFullScanHoweverThePairsWereAdded(@ForAll long seed) {
    var random = new Random(seed);
    int words = new int[] {3, 20, 500}[random.nextInt(3)];
    int longest = random.nextInt(5) == 0 ? 150 : 8;
    double alpha = new double[] {0, 0.2, 0.2, 1}[random.nextInt(4)];
    List<SentencePair> stored = corpus(random, 1 + random.nextInt(1500 / longest), words, longest);
    TranslationMemory memory = TranslationMemory.of(List.of()).withAlpha(alpha);
    while (memory.size() < stored.size()) {
      int to = memory.size() + 1 + random.nextInt(stored.size() - memory.size());
      memory = memory.extend(stored.subList(memory.size(), to));
    }
    List<Integer> firstTwins = stored.stream().map(stored::indexOf).toList();
    for (SentencePair query : corpus(random, 3, words + 1, longest)) {
      int top = 1 + random.nextInt(12);
      double[] scores = scores(stored, query.source().words(), alpha);
      List<Match> found = memory.search(query.source(), top);
      assertEquals(
          IntStream.range(0, scores.length)
              .boxed()
              .sorted(
                  Comparator.comparingDouble((Integer k) -> -scores[k])
                      .thenComparing(firstTwins::get))
              .limit(top)
              .toList(),
          found.stream().map(Match::index).toList());
      for (Match match : found) {
        assertEquals(scores[match.index()], match.score());
        var patched = new ArrayList<>(match.pair().source().words());
        int edits = 0;
        for (Difference d : match.differences()) {
          patched.subList(d.inputStart(), d.inputStart() + d.storedEnd() - d.storedStart()).clear();
          patched.addAll(d.inputStart(), Sentence.ofTokens(d.input()).words());
          edits += Math.max(d.inputEnd() - d.inputStart(), d.storedEnd() - d.storedStart());
        }
        assertEquals(query.source().words(), patched);
        assertEquals(match.distance(), edits);
      }
    }
  }

  @Property(seed = "2", tries = 40)
  void leavingAPairOutEqualsNeverStoringIt(@ForAll long seed) {
    var random = new Random(seed);
    List<SentencePair> stored = corpus(random, 1 + random.nextInt(40), 30, 6);
    int leftOut = random.nextInt(stored.size());
    var rest = new ArrayList<>(stored);
    Sentence query = rest.remove(leftOut).source();
    assertEquals(
        TranslationMemory.of(rest).search(query, 5).stream().map(Match::score).toList(),
        TranslationMemory.of(stored).searchLeavingOut(leftOut, 5).stream()
            .map(Match::score)
            .toList());
  }

  @Test
  void onlyAnExactMatchIsAHundredPercentAndNoneIsBelowZero() {
    String shared = "word ".repeat(400);
    var memory = TranslationMemory.of(pairs(shared + "12", "x")).withAlpha(0);
    Match near = memory.search(Sentence.ofTokens(shared + "13"), 1).get(0);
    assertEquals(99, near.percent());
    assertEquals(List.of(new Difference(400, 401, "13", 400, 401, "12")), near.differences());
    assertEquals(100, memory.search(Sentence.ofTokens(shared + "12"), 1).get(0).percent());
    Match far = memory.search(Sentence.ofTokens("other"), 1).get(0);
    assertTrue(far.score() < 0 && far.percent() == 0);
  }

  @Test
  void theLatestCorrectionWinsThenTheMostFrequent() {
    var memory = TranslationMemory.of(pairs("a b", "rare", "a b", "common", "a b", "common"));
    assertEquals("common", exact(memory, "a  b"));
    assertEquals("common", exact(memory.extend(pairs("a b", "later")), "a b"));
    TranslationMemory corrected = memory.add(pairs("a b", "first")).add(pairs("a b", "second"));
    assertEquals("second", exact(corrected.extend(pairs("a b", "common")), "a b"));
    assertEquals("common", exact(memory, "a b"));
    assertSame(memory.pairs().get(0), corrected.pairs().get(0));
    assertTrue(memory.exactMatch(Sentence.ofTokens("A b")).isEmpty());
  }

  private static List<String> found(TranslationMemory memory, String input, int top) {
    return memory.search(Sentence.ofTokens(input), top).stream()
        .map(match -> match.percent() + " " + match.entry().target())
        .toList();
  }

  @Test
  void searchListsCorrectionsBeforeWhatTheyCorrect() {
    var memory =
        TranslationMemory.of(pairs("a b c", "old", "x", "y"))
            .add(pairs("a b c", "better"))
            .add(pairs("a b c", "best"));
    assertEquals(List.of("100 best", "100 better", "100 old"), found(memory, "a b c", 3));
    assertTrue(found(memory, "a b d", 1).get(0).endsWith(" best"));
  }

  @Test
  void aPairThatIsAddedAgainIsStoredOnceAndIsTheLatest() {
    var memory =
        TranslationMemory.of(pairs("a", "one", "a", "one", "b", "other"))
            .add(pairs("a", "one", "a", "two", "a", "two"))
            .add(pairs("a", "one"));
    assertEquals(pairs("b", "other", "a", "two", "a", "one"), memory.pairs());
    assertEquals("one", exact(memory, "a"));
  }

  @Test
  void caseKeepsAMatchFromBeingExactAndCostsNothingElse() {
    var memory =
        TranslationMemory.of(pairs("the lid is open", "small", "The lid is open", "large"));
    assertEquals(List.of("100 large", "99 small"), found(memory, "The lid is open", 2));
    Sentence shouted = Sentence.ofTokens("THE LID is open");
    Match match = memory.exactMatchIgnoringCase(shouted, Segment.Metadata.NONE).orElseThrow();
    assertEquals(List.of(new Difference(0, 2, "THE LID", 0, 2, "the lid")), match.differences());
    assertEquals(found(memory, "the lid is shut", 1), found(memory, "The Lid Is Shut", 1));
    assertTrue(memory.knows("LID") && !memory.knows("shut"));
  }

  @Test
  void aConcordanceFindsWholeWordsFirstOnEitherSide() {
    var memory =
        TranslationMemory.of(
                pairs(
                    "Reprint", "Nachdruck",
                    "Cannot print  to a file", "Kann nicht in eine Datei drucken",
                    "Print it", "Drucke es",
                    "Save", "Speichern"))
            .add(pairs("Do you want to print this now ?", "Jetzt drucken ?"));
    BiFunction<String, Integer, List<Long>> lines =
        (phrase, top) -> memory.concordance(phrase, top).stream().map(Segment::line).toList();
    assertEquals(List.of(5L, 3L, 2L, 1L), lines.apply("PRINT", 9));
    assertEquals(List.of(5L, 3L), lines.apply("print", 2));
    assertEquals(List.of(2L), lines.apply(" print\u00a0to ", 9));
    assertEquals(List.of(4L), lines.apply("speich", 9));
    assertEquals(List.of(), lines.apply("Save Speichern", 9));
    assertEquals(List.of(), lines.apply(" ", 9));
  }

  /** The oracle is a list in which adding a pair moves it to the end. */
  @Property(seed = "3", tries = 15)
  void addingAndSavingAgreeWithAPlainList(@ForAll long seed) {
    var random = new Random(seed);
    var expected = new ArrayList<>(corpus(random, random.nextInt(150), 9, 3));
    TranslationMemory memory = TranslationMemory.of(expected);
    for (int round = 0; round < 4; round++) {
      List<SentencePair> more = corpus(random, random.nextInt(50), 9, 3);
      for (SentencePair pair : more) {
        expected.removeIf(pair::equals);
        expected.add(pair);
      }
      memory =
          ModelFile.EMPTY.with("m", memory.add(more)::write).parse("m", TranslationMemory::read);
    }
    assertEquals(expected, memory.pairs());
    for (int n = 0; n < expected.size(); n++) {
      Sentence source = expected.get(n).source();
      assertEquals(source.text(), memory.entries().get(n).source());
      assertEquals(source, memory.exactMatch(source).orElseThrow().pair().source());
      assertEquals(
          source.text(), memory.lookUp(Segment.of(source.text(), "")).orElseThrow().source());
    }
  }

  @Test
  void savingKeepsWordsAndCorrections() {
    var unspaced = new Sentence("猫だ 。", new int[] {0, 1, 1, 2, 3, 4});
    var memory =
        TranslationMemory.of(pairs("a", "x", "a", "x", "", "skipped"))
            .add(Arrays.asList(new SentencePair(unspaced, unspaced), pairs("a", " y ").get(0)));
    var read = ModelFile.EMPTY.with("m", memory::write).parse("m", TranslationMemory::read);
    assertEquals(4, read.size());
    assertEquals(memory.pairs(), read.pairs());
    assertEquals(" y ", exact(read, "a"));
  }

  @Test
  void emptyAndOverlongInputs() {
    var memory = TranslationMemory.of(pairs("a", "x"));
    assertEquals(List.of(), memory.search(Sentence.ofTokens(""), 3));
    assertEquals(1, memory.search(Sentence.ofTokens("b"), Integer.MAX_VALUE).size());
    Sentence overlong = Sentence.ofTokens("a ".repeat(1001));
    assertThrows(InputException.class, () -> memory.search(overlong, 1));
  }
}
