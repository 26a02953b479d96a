package org.taiyaku.rerank.detect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.taiyaku.rerank.detect.OmissionClassifier.Case;
import org.taiyaku.rerank.detect.TrainingCorpus.Contrast;
import org.taiyaku.rerank.learn.Peak;

/**
 * Keeps a damaged corpus from teaching that damage is normal. Sound translations are as often
 * longer than is usual as shorter, so an excess of short ones says how many pairs are damaged
 * already. A classifier says which, and they are set aside until the excess is gone.
 *
 * @param proven the part of the first excess that chance does not explain
 * @param excess what is left at the end
 */
record SoundExamples(List<Contrast> contrasts, double proven, double excess) {
  private static final int MAX_ROUNDS = 6;

  /**
   * Free translations make a small excess by themselves, and setting them aside would teach that
   * they are faulty. It is left for the classifier's loss to allow for.
   */
  private static final double TOLERATED = 0.06;

  /** Each round drops at most this share, because the first classifiers rank poorly. */
  private static final double MOST_DROPPED = 0.3;

  /** Sets aside the contrasts whose original seems damaged, and keeps the order of the rest. */
  static SoundExamples of(List<Contrast> all, Function<List<Case>, OmissionClassifier> fit) {
    // A small corpus is used several times over, which adds nothing to what is known of it.
    double pairs = all.stream().map(c -> c.original().example().pair()).distinct().count();
    List<Contrast> kept = all;
    double excess = excess(kept);

    double chance = 2 / Math.sqrt(pairs + 1);
    double proven = Math.max(0, excess - chance);
    for (int round = 0; round < MAX_ROUNDS && excess > TOLERATED + chance; round++) {
      OmissionClassifier classifier = fit.apply(Contrast.cases(kept));
      var scored =
          kept.stream()
              .map(c -> Map.entry(c, classifier.segmentLogOdds(c.original().features())))
              .toList();
      float highest =
          scored.stream()
              .map(Map.Entry::getValue)
              .sorted(Comparator.reverseOrder())
              .skip((long) (Math.min(MOST_DROPPED, excess) * kept.size()))
              .findFirst()
              .orElseThrow();
      kept = scored.stream().filter(c -> c.getValue() <= highest).map(Map.Entry::getKey).toList();
      excess = excess(kept);
    }
    return new SoundExamples(kept, proven, Math.max(0, Math.min(MOST_DROPPED, excess)));
  }

  /** The share of the originals by which short translations outnumber long ones. */
  private static double excess(List<Contrast> contrasts) {
    double[] surplus =
        contrasts.stream()
            .map(Contrast::original)
            .mapToDouble(c -> -SegmentFeature.MISSING_LETTERS.in(c.features().segment()))
            .sorted()
            .toArray();
    if (surplus.length == 0) {
      return 0;
    }
    double width = (surplus[9 * surplus.length / 10] - surplus[surplus.length / 2]) / 2;
    if (width == 0) {
      return 0;
    }
    double usual = Peak.of(surplus, width);
    return Arrays.stream(surplus).map(x -> Math.signum(usual - x)).sum() / surplus.length;
  }
}
