package org.taiyaku.rerank.detect;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.detect.Example.Fate;

class LearnerTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private static double loss(Classifier classifier, float[] features, boolean positive) {
    double labelled = (1 - Learner.UNLABELLED) / (1 + Math.exp(-classifier.logOdds(features)));
    return -Math.log(positive ? labelled : 1 - labelled);
  }

  private Classifier untrained() {
    return new Classifier(new float[] {0, 1, 0, -1, 0}, new float[] {1, 2, 1, 1, 3})
        .randomised(6, random);
  }

  @Test
  void theGradientAgreesWithFiniteDifferences() {
    Classifier classifier = untrained();
    float[] features = {0.5f, 1.7f, -1.2f, 0.3f, 0.4f};
    for (boolean positive : new boolean[] {true, false}) {
      float[] x = classifier.standardise(features);
      var units = new float[7];
      var gradient = new float[7][7];
      classifier.backward(
          x,
          units,
          (float) new Learner(5, 1, false).slope(classifier.forward(x, units), positive),
          gradient);
      for (int k = 0; k < 7; k++) {
        for (int n = 0; n < 7; n++) {
          float weight = classifier.weights[k][n];
          classifier.weights[k][n] = weight + 1e-3f;
          double above = loss(classifier, features, positive);
          classifier.weights[k][n] = weight - 1e-3f;
          double below = loss(classifier, features, positive);
          classifier.weights[k][n] = weight;
          assertEquals((above - below) / 2e-3, gradient[k][n], 2e-4);
        }
      }
    }
  }

  @Test
  void aMeanOfClassifiersGivesTheMeanOfTheirAnswers() {
    Classifier first = untrained();
    Classifier second = untrained();
    first.shift(2);
    float[] features = {0.5f, 1.7f, -1.2f, 0.3f, 0.4f};
    assertEquals(
        (first.logOdds(features) + second.logOdds(features)) / 2,
        Classifier.mean(List.of(first, second)).logOdds(features),
        1e-6);
  }

  /** A segment of one word, whose one feature is normal about 3 if it is omitted and 0 if not. */
  private Judge.Case sample(boolean omitted, boolean labelled) {
    float[][] words = {{(float) random.nextGaussian() + (omitted ? 3 : 0)}};
    var example =
        new Example(
            new Pair(new Token[] {Token.EDGE}, new Token[0]),
            new Fate[] {labelled ? Fate.OMITTED : Fate.KEPT},
            new BitSet(),
            false);
    return new Judge.Case(example, features(words));
  }

  private static Features features(float[][] words) {
    return new Features(words, new float[0][], new float[0], new boolean[] {true}, new boolean[1]);
  }

  @Test
  void probabilitiesFollowBayesRuleUnderThePrior() {
    var cases = new ArrayList<Judge.Case>();
    for (int n = 0; n < 30_000; n++) {
      boolean omitted = n % 2 == 0;
      cases.add(sample(omitted, omitted && random.nextDouble() > Learner.UNLABELLED));
    }
    Judge judge =
        Judge.fit(cases, new Judge.Plan(1, 0, 0, 0, 12, 1, 2, false), random, Workers.CALLER);
    for (float x = 0; x <= 4; x += 0.5f) {
      double odds = Judge.PRIOR / (1 - Judge.PRIOR) * Math.exp(3 * x - 4.5);
      Verdict verdict = judge.verdict(features(new float[][] {{x}}));
      assertEquals(odds / (1 + odds), verdict.segment(), 0.08, "at " + x);
      assertEquals(odds / (1 + odds), verdict.words()[0], 0.08, "at " + x);
    }
  }
}
