package org.taiyaku.rerank.detect;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.counts.Token;
import org.taiyaku.rerank.detect.LabelledPair.Fate;
import org.taiyaku.rerank.learn.Classifier;
import org.taiyaku.rerank.learn.ClassifierTrainer;

/**
 * Turns features into probabilities: a classifier for words, one for seams, and over their answers
 * a linear one for the segment. All assume that {@link #PRIOR} of the segments have an omission.
 */
record OmissionClassifier(Classifier words, Classifier seams, Classifier segments) {
  static final double PRIOR = 0.05;

  /** However sound a corpus seems, this share of its segments may have an omission. */
  private static final double LEAST_PRIOR = 0.01;

  /** Where a corpus shows omissions, a missed one costs this many false alarms. */
  private static final double COST_OF_A_MISS = 2.5;

  private static final int PRIOR_STEPS = 50;

  private static final int POOLED = 7;
  private static final float LOWEST = -12;

  /** The pooled log-odds may count for more or less above this. */
  private static final float LIKELY = -3;

  /** An example and its features. */
  record Case(LabelledPair example, PairFeatures features) {}

  /**
   * What to fit.
   *
   * @param members the classifiers of words and of seams are each the mean of this many
   * @param thinning words that were kept are plentiful, so only one in this many is learned from
   * @param unlabelled the share of the omissions that are among the originals
   * @param revises whether the first feature of a word and of a segment is another classifier's
   *     answer
   */
  record Plan(
      int wordFeatures,
      int seamFeatures,
      int segmentFeatures,
      int hidden,
      int epochs,
      int members,
      int thinning,
      double unlabelled,
      boolean revises) {}

  static OmissionClassifier fit(
      List<Case> all, Plan plan, SplittableRandom random, Workers workers) {
    List<Case> cases = workers.watched(all);
    var ofWords =
        new ClassifierTrainer(
            plan.wordFeatures(), plan.unlabelled() / plan.thinning(), plan.revises());
    var ofSeams =
        new ClassifierTrainer(
            plan.seamFeatures(), plan.unlabelled() / (2 * plan.thinning()), false);
    long damaged = 0;
    long[] keys = keys(cases);
    for (int n = 0; n < cases.size(); n++) {
      Case c = cases.get(n);
      var own = new SplittableRandom(keys[n]);
      Fate[] fates = c.example().fates();
      for (int j = 0; j < fates.length; j++) {

        if (fates[j] == Fate.OMITTED
            || (fates[j] == Fate.KEPT && own.nextInt(plan.thinning()) == 0)) {
          ofWords.add(c.features().words()[j], fates[j] == Fate.OMITTED, keys[n] + j);
        }
      }
      for (int i = 0; i < c.features().seams().length; i++) {
        boolean cut = c.example().showsCut(i);
        if (cut || own.nextInt(2 * plan.thinning()) == 0) {
          ofSeams.add(c.features().seams()[i], cut, keys[n] + i);
        }
      }
      damaged += c.example().hasOmission() ? 1 : 0;
    }
    // Bayes' rule moves the odds from those of the examples to those of the prior.
    double shift = Math.log(PRIOR / (1 - PRIOR) * (cases.size() - damaged + 1) / (damaged + 1));
    Classifier words = ofWords.train(plan.hidden(), plan.epochs(), plan.members(), random, workers);
    words.shift(shift - Math.log(plan.thinning()));
    Classifier seams = ofSeams.train(plan.hidden(), plan.epochs(), plan.members(), random, workers);
    seams.shift(shift - Math.log(2 * plan.thinning()));

    var ofSegments =
        new ClassifierTrainer(plan.segmentFeatures() + POOLED, plan.unlabelled(), plan.revises());
    for (int n = 0; n < cases.size(); n++) {
      Case c = cases.get(n);
      ofSegments.add(
          pool(
              c.features(),
              logOdds(words, c.features().words()),
              logOdds(seams, c.features().seams())),
          c.example().hasOmission(),
          keys[n]);
    }
    Classifier segments = ofSegments.train(0, 2 * plan.epochs(), 1, random, workers);
    segments.shift(shift);
    return new OmissionClassifier(words, seams, segments);
  }

  /** A case's random draws come from its text, so that other cases can come and go around it. */
  private static long[] keys(List<Case> cases) {
    var repeats = new HashMap<Long, Long>();
    var keys = new long[cases.size()];
    for (int n = 0; n < keys.length; n++) {
      long text = cases.get(n).example().pair().fingerprint();
      keys[n] = Token.join(text, repeats.merge(text, 1L, Long::sum));
    }
    return keys;
  }

  private static float[] logOdds(Classifier classifier, float[][] rows) {
    var logOdds = new float[rows.length];
    for (int k = 0; k < logOdds.length; k++) {
      logOdds[k] = classifier.logOdds(rows[k]);
    }
    return logOdds;
  }

  /** The segment's features, and a summary of its words and seams. */
  private static float[] pool(PairFeatures features, float[] ofWords, float[] ofSeams) {
    // Odds add up when a segment's one omission may be in any of its places.
    float word = logSum(ofWords);
    float seam = logSum(ofSeams);
    return PairFeatures.concat(
        features.segment(),
        word,
        seam,
        logSum(new float[] {word, seam}),
        Math.max(LIKELY, word),
        Math.max(LIKELY, seam),
        PairFeatures.largest(ofWords, 2, LOWEST)[1],
        logCount(ofWords));
  }

  private static float logSum(float[] logOdds) {
    double sum = 1e-6;
    for (float z : logOdds) {
      sum += Math.exp(Math.min(30, z));
    }
    return (float) Math.log(sum);
  }

  private static float logCount(float[] logOdds) {
    double expected = 1e-5;
    for (float z : logOdds) {
      expected += Classifier.probability(z - LIKELY);
    }
    return (float) Math.log(expected);
  }

  /**
   * Lowers the segments' prior towards the share of these pairs that have an omission, as EM
   * estimates it (Saerens et al. 2002). In a sound file most doubts are paraphrases.
   *
   * @param proven a share that is known to be damaged
   */
  void expectNoMoreThan(List<PairFeatures> pairs, double proven) {
    double[] logOdds = pairs.stream().mapToDouble(this::segmentLogOdds).toArray();
    double share = PRIOR;
    for (int step = 0; step < PRIOR_STEPS && share > 0 && share <= PRIOR; step++) {
      double shift = shiftTo(share);
      share =
          Arrays.stream(logOdds)
              .map(z -> Classifier.probability(z + shift))
              .average()
              .orElse(PRIOR);
    }
    segments.shift(
        shiftTo(Math.min(PRIOR, Math.max(LEAST_PRIOR + proven, COST_OF_A_MISS * share))));
  }

  private static double shiftTo(double prior) {
    return Math.log(prior / (1 - prior) * (1 - PRIOR) / PRIOR);
  }

  float[] wordLogOdds(PairFeatures features) {
    return logOdds(words, features.words());
  }

  float segmentLogOdds(PairFeatures features) {
    return segmentLogOdds(features, wordLogOdds(features));
  }

  float segmentLogOdds(PairFeatures features, float[] wordLogOdds) {
    return segments.logOdds(pool(features, wordLogOdds, logOdds(seams, features.seams())));
  }

  PairScores verdict(PairFeatures features) {
    float[] logOdds = wordLogOdds(features);
    double segment = Classifier.probability(segmentLogOdds(features, logOdds));
    var scores = new double[logOdds.length];
    for (int j = 0; j < scores.length; j++) {
      scores[j] = Classifier.probability(logOdds[j]);
    }
    // With no word that could be named, the segment cannot be flagged, and should not rank high.
    boolean nameable = IntStream.range(0, scores.length).anyMatch(j -> features.content()[j]);
    return new PairScores(nameable ? segment : 0, scores, features.content());
  }

  void write(ModelFile.Output out) {
    words.write(out);
    seams.write(out);
    segments.write(out);
  }

  static OmissionClassifier read(
      ModelFile.Input in, int wordFeatures, int seamFeatures, int segmentFeatures) {
    return new OmissionClassifier(
        Classifier.read(in, wordFeatures),
        Classifier.read(in, seamFeatures),
        Classifier.read(in, segmentFeatures + POOLED));
  }
}
