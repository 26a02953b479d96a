package org.taiyaku.smt.counterparts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.taiyaku.smt.counterparts.MarkerFamily.Half;
import org.taiyaku.smt.counterparts.Rule.Idiom;

/**
 * Makes the rule of one marker of a family. Its counterparts are the family's members in the other
 * language, and stand-ins from its own pairs that have none of them, such as "unfinished" for
 * "non".
 */
final class RuleLearner {
  // An idiom has up to two more words on one side, and lacks a counterpart in most of its pairs.
  private static final int IDIOM_REACH = 2;
  private static final int FEWEST_IDIOM_FAILURES = 3;
  private static final double FAILURES_PER_SUCCESS = 1.5;
  // A stand-in has the marker in this share of its pairs that the family leaves unexplained.
  private static final double LEAST_PRECISION = 0.15;
  // Two words, or one that is seldom linked to the marker, need this many pairs.
  private static final int FEWEST_DOUBTFUL = 8;
  private static final double LEAST_UNLINKED_PRECISION = 0.6;
  // Until this share of the pairs is explained, a common word will do if it is far commoner there.
  private static final double WELL_EXPLAINED = 0.75;
  private static final double LEAST_ODDS_RATIO = 4;
  private static final double LEAST_ALONE = 0.3;
  private static final double STAND_IN_CREDIT = 0.6;
  // A rare marker is trusted as far as its family is, which counts as so many pairs.
  private static final double FAMILY_PRIOR = 3;

  private final MarkerIndex own;
  private final MarkerIndex other;
  private final BitSet members;
  private final BitSet explained;
  private final double familyShare;

  /** Prepares to learn rules for the markers of one half. */
  RuleLearner(Half half, Half opposite) {
    own = half.markers();
    other = opposite.markers();
    members = opposite.members();
    explained = other.pairs(members);
    BitSet all = own.pairs(half.members());
    familyShare = all.stream().filter(explained::get).count() / (all.cardinality() + 1.0);
  }

  Rule learn(int marker) {
    int[] words = own.words(marker);
    // A search cannot know the words that will follow, so only the source has idioms.
    Set<Idiom> idioms = own.isSource ? idioms(marker) : Set.of();
    var pairs = new BitSet();
    for (int pair : own.pairs(marker)) {
      pairs.set(
          pair, idioms.isEmpty() || contexts(words, pair).stream().noneMatch(idioms::contains));
    }
    var left = (BitSet) pairs.clone();
    left.andNot(explained);
    var counterparts = (BitSet) members.clone();
    int unexplained = left.cardinality();
    addStandIns(marker, pairs.cardinality(), left, counterparts);
    // Stand-ins were chosen to fit these very pairs, and will do less well on others.
    double failures =
        left.cardinality() + (1 - STAND_IN_CREDIT) * (unexplained - left.cardinality());
    double share =
        (pairs.cardinality() - failures + FAMILY_PRIOR * familyShare)
            / (pairs.cardinality() + FAMILY_PRIOR);
    double chance = other.pairs(counterparts).cardinality() / (other.pairCount() + 1.0);
    return new Rule(
        words,
        counterparts.stream().mapToObj(other::words).toList(),
        List.copyOf(idioms),
        (share - chance) / (1 - chance));
  }

  /** The contexts that explain most failures come first, and the rest must explain others. */
  private Set<Idiom> idioms(int marker) {
    int[] words = own.words(marker);
    var failures = new LinkedHashMap<Idiom, List<Integer>>();
    for (int pair : own.pairs(marker)) {
      if (!explained.get(pair)) {
        contexts(words, pair)
            .forEach(
                context -> failures.computeIfAbsent(context, key -> new ArrayList<>()).add(pair));
      }
    }
    failures.values().removeIf(pairs -> pairs.size() < FEWEST_IDIOM_FAILURES);
    var successes = new HashMap<Idiom, Integer>();
    for (int pair : failures.isEmpty() ? new int[0] : own.pairs(marker)) {
      if (explained.get(pair)) {
        contexts(words, pair).forEach(context -> successes.merge(context, 1, Integer::sum));
      }
    }
    var idioms = new LinkedHashSet<Idiom>();
    var excused = new BitSet();
    for (var entry :
        failures.entrySet().stream()
            .sorted(Comparator.comparingInt(e -> -e.getValue().size()))
            .toList()) {
      long fresh = entry.getValue().stream().filter(pair -> !excused.get(pair)).count();
      if (fresh >= FEWEST_IDIOM_FAILURES
          && fresh > FAILURES_PER_SUCCESS * successes.getOrDefault(entry.getKey(), 0)) {
        idioms.add(entry.getKey());
        entry.getValue().forEach(excused::set);
      }
    }
    return idioms;
  }

  private List<Idiom> contexts(int[] words, int pair) {
    int[] sentence = own.sentence(pair);
    int from = Rule.position(words, sentence);
    int to = from + words.length;
    var contexts = new ArrayList<Idiom>();
    for (int more = 1; more <= IDIOM_REACH; more++) {
      if (from - more >= 0) {
        contexts.add(new Idiom(Arrays.stream(sentence, from - more, to).boxed().toList(), more));
      }
      if (to + more <= sentence.length) {
        contexts.add(new Idiom(Arrays.stream(sentence, from, to + more).boxed().toList(), 0));
      }
    }
    return contexts;
  }

  /** Adds to the counterparts, and takes the pairs that they explain out of those that are left. */
  private void addStandIns(int marker, int total, BitSet left, BitSet counterparts) {
    var itself = new BitSet();
    itself.set(marker);
    List<Cooccurrence> candidates = own.cooccurrences(itself, left, other);
    candidates.removeIf(c -> c.pairs() < (other.isOneWord(c.marker()) ? 1 : FEWEST_DOUBTFUL));
    candidates.sort(Comparator.comparingDouble(c -> -c.pairs() / (other.count(c.marker()) + 2.0)));

    var claimed = (BitSet) explained.clone();
    for (Cooccurrence candidate : candidates) {
      int[] pairs = other.pairs(candidate.marker());
      int leftCount = left.cardinality();
      boolean isWanting = leftCount > (1 - WELL_EXPLAINED) * total;
      double precision = candidate.isLinked() ? LEAST_PRECISION : LEAST_UNLINKED_PRECISION;
      int hits = 0;
      int unexplained = 0;
      // A common word is soon seen to have too many other pairs.
      for (int k = 0;
          k < pairs.length && (isWanting || precision * unexplained <= candidate.pairs());
          k++) {
        hits += left.get(pairs[k]) ? 1 : 0;
        unexplained += claimed.get(pairs[k]) ? 0 : 1;
      }
      boolean isPrecise = hits > (candidate.isLinked() ? 0 : 1) && hits >= precision * unexplained;
      boolean isNeeded =
          isWanting
              && hits >= (candidate.isLinked() ? 2 : FEWEST_DOUBTFUL)
              && (double) hits * (other.pairCount() - pairs.length)
                  >= LEAST_ODDS_RATIO * pairs.length * (leftCount - hits);
      if ((isPrecise || isNeeded) && (own.isSource || standsAlone(pairs))) {
        counterparts.set(candidate.marker());
        if (hits > 1) { // A stand-in that was seen once is no evidence for the next sentence.
          Arrays.stream(pairs).forEach(left::clear);
          other.addPairs(candidate.marker(), claimed);
        }
      }
    }
  }

  /**
   * Whether a source word is often without the family. 決して is not: it only strengthens a negation.
   */
  private boolean standsAlone(int[] pairs) {
    return Arrays.stream(pairs).filter(pair -> !explained.get(pair)).count()
        >= LEAST_ALONE * pairs.length;
  }
}
