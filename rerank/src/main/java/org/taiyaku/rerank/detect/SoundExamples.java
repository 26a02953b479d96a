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
 */
final class SoundExamples {
  private static final int MAX_ROUNDS = 6;

  /** An excess that the classifier's loss allows for, or that chance explains, is left. */
  private static final double TOLERATED = 0.03;

  /** Each round drops at most this share, because the first classifiers rank poorly. */
  private static final double MOST_DROPPED = 0.3;

  private SoundExamples() {}

  /** The contrasts whose original seems complete, in their order. */
  static List<Contrast> of(List<Contrast> all, Function<List<Case>, OmissionClassifier> fit) {
    List<Contrast> kept = all;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      double excess = excess(kept, round == 0 ? 2 : 1);
      if (excess <= 0) {
        break;
      }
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
    }
    return kept;
  }

  /**
   * The share of the originals by which short translations outnumber long ones, or 0 if few.
   *
   * @param standardErrors the margin for chance, which is less once the corpus is known to be
   *     damaged
   */
  private static double excess(List<Contrast> contrasts, int standardErrors) {
    double[] surplus =
        contrasts.stream()
            .map(Contrast::original)
            .mapToDouble(c -> -SegmentFeature.MISSING_LETTERS.in(c.features().segment()))
            .sorted()
            .toArray();
    // A small corpus is used several times over, which adds nothing to what is known of it.
    long pairs = contrasts.stream().map(c -> c.original().example().pair()).distinct().count();
    if (pairs == 0) {
      return 0;
    }
    double width = (surplus[9 * surplus.length / 10] - surplus[surplus.length / 2]) / 2;
    if (width == 0) {
      return 0;
    }
    double usual = Peak.of(surplus, width);
    double excess = Arrays.stream(surplus).map(x -> Math.signum(usual - x)).sum() / surplus.length;
    return excess > TOLERATED + standardErrors / Math.sqrt((double) pairs) ? excess : 0;
  }
}
