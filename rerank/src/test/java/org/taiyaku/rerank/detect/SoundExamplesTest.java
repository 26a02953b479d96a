package org.taiyaku.rerank.detect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.core.Workers.CALLER;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.SentencePair;
import org.taiyaku.rerank.ToyLanguage;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.TrainingCorpus.Contrast;

class SoundExamplesTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 30, 50})
  void theDamagedPairsAreSetAsideAndTheSoundOnesKept(int percent) {
    List<SentencePair> sound = ToyLanguage.corpus(600, 1);
    List<SentencePair> corpus =
        IntStream.range(0, 600)
            .mapToObj(
                n -> n % 100 < percent ? ToyLanguage.omit(sound.get(n), 2 + n % 3) : sound.get(n))
            .toList();
    List<Contrast> all =
        new TrainingCorpus(ToyLanguage.ALIGNER, TokenPair.of(corpus), CALLER)
            .contrasts(4500, new SplittableRandom(1), CALLER);
    List<Contrast> kept =
        SoundExamples.of(all, cases -> LexicalDetector.fit(cases, 1, 0, 1, CALLER)).contrasts();
    assertTrue(damaged(kept) <= kept.size() / 6, damaged(kept) + " of " + kept.size());
    assertEquals(all.size() - damaged(all), kept.size() - damaged(kept), all.size() / 20.0);
  }

  /** A sound toy translation lacks only the particle. */
  private static int damaged(List<Contrast> contrasts) {
    return (int)
        contrasts.stream()
            .map(each -> each.original().example().pair())
            .filter(pair -> pair.target.length < pair.source.length - 1)
            .count();
  }
}
