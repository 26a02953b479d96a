package org.taiyaku.rerank;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.core.Workers.CALLER;

import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;

class DamagedDetectorTest {
  private static List<Integer> ints(ModelFile.Input in) {
    var ints = new ArrayList<Integer>();
    assertThrows(
        BufferUnderflowException.class,
        () -> {
          while (true) {
            ints.add(in.readInt());
          }
        });
    return ints;
  }

  private static OmissionDetector parse(List<Integer> ints) {
    return ModelFile.EMPTY
        .with("d", out -> ints.forEach(out::writeInt))
        .parse("d", OmissionDetector::read);
  }

  @Test
  void aDamagedPartIsRefusedOrStillGivesProbabilities() {
    Models models =
        Models.NONE
            .withLexical(ToyLanguage.ALIGNER)
            .withForward(ToyLanguage.TRANSLATOR)
            .withBackward(ToyLanguage.TRANSLATOR);
    List<SentencePair> pairs = ToyLanguage.corpus(4, 1);
    var detector =
        OmissionDetector.fit(models, pairs.subList(0, 3), ToyLanguage.corpus(20, 2), 1, CALLER);
    List<Integer> sound =
        ModelFile.EMPTY.with("d", detector::write).parse("d", DamagedDetectorTest::ints);
    assertThrows(InputException.class, () -> parse(sound.subList(0, sound.size() - 1)));
    var random = new SplittableRandom(1);
    int[] values = {-1, 0, 1 << 27, Integer.MAX_VALUE, Float.floatToIntBits(-9e5f)};
    int refused = 0;
    for (int trial = 0; trial < 300; trial++) {
      var damaged = new ArrayList<>(sound);
      damaged.set(trial < 20 ? trial / 5 : random.nextInt(sound.size()), values[trial % 5]);
      try {
        for (Omissions found : parse(damaged).detect(models, pairs, Score.BEST, CALLER)) {
          for (int j = 0; j < found.size(); j++) {
            assertTrue(
                found.wordScore(j) >= 0
                    && found.wordScore(j) <= 1
                    && found.score() >= 0
                    && found.score() <= 1);
          }
        }
      } catch (InputException e) {
        refused++;
      }
    }
    assertTrue(refused > 50 && refused < 300, refused + " refused");
  }
}
