package org.taiyaku.benchmarks.experiments;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** How well a score ranks the positive items first. Items of one score are flagged together. */
final class PrecisionRecall {
  /** Something that was scored, and whether it should be found. */
  record Item(double score, boolean positive) {}

  /** What is flagged at one threshold. */
  private record Cut(int flagged, int found) {}

  private final List<Cut> cuts = new ArrayList<>();
  private final int size;
  private final int positives;

  PrecisionRecall(List<Item> items) {
    List<Item> ranked = items.stream().sorted(Comparator.comparingDouble(i -> -i.score)).toList();
    size = ranked.size();
    int found = 0;
    for (int i = 0; i < size; i++) {
      found += ranked.get(i).positive ? 1 : 0;
      if (i + 1 == size || ranked.get(i + 1).score != ranked.get(i).score) {
        cuts.add(new Cut(i + 1, found));
      }
    }
    positives = found;
  }

  int positives() {
    return positives;
  }

  /** The precision of flagging at random. */
  double chance() {
    return (double) positives / size;
  }

  /** The mean, over the positive items, of the precision at the threshold that finds each. */
  double averagePrecision() {
    double sum = 0;
    int before = 0;
    for (Cut cut : cuts) {
      sum += (double) (cut.found - before) * cut.found / cut.flagged;
      before = cut.found;
    }
    return sum / positives;
  }

  /** The chance that a positive item outscores a negative one, a tie counting half. */
  double areaUnderRoc() {
    double wins = 0;
    var before = new Cut(0, 0);
    for (Cut cut : cuts) {
      int negatives = (cut.flagged - cut.found) - (before.flagged - before.found);
      wins += negatives * (before.found + cut.found) / 2.0;
      before = cut;
    }
    return wins / positives / (size - positives);
  }

  /** The precision at the first threshold that reaches each of these recalls. */
  double[] precisionAt(double[] recalls) {
    return IntStream.range(0, recalls.length)
        .mapToDouble(
            r ->
                cuts.stream()
                    .filter(cut -> cut.found > 0 && cut.found >= recalls[r] * positives - 1e-9)
                    .mapToDouble(cut -> (double) cut.found / cut.flagged)
                    .findFirst()
                    .orElse(Double.NaN))
        .toArray();
  }
}
