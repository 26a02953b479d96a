package org.taiyaku.smt.counterparts;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Markers of both languages that mean alike: a pair has one of the source's just when it has one of
 * the target's. A family grows from one word, each side in turn taking the markers that best
 * predict the other side. A marker is judged on the pairs that stronger ones leave unexplained. So
 * "allowed" is no negation, although most of its pairs have "pas": without "not" they do not.
 */
final class MarkerFamily {
  // The precision asked of a member beyond chance, turn by turn. It starts low, because at first
  // the family has
  // only a part of its meaning.
  private static final double[] PRECISIONS = {0.2, 0.3, 0.35, 0.4, 0.4};
  private static final double RELATED_PRECISION = 0.2;
  // A marker's gain is the pairs that it explains, less the precision asked of all that it claims.
  private static final double LEAST_GAIN = 1.2;
  private static final double LEAST_GAIN_PER_PAIR = 0.004;
  // One that is seldom linked to the family may be there by chance, and needs more.
  private static final double UNLINKED_FACTOR = 5;
  // A family that most pairs have, such as the articles, tells nothing.
  private static final double MOST_PAIRS = 0.45;
  // The members must explain this share of the other side's pairs.
  private static final double LEAST_RECALL = 0.5;
  // Two words that are no member are related only if they are in this share of the pairs.
  private static final double LEAST_SHARE_OF_TWO = 0.05;
  // A word has another use if this share of its pairs lies outside its good two-word markers.
  private static final double OTHER_USE = 0.15;

  /**
   * One language's part.
   *
   * @param members the markers that stand for the meaning
   * @param related those, and others that often come with it, like "ne", which is also half of
   *     "only"
   */
  record Half(MarkerIndex markers, BitSet members, BitSet related) {}

  private final MarkerIndex side;
  private final BitSet wanted;
  private final int wantedCount;
  private final double precision;
  private final double lowest;
  private final BitSet members = new BitSet();
  private final BitSet explained = new BitSet();

  private MarkerFamily(MarkerIndex side, BitSet wanted, double precision) {
    this.side = side;
    this.wanted = wanted;
    wantedCount = wanted.cardinality();
    double chance = (double) wantedCount / side.pairCount();
    this.precision = chance + (1 - chance) * precision;
    lowest = chance + (1 - chance) * RELATED_PRECISION;
  }

  /** The two halves of the family that a word belongs to, or nothing if it has none. */
  static List<Half> grow(int seed, MarkerIndex own, MarkerIndex other) {
    var members = new BitSet();
    members.set(seed);
    var last = new Half(own, members, members);
    var before = new Half(other, new BitSet(), new BitSet());
    BitSet pairs = own.pairs(members);
    for (double precision : PRECISIONS) {
      if (pairs.cardinality() > MOST_PAIRS * own.pairCount()) {
        return List.of();
      }
      var turn = new MarkerFamily(before.markers, pairs, precision);
      Half next = turn.choose(last.markers.cooccurrences(last.members, pairs, before.markers));
      // A family that has drifted from its seed will be found from a better one.
      boolean hasDrifted = next.markers.isSource == own.isSource && !next.related.get(seed);
      if (hasDrifted
          || pairs.stream().filter(turn.explained::get).count()
              <= LEAST_RECALL * pairs.cardinality()) {
        return List.of();
      }
      before = last;
      last = next;
      pairs = turn.explained;
    }
    return List.of(before, last);
  }

  private Half choose(List<Cooccurrence> candidates) {

    candidates.removeIf(
        c ->
            c.pairs() - lowest * side.count(c.marker()) < leastGain(c)
                || !(c.isLinked() || side.isOneWord(c.marker())));
    candidates.sort(
        Comparator.comparingDouble(c -> precision * side.count(c.marker()) - c.pairs()));
    var ambiguous = new BitSet();
    for (Cooccurrence candidate : candidates) {
      if (gain(candidate.marker(), precision) < leastGain(candidate)) {
        continue;
      }
      if (side.isOneWord(candidate.marker()) && hasAnotherUse(candidate.marker(), candidates)) {
        ambiguous.set(candidate.marker());
      } else {
        members.set(candidate.marker());
        side.addPairs(candidate.marker(), explained);
      }
    }
    var related = new BitSet();
    for (Cooccurrence c : candidates) {
      // Its pairs mostly have the meaning, and not only because a member is there too.
      boolean isClose =
          c.isLinked()
              && c.pairs() > 1 + precision * side.count(c.marker())
              && gain(c.marker(), lowest / 2) > -LEAST_GAIN
              && (side.isOneWord(c.marker())
                  || (c.pairs() >= LEAST_SHARE_OF_TWO * wantedCount
                      && gain(c.marker(), 0) >= leastGain(c)));
      related.set(c.marker(), isClose || gain(c.marker(), lowest) >= leastGain(c));
    }
    related.andNot(ambiguous);
    related.or(members);
    return new Half(side, members, related);
  }

  private double leastGain(Cooccurrence candidate) {
    return Math.max(LEAST_GAIN, LEAST_GAIN_PER_PAIR * wantedCount)
        * (candidate.isLinked() ? 1 : UNLINKED_FACTOR);
  }

  private double gain(int marker, double asked) {
    double gain = 0;
    for (int pair : side.pairs(marker)) {
      gain += explained.get(pair) ? 0 : (wanted.get(pair) ? 1 : 0) - asked;
    }
    return gain;
  }

  /** Whether a word has the meaning only before certain others, as な has in な い and な かっ. */
  private boolean hasAnotherUse(int word, List<Cooccurrence> candidates) {
    var inTwos = new BitSet();
    for (Cooccurrence c : candidates) {
      if (side.isExtension(c.marker(), word) && c.pairs() > precision * side.count(c.marker())) {
        side.addPairs(c.marker(), inTwos);
      }
    }
    int[] rest = Arrays.stream(side.pairs(word)).filter(pair -> !inTwos.get(pair)).toArray();
    return rest.length > OTHER_USE * side.count(word)
        && Arrays.stream(rest).filter(wanted::get).count() < precision / 2 * rest.length;
  }
}
