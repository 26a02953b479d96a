package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner.Method;
import org.taiyaku.smt.Aligner.Options;
import org.taiyaku.smt.Aligner.Symmetrization;
import org.taiyaku.smt.Alignment.Gold;
import org.taiyaku.smt.Alignment.Link;

class AlignerTest {
  private static final List<SentencePair> PAIRS = new ArrayList<>();
  private static final List<Gold> TRUTH = new ArrayList<>();
  private static final Map<Method, Aligner.Trained> TRAINED = new EnumMap<>(Method.class);

  /**
   * An invented pair of languages: some neighbours change places, and the target has a particle.
   */
  @BeforeAll
  static void train() {
    var random = new Random(1);
    for (int n = 0; n < 300; n++) {
      int[] words = random.ints(0, 40).distinct().limit(3 + random.nextInt(6)).toArray();
      var order = new ArrayList<>(IntStream.range(0, words.length).boxed().toList());
      for (int i = 0; i + 1 < words.length; i++) {
        if (words[i] < 8) {
          Collections.swap(order, i, i + 1);
          i++;
        }
      }
      var target = new ArrayList<String>();
      var links = new ArrayList<Link>();
      for (int i : order) {
        links.add(new Link(i, target.size(), 1));
        target.add("t" + words[i]);
        if (random.nextInt(10) == 0) {
          target.add("ne");
        }
      }
      PAIRS.add(SentencePair.ofTokens(spell("s", IntStream.of(words)), String.join(" ", target)));
      TRUTH.add(new Gold(new Alignment(links), Alignment.EMPTY));
    }
    for (Method method : Method.values()) {
      TRAINED.put(method, Aligner.trainAndAlign(PAIRS, Options.of(method), Workers.CALLER));
    }
  }

  private static String spell(String letter, IntStream words) {
    return words.mapToObj(word -> letter + word).collect(Collectors.joining(" "));
  }

  private static Aligner aligner(Method method) {
    return TRAINED.get(method).aligner();
  }

  private static String align(Aligner aligner, String source, String target) {
    return aligner.align(SentencePair.ofTokens(source, target)).toPharaoh();
  }

  private static Aligner trainOn(Method method, String... sides) {
    var pairs =
        IntStream.range(0, sides.length / 2)
            .mapToObj(n -> SentencePair.ofTokens(sides[2 * n], sides[2 * n + 1]));
    return Aligner.train(pairs.toList(), Options.of(method), Workers.CALLER);
  }

  @ParameterizedTest
  @EnumSource
  void findsTheLinksOfAnInventedLanguage(Method method) {
    double error = Alignment.Score.of(TRAINED.get(method).alignments(), TRUTH).errorRate();
    assertTrue(error < (method == Method.BEST ? 0.01 : 0.06), "AER " + error);
  }

  @ParameterizedTest
  @EnumSource
  void threadsChangeNeitherLinksNorConfidences(Method method) {
    for (int threads : new int[] {2, 8}) {
      try (var workers = new Workers(threads, Progress.NONE)) {
        var trained = Aligner.trainAndAlign(PAIRS, Options.of(method), workers);
        assertEquals(TRAINED.get(method).alignments(), trained.alignments());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLoadedAlignerGivesTheSameLinksFromManyThreads(Method method) {
    Aligner loaded = ModelFile.EMPTY.with("a", aligner(method)::write).parse("a", Aligner::read);
    assertEquals(Options.of(method), loaded.options());
    try (var workers = new Workers(8, Progress.NONE)) {
      var how = loaded.options().symmetrization();
      assertEquals(TRAINED.get(method).alignments(), loaded.alignAll(PAIRS, how, workers));
    }
  }

  @ParameterizedTest
  @EnumSource
  void unusablePairsKeepTheirPlacesAndChangeNothing(Method method) {
    var pairs = new ArrayList<>(PAIRS);
    var expected = new ArrayList<>(TRAINED.get(method).alignments());
    String overlong = "s1 ".repeat(Sentence.MAX_WORDS + 1);
    for (String source : List.of("", " \u3000", overlong)) {
      var pair = SentencePair.ofTokens(source, "t1");
      pairs.addAll(5, List.of(pair, pair.reversed()));
      expected.addAll(5, List.of(Alignment.EMPTY, Alignment.EMPTY));
      assertEquals(Alignment.EMPTY, aligner(method).align(pair));
    }
    var trained = Aligner.trainAndAlign(pairs, Options.of(method), Workers.CALLER);
    assertEquals(expected, trained.alignments());
  }

  @Test
  void aCorpusWithNothingUsableIsRefusedWithItsCause() {
    var none = assertThrows(InputException.class, () -> trainOn(Method.BEST));
    assertTrue(none.getMessage().contains("no sentence pairs"));
    var empty = assertThrows(InputException.class, () -> trainOn(Method.BEST, "a\tb", ""));
    assertTrue(empty.getMessage().contains("empty"));
  }

  @ParameterizedTest
  @EnumSource
  void threeLinesAreEnough(Method method) {
    Aligner aligner =
        trainOn(method, "das Haus", "the house", "das Buch", "the book", "ein Buch", "a book");
    assertEquals("0-0 1-1", align(aligner, "das Haus", "the house"));
    assertEquals("0-0 1-1", align(aligner, "ein Haus", "a house"));
  }

  @ParameterizedTest
  @EnumSource
  void aVocabularyOfOnlyFrequentWordsIsSavedAndLoaded(Method method) {
    var pairs = Collections.nCopies(30, SentencePair.ofTokens("a", "x"));
    var trained = Aligner.trainAndAlign(pairs, Options.of(method), Workers.CALLER);
    Aligner loaded = ModelFile.EMPTY.with("a", trained.aligner()::write).parse("a", Aligner::read);
    assertEquals(trained.alignments().get(0), loaded.align(pairs.get(0)));
  }

  @Test
  void aGlossaryOfSingleWordsIsLinked() {
    Aligner aligner = trainOn(Method.BEST, "dog", "Hund", "cat", "Katze");
    assertEquals("0-0", align(aligner, "dog", "Hund"));
    assertEquals("0-0", align(trainOn(Method.BEST, "dog", "Hund"), "dog", "Hund"));
  }

  @ParameterizedTest
  @EnumSource
  void wordsThatLookLikeMarkersAreOrdinary(Method method) {
    var pairs = new ArrayList<SentencePair>();
    for (SentencePair pair : PAIRS) {
      String source = " " + pair.source().text() + " ";
      String target = " " + pair.target().text() + " ";
      pairs.add(
          SentencePair.ofTokens(
              source.replace(" s1 ", " NULL ").replace(" s2 ", " <s> "),
              target.replace(" t3 ", " <unk> ").replace(" t4 ", " ||| ")));
    }
    var trained = Aligner.trainAndAlign(pairs, Options.of(method), Workers.CALLER);
    assertEquals(TRAINED.get(method).alignments(), trained.alignments());
  }

  @Test
  void caseAccentFormsAndOddSpacesChangeNothing() {
    Aligner aligner =
        trainOn(Method.IBM1, "été ici", "summer here", "été", "summer", "ici là", "here there");
    assertEquals("0-1 1-0", align(aligner, "été ici", "here summer"));
    assertEquals("0-1 1-0", align(aligner, "E\u0301TE\u0301\u00a0ICI", "Here\u3000SUMMER"));
  }

  @Test
  void unknownWordsAreLinkedBySpellingOrByPlace() {
    Aligner best = aligner(Method.BEST);
    assertEquals("0-2 1-1 2-0", align(best, "Kyoto s20 1997", "１９９７ t20 Kyôto"));
    assertEquals("0-0 1-1 2-2", align(best, "s20 dog s21", "t20 Hund t21"));
  }

  @Test
  void aDoubtfulLinkHasALowerConfidence() {
    var sure = aligner(Method.BEST).align(SentencePair.ofTokens("s20 s21", "t20 t21"));
    var guessed =
        aligner(Method.BEST).align(SentencePair.ofTokens("a b c", "x y"), Symmetrization.UNION);
    assertTrue(sure.links().stream().allMatch(link -> link.confidence() > 0.99));
    assertTrue(guessed.links().stream().anyMatch(link -> link.confidence() < 0.8), "" + guessed);
  }

  @ParameterizedTest
  @EnumSource
  void theLongestPairsAreAlignedWhole(Method method) {
    int[] words = new Random(2).ints(Sentence.MAX_WORDS, 8, 40).toArray();
    String source = spell("s", IntStream.of(words));
    String target = spell("t", IntStream.of(words));
    Aligner aligner = aligner(method);
    var known = aligner.align(SentencePair.ofTokens(source, target), Symmetrization.FORWARD);
    long right = known.links().stream().filter(l -> words[l.source()] == words[l.target()]).count();
    assertTrue(right > 950, right + " right");
    for (var pair :
        List.of(
            SentencePair.ofTokens("a ".repeat(200), "b ".repeat(200)),
            SentencePair.ofTokens("s9", target))) {
      // Link's constructor refuses a confidence that is NaN or out of range.
      for (Link link : aligner.align(pair, Symmetrization.UNION).links()) {
        assertFalse(link.source() >= pair.source().size() || link.target() >= pair.target().size());
      }
    }
  }

  @Test
  void trainingCanBeCancelled() {
    var cancelling =
        new Progress() {
          private volatile boolean started;

          @Override
          public void update(String stage, long done, long total) {
            started = true;
          }

          @Override
          public boolean cancelled() {
            return started;
          }
        };
    try (var workers = new Workers(2, cancelling)) {
      assertThrows(
          CancellationException.class, () -> Aligner.train(PAIRS, Options.DEFAULT, workers));
    }
  }
}
