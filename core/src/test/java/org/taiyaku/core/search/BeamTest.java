package org.taiyaku.core.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Translator.Request;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;

class BeamTest {
  private static final List<String> PIECES =
      List.of("", " %s", " %d", " ab", "le", " able", " no", "?");
  private static final int PADDING = 7;
  private static final Markers MARKERS = new Markers(PADDING, 0, Set.of(PADDING));
  private static final PieceSpelling SPELLING =
      new PieceSpelling() {
        @Override
        public int[] spell(Sentence phrase) {
          return phrase.words().stream()
              .flatMapToInt(
                  word ->
                      word.equals("able")
                          ? IntStream.of(3, 4)
                          : IntStream.of(PIECES.indexOf(" " + word)))
              .toArray();
        }

        @Override
        public String text(int piece) {
          return PIECES.get(piece);
        }
      };

  /** Its state is a hash of all that it has read, from which it draws the logits. */
  private static final class RandomNetwork implements StepFunction<Long> {
    @Override
    public List<Long> start(List<int[]> sources) {
      return sources.stream().map(source -> (long) Arrays.hashCode(source)).toList();
    }

    @Override
    public List<Outcome<Long>> step(List<Row<Long>> rows) {
      var outcomes = new ArrayList<Outcome<Long>>();
      for (Row<Long> row : rows) {
        var random = new Random(row.state() * 7919 + 104729L * row.prefix().piece());
        for (int first = 0; first < PIECES.size(); first += 4) {
          var block = new float[4];
          for (int k = 0; k < block.length; k++) {
            block[k] = (float) (2 * random.nextGaussian());
          }
          row.next().read(Kernels.portable(), block, first);
        }
        outcomes.add(new Outcome<>(random.nextLong(), new float[0]));
      }
      return outcomes;
    }
  }

  private static List<Prefix> search(long state, int width, int cap, Request request) {
    Guide guide = Guide.of(request, SPELLING);
    Hints hints = Hints.of(request.constraints().hints(), SPELLING);
    return Batching.alone(
        new RandomNetwork(), new Beam<>(state, MARKERS, width, cap, guide, hints));
  }

  private static String text(Prefix path) {
    return path.steps().stream()
        .map(step -> PIECES.get(step.piece()))
        .collect(Collectors.joining())
        .strip();
  }

  private static int count(Prefix path, String word) {
    return Collections.frequency(List.of(text(path).split(" ")), word);
  }

  private static Request request(
      String source, List<Integer> copied, String term, String forbidden) {
    return new Request(
        Sentence.ofTokens(source),
        new Constraints(
            copied,
            term.isEmpty()
                ? List.of()
                : List.of(new Constraints.Term(0, 1, List.of(Sentence.ofTokens(term)))),
            forbidden.isEmpty() ? List.of() : List.of(Sentence.ofTokens(forbidden))));
  }

  /** Every translation of up to {@code cap} pieces, the likeliest first. */
  private static List<Prefix> enumerate(long state, int cap) {
    var all = new ArrayList<Prefix>();
    List<int[]> prefixes = List.of(new int[0]);
    for (int length = 1; length <= cap; length++) {
      prefixes =
          prefixes.stream()
              .flatMap(p -> IntStream.range(1, PADDING).mapToObj(piece -> append(p, piece)))
              .toList();
      for (int[] prefix : prefixes) {
        all.add(force(state, append(prefix, 0)));
      }
    }
    all.sort(Comparator.comparingDouble(path -> -path.total()));
    return all;
  }

  /**
   * Whether a path that lacked its variable went on with another piece where it would have ended.
   */
  private static boolean rambles(long state, Prefix path) {
    int[] pieces = path.steps().stream().mapToInt(Prefix::piece).toArray();
    for (int length = 1; length < pieces.length; length++) {
      int[] prefix = Arrays.copyOf(pieces, length);
      int likeliest =
          IntStream.range(0, PIECES.size())
              .boxed()
              .max(Comparator.comparingDouble(piece -> force(state, append(prefix, piece)).total()))
              .orElseThrow();
      if (likeliest == 0 && pieces[length] != 1 && count(force(state, prefix), "%s") == 0) {
        return true;
      }
    }
    return false;
  }

  private static Prefix force(long state, int... target) {
    return Batching.alone(new RandomNetwork(), new ForcedDecoding<>(state, MARKERS, target)).get(0);
  }

  private static int[] append(int[] prefix, int piece) {
    return IntStream.concat(Arrays.stream(prefix), IntStream.of(piece)).toArray();
  }

  @Property(seed = "1", tries = 10)
  void logitsReadInBlocksMakeOneDistribution(@ForAll long state) {
    double sum = 0;
    for (int piece = 0; piece < PIECES.size(); piece++) {
      sum += Math.exp(force(state, piece).total());
    }
    assertEquals(1, sum, 1e-4);
  }

  @Property(seed = "2", tries = 10)
  void aWideBeamRanksExactlyTheTranslationsThatMeetTheConstraints(@ForAll long state) {
    List<String> allowed =
        enumerate(state, 3).stream()
            .filter(path -> count(path, "%s") == 1 && count(path, "no") == 0)
            // A forbidden word is refused as soon as it is written, whatever would follow.
            .filter(path -> !text(path).contains("no"))
            .filter(path -> !text(path).matches(".*%s( .*)? %s.*"))
            .filter(path -> !rambles(state, path))
            .map(BeamTest::text)
            .toList();
    // The variable's one piece comes on top of the cap.
    List<Prefix> found = search(state, 500, 2, request("x %s", List.of(1), "", "no"));
    assertEquals(allowed, found.stream().map(BeamTest::text).toList());
  }

  @Property(seed = "3", tries = 200)
  void everyWidthMeetsTheConstraints(
      @ForAll long state, @ForAll @IntRange(min = 1, max = 5) int width) {
    List<Prefix> found =
        search(state, width, 12, request("x %s %d %s", List.of(1, 2, 3), "able", "no"));
    assertFalse(found.isEmpty());
    for (Prefix path : found) {
      assertEquals(
          List.of(2, 1, 0),
          List.of(count(path, "%s"), count(path, "%d"), count(path, "no")),
          text(path));
      assertTrue(text(path).matches("(.* )?able.*"), text(path));
    }
  }

  @Example
  void aForbiddenWordIsRefusedInEverySpellingUnlessItIsRequired() {
    for (Prefix path : search(1, 300, 3, request("x", List.of(), "", "able"))) {
      assertFalse(text(path).contains("able"), text(path));
    }
    assertTrue(
        text(search(1, 2, 3, request("x", List.of(), "able", "able")).get(0)).contains("able"));
  }

  @Property(seed = "5", tries = 20)
  void aStrongHintIsFollowedAndPaysOnce(@ForAll long state) {
    var hint = new Constraints.Hint(Sentence.ofTokens("no %d ab"), 100);
    var request = new Request(Sentence.ofTokens("x"), Constraints.NONE.withHints(List.of(hint)));
    Prefix best = search(state, 200, 4, request).get(0);
    assertTrue(text(best).contains("no %d ab"), text(best));
    assertEquals(100 * (3 + 2 + 1), best.reward(), "three unigrams, two bigrams and a trigram");
  }

  @Example
  void aBatchGivesEachSentenceWhatItGetsAlone() {
    List<int[]> sources =
        IntStream.range(0, 40)
            .mapToObj(s -> IntStream.rangeClosed(s, s + s % 9).toArray())
            .toList();
    var network = new RandomNetwork();
    List<String> alone =
        network.start(sources).stream()
            .map(state -> text(Batching.alone(network, new Beam<>(state, MARKERS, 3, 9)).get(0)))
            .toList();
    try (var workers = new Workers(3, Progress.NONE)) {
      assertEquals(
          alone,
          new Batching<>(RandomNetwork::new, 12, 8)
              .decode(
                  sources,
                  3,
                  (s, state) -> new Beam<>(state, MARKERS, 3, 9),
                  (s, paths) -> text(paths.get(0)),
                  workers));
    }
  }
}
