package org.taiyaku.smt.search.beam;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.taiyaku.smt.search.ToyDecoders.TINY;
import static org.taiyaku.smt.search.ToyDecoders.assertValid;
import static org.taiyaku.smt.search.ToyDecoders.randomWeights;
import static org.taiyaku.smt.search.ToyDecoders.scorer;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.InsertionRuns;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.PlainScore;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.score.TargetWord;
import org.taiyaku.smt.search.BestTrails;

class WordStacksTest {
  @Property(seed = "4", tries = 20)
  void theUnprunedBeamFindsWhatEnumerationFinds(@ForAll long seed) {
    var random = new Random(seed);
    List<String> words =
        random.ints(1 + random.nextInt(3), 0, 3).mapToObj(List.of("a", "b", "%s")::get).toList();
    double[] weights = random.nextBoolean() ? Feature.ALL.noisyChannel() : randomWeights(random);
    weights[Feature.LENGTH.index] += random.nextInt(5); // So that insertions sometimes pay.
    Scorer scorer = scorer(TINY, words, 0, weights);
    var beam = new WordStacks(scorer, WordStacks.UNPRUNED, Workers.CALLER);
    var results = new BestTrails(1);
    beam.search(results);
    assertValid(results.trails().get(0).draft());
    var empty = new ScoredDraft(scorer, new TargetWord[0], new long[0], 0);
    double optimum = bestCompletion(empty, 0, beam);
    assertEquals(optimum, results.trails().get(0).score(), 1e-5);
  }

  /** Tries every sequence of the beam's words with every alignment, and scores each in full. */
  private static double bestCompletion(ScoredDraft prefix, int run, WordStacks beam) {
    long open = prefix.uncovered();
    Scorer scorer = prefix.scorer;
    double best =
        scorer.nullWord.accepts(open)
            ? Feature.dot(
                scorer.weights, PlainScore.features(scorer.input, prefix.ids(), prefix.cepts, open))
            : Double.NEGATIVE_INFINITY;
    for (TargetWord word :
        run < InsertionRuns.LONGEST ? beam.insertions() : List.<TargetWord>of()) {
      best = Math.max(best, bestCompletion(extended(prefix, word, 0), run + 1, beam));
    }
    for (TargetWord word : beam.translations()) {
      for (long cept = open; cept != 0; cept = (cept - 1) & open) {
        ScoredDraft longer = extended(prefix, word, cept);
        if (word.accepts(cept) && longer.keepsOrder()) {
          best = Math.max(best, bestCompletion(longer, 0, beam));
        }
      }
    }
    return best;
  }

  private static ScoredDraft extended(ScoredDraft prefix, TargetWord word, long cept) {
    TargetWord[] words = Arrays.copyOf(prefix.words, prefix.size + 1);
    long[] cepts = Arrays.copyOf(prefix.cepts, prefix.size + 1);
    words[prefix.size] = word;
    cepts[prefix.size] = cept;
    return new ScoredDraft(prefix.scorer, words, cepts, 0);
  }
}
