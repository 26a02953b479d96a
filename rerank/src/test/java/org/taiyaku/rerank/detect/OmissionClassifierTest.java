package org.taiyaku.rerank.detect;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.counts.Token;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.LabelledPair.Fate;
import org.taiyaku.rerank.learn.ClassifierTrainer;

class OmissionClassifierTest {
  private final SplittableRandom random = new SplittableRandom(1);

  /** A segment of one word, whose one feature is normal about 3 if it is omitted and 0 if not. */
  private OmissionClassifier.Case sample(boolean omitted, boolean labelled) {
    float[][] words = {{(float) random.nextGaussian() + (omitted ? 3 : 0)}};
    var example =
        new LabelledPair(
            new TokenPair(new Token[] {Token.EDGE}, new Token[0]),
            new Fate[] {labelled ? Fate.OMITTED : Fate.KEPT},
            new BitSet(),
            false);
    return new OmissionClassifier.Case(example, features(words));
  }

  private static PairFeatures features(float[][] words) {
    return new PairFeatures(words, new float[0][], new float[0], new boolean[] {true});
  }

  @Test
  void probabilitiesFollowBayesRuleUnderThePrior() {
    var cases = new ArrayList<OmissionClassifier.Case>();
    for (int n = 0; n < 30_000; n++) {
      boolean omitted = n % 2 == 0;
      cases.add(sample(omitted, omitted && random.nextDouble() > ClassifierTrainer.UNLABELLED));
    }
    OmissionClassifier classifier =
        OmissionClassifier.fit(
            cases,
            new OmissionClassifier.Plan(1, 0, 0, 0, 12, 1, 2, ClassifierTrainer.UNLABELLED, false),
            random,
            Workers.CALLER);
    for (float x = 0; x <= 4; x += 0.5f) {
      double odds =
          OmissionClassifier.PRIOR / (1 - OmissionClassifier.PRIOR) * Math.exp(3 * x - 4.5);
      PairScores verdict = classifier.verdict(features(new float[][] {{x}}));
      assertEquals(odds / (1 + odds), verdict.segment(), 0.08, "at " + x);
      assertEquals(odds / (1 + odds), verdict.words()[0], 0.08, "at " + x);
    }
  }
}
