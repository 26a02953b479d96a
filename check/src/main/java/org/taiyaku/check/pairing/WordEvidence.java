package org.taiyaku.check.pairing;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A stem's partner is in its translation with some chance q, and in any text of that length with a
 * chance c. Finding it there adds log(q / c + 1 − q), and missing it log(1 − q).
 */
public final class WordEvidence implements GroupEvidence {
  // Each link is seen from both sides, and the words of a sentence are not independent.
  private static final double WEIGHT = 0.6;
  // What q is taken to be, and for how many sightings that counts.
  private static final double PRIOR = 0.4;
  private static final double PRIOR_SIGHTINGS = 2;

  private final Direction forward;
  private final Direction backward;
  private final RecentPairs sourceFound;
  private final RecentPairs targetFound;

  /** Learns each stem's q from the groups found so far. */
  public WordEvidence(Partners partners, List<Group> paired) {
    forward = new Direction(partners.source, partners.target, partners.ofSource(), paired);
    List<Group> reversed = paired.stream().map(Group::reversed).toList();
    backward = new Direction(partners.target, partners.source, partners.ofTarget(), reversed);
    sourceFound = new RecentPairs(partners.target.sentences(), forward::found);
    targetFound = new RecentPairs(partners.target.sentences(), (j, i) -> backward.found(i, j));
  }

  @Override
  public double logRatio(Group group) {
    double sum = 0;
    for (int j = group.sourceStart(); j < group.sourceEnd(); j++) {
      long found = 0;
      for (int i = group.targetStart(); i < group.targetEnd(); i++) {
        found |= sourceFound.get(j, i);
      }
      sum += forward.logRatio(j, found, group.targetStart(), group.targetEnd());
    }
    for (int i = group.targetStart(); i < group.targetEnd(); i++) {
      long found = 0;
      for (int j = group.sourceStart(); j < group.sourceEnd(); j++) {
        found |= targetFound.get(j, i);
      }
      sum += backward.logRatio(i, found, group.sourceStart(), group.sourceEnd());
    }
    return WEIGHT * sum;
  }

  /** Looks for the partners of one text's stems in the other text. */
  private static final class Direction {
    private final Stems other;
    private final int[][] partners;
    // For each stem: q, and its partners' share of the other text.
    private final double[] kept;
    private final double[] frequency;
    // For each sentence: its rarest stems with a partner, one for each bit of a long.
    private final int[][] telling;
    private final double[] allMissing;

    Direction(Stems own, Stems other, List<Set<Integer>> partnerSets, List<Group> paired) {
      this.other = other;
      partners =
          partnerSets.stream()
              .map(set -> set.stream().mapToInt(e -> e).toArray())
              .toArray(int[][]::new);
      double all = other.count(0, other.sentences());
      frequency =
          Arrays.stream(partners)
              .mapToDouble(
                  each -> Arrays.stream(each).map(e -> other.sentencesWith(e).size()).sum() / all)
              .toArray();
      kept = estimateKept(own, paired);
      telling = new int[own.sentences()][];
      Arrays.setAll(telling, s -> rarest(own.of(s)));
      allMissing = new double[own.sentences()];
      Arrays.setAll(
          allMissing, s -> Arrays.stream(telling[s]).mapToDouble(f -> Math.log(1 - kept[f])).sum());
    }

    /**
     * q is the share of a stem's groups that have a partner, less those that have one by chance.
     */
    private double[] estimateKept(Stems own, List<Group> paired) {
      var hits = new double[own.size()];
      var sightings = new double[own.size()];
      for (Group group : paired) {
        int start = group.targetStart();
        int end = group.targetEnd();
        for (int f : own.of(group.sourceStart(), group.sourceEnd())) {
          double chance = chance(f, other.count(start, end));
          hits[f] += (IntStream.range(start, end).anyMatch(s -> hasPartner(f, s)) ? 1 : 0) - chance;
          sightings[f] += 1 - chance;
        }
      }
      return IntStream.range(0, hits.length)
          .mapToDouble(
              f ->
                  Math.max(0, hits[f] + PRIOR * PRIOR_SIGHTINGS) / (sightings[f] + PRIOR_SIGHTINGS))
          .toArray();
    }

    private int[] rarest(int[] stems) {
      return Arrays.stream(stems)
          .filter(f -> partners[f].length > 0)
          .boxed()
          .sorted(Comparator.comparingDouble(f -> frequency[f]))
          .limit(Long.SIZE)
          .mapToInt(f -> f)
          .toArray();
    }

    /** c: near frequency × stems when that is small, and never 1. */
    private double chance(int f, int stems) {
      double expected = frequency[f] * stems;
      return expected / (1 + expected);
    }

    private boolean hasPartner(int f, int otherSentence) {
      for (int e : partners[f]) {
        if (other.has(otherSentence, e)) {
          return true;
        }
      }
      return false;
    }

    /** Bit k says that telling stem k has a partner in the other sentence. */
    long found(int sentence, int otherSentence) {
      long bits = 0;
      for (int k = 0; k < telling[sentence].length; k++) {
        bits |= hasPartner(telling[sentence][k], otherSentence) ? 1L << k : 0;
      }
      return bits;
    }

    double logRatio(int sentence, long found, int otherStart, int otherEnd) {
      int stems = other.count(otherStart, otherEnd);
      double gain = 1;
      for (long bits = found; bits != 0; bits &= bits - 1) {
        int f = telling[sentence][Long.numberOfTrailingZeros(bits)];
        gain *= 1 + kept[f] / ((1 - kept[f]) * chance(f, stems));
      }
      return allMissing[sentence] + Math.log(Math.min(gain, Double.MAX_VALUE));
    }
  }
}
