package org.taiyaku.rerank.learn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ClassifierTrainerTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private static double loss(Classifier classifier, float[] features, boolean positive) {
    double labelled =
        (1 - ClassifierTrainer.UNLABELLED) / (1 + Math.exp(-classifier.logOdds(features)));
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
          (float)
              new ClassifierTrainer(5, ClassifierTrainer.UNLABELLED, false)
                  .slope(classifier.forward(x, units), positive),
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
}
