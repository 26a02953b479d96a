package org.taiyaku.rerank.detect;

import java.util.List;
import java.util.SplittableRandom;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.detect.Example.Fate;

/**
 * Turns features into probabilities: one classifier for words, and over its answers one for the
 * segment. Both are calibrated for text in which {@link #PRIOR} of the segments have an omission.
 */
record Judge(Classifier words, Classifier segments) {
  static final double PRIOR = 0.05;

  private static final int POOLED = 4;
  private static final float LOWEST = -10;

  /** Words that were kept are plentiful, so only one in this many is learned from. */
  private static final int THINNING = 5;

  /** An example and its features. */
  record Case(Example example, Features features) {}

  /** The size of a judge and the length of its training. */
  record Plan(int wordFeatures, int segmentFeatures, int hidden, int epochs) {}

  static Judge fit(List<Case> cases, Plan plan, SplittableRandom random, Workers workers) {
    var ofWords = new Learner(plan.wordFeatures());
    long damaged = 0;
    for (Case c : cases) {
      Fate[] fates = c.example().fates();
      for (int j = 0; j < fates.length; j++) {
        if (fates[j] == Fate.OMITTED || (fates[j] == Fate.KEPT && random.nextInt(THINNING) == 0)) {
          ofWords.add(c.features().words()[j], fates[j] == Fate.OMITTED);
        }
      }
      damaged += c.example().hasOmission() ? 1 : 0;
    }
    // Bayes' rule moves the odds from those of the examples to those of the prior.
    double shift = Math.log(PRIOR / (1 - PRIOR) * (cases.size() - damaged + 1) / (damaged + 1));
    Classifier words = ofWords.train(plan.hidden(), plan.epochs(), random, workers);
    words.shift(-Math.log(THINNING));

    var ofSegments = new Learner(plan.segmentFeatures() + POOLED);
    for (Case c : cases) {
      ofSegments.add(pool(c.features(), logOdds(words, c.features())), c.example().hasOmission());
    }
    Classifier segments = ofSegments.train(plan.hidden() / 2, 2 * plan.epochs(), random, workers);
    segments.shift(shift);
    return new Judge(words, segments);
  }

  private static float[] logOdds(Classifier words, Features features) {
    var logOdds = new float[features.words().length];
    for (int j = 0; j < logOdds.length; j++) {
      logOdds[j] = words.logOdds(features.words()[j]);
    }
    return logOdds;
  }

  /** The segment's features, its three likeliest words, and the expected number omitted. */
  private static float[] pool(Features features, float[] logOdds) {
    float[] pooled = Features.largest(logOdds, POOLED, LOWEST);
    double expected = 1e-4;
    for (float z : logOdds) {
      expected += Classifier.probability(z);
    }
    pooled[POOLED - 1] = (float) Math.log(expected);
    return Features.concat(features.segment(), pooled);
  }

  /** The log-odds of each word among the examples, about half of which have an omission. */
  float[] wordLogOdds(Features features) {
    return logOdds(words, features);
  }

  float segmentLogOdds(Features features, float[] wordLogOdds) {
    return segments.logOdds(pool(features, wordLogOdds));
  }

  /**
   * The probabilities under the prior. A rarer omission makes the segment less likely to have one,
   * but does not change which words it would be, so the words' probabilities shrink in proportion.
   */
  Verdict verdict(Features features) {
    float[] logOdds = wordLogOdds(features);
    double z = segmentLogOdds(features, logOdds);
    double segment = Classifier.probability(z);
    double amongExamples = Classifier.probability(z - Math.log(PRIOR / (1 - PRIOR)));
    var scores = new double[logOdds.length];
    double highest = Double.MIN_NORMAL;
    for (int j = 0; j < scores.length; j++) {
      scores[j] = Classifier.probability(logOdds[j]);
      highest = Math.max(highest, scores[j]);
    }
    for (int j = 0; j < scores.length; j++) {
      scores[j] = segment * (scores[j] / Math.max(highest, amongExamples));
    }
    return new Verdict(segment, scores, features.content());
  }

  void write(ModelFile.Output out) {
    words.write(out);
    segments.write(out);
  }

  static Judge read(ModelFile.Input in, Plan plan) {
    return new Judge(
        Classifier.read(in, plan.wordFeatures()),
        Classifier.read(in, plan.segmentFeatures() + POOLED));
  }
}
