package org.taiyaku.smt.search.phrase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.PriorityQueue;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.NgramScorer;
import org.taiyaku.smt.score.ObligationScorer;
import org.taiyaku.smt.score.TargetWord;

/**
 * Stack decoding (Koehn et al. 2003). Stack c holds the best prefixes whose phrases cover c source
 * words, ranked by score plus rest cost. It is filled by cube pruning (Huang and Chiang 2007):
 * extensions are scored in full in order of promise, and only so many.
 */
final class PhraseStacks {
  /** No phrase may end more than this many words past the first word still to be translated. */
  static final int DISTORTION_LIMIT = 18;

  private static final int TRIES_PER_PREFIX = 6;
  // Roughly the log-probability of a phrase's place, under each model of order.
  private static final double TYPICAL_JOIN = -0.6;

  /** The phrases of one span, best first. */
  private static final class Group {
    final Phrase[] phrases;
    final long span;
    // For each other word, the weighted pair order of translating the span before it.
    final double[] pairOrder;

    Group(List<Phrase> found, PhraseScorer scorer) {
      found.forEach(scorer::weigh);
      phrases = found.toArray(Phrase[]::new);
      Arrays.sort(phrases, Comparator.comparingDouble(phrase -> -phrase.estimate));
      span = phrases[0].span();
      pairOrder = new double[scorer.shared.length];
      for (int j = phrases[0].from; j < phrases[0].to && !phrases[0].isSkip(); j++) {
        for (int k = 0; k < pairOrder.length; k++) {
          pairOrder[k] += scorer.weight(PhraseFeature.PAIR_ORDER) * scorer.pairOrder(j, k);
        }
      }
    }
  }

  /** All that the rest of a score depends on, but for repeated n-grams. */
  private record State(long covered, long met, long ngrams, int classes, Phrase last, int end) {}

  /**
   * What the prefixes of a row share: all that decides which spans may follow, and at what rest.
   */
  private record Row(long covered, long met, int end, int lastLinked) {}

  /**
   * One prefix of a row, its untried phrases of one span, and the outlook of the first of them. The
   * row's next prefix waits until this one has been tried.
   */
  private final class Extension implements Comparable<Extension> {
    final List<PhrasePrefix> row;
    final int rank;
    final PhrasePrefix prefix;
    final Group group;
    final double pairOrder;
    final double rest;
    int next;
    double placed;
    double promise;

    Extension(List<PhrasePrefix> row, int rank, Group group) {
      this.row = row;
      this.rank = rank;
      this.group = group;
      prefix = row.get(rank);
      long open = all & ~prefix.covered & ~group.span;
      double sum = 0;
      for (long left = open; left != 0; left = Bits.rest(left)) {
        sum += group.pairOrder[Bits.first(left)];
      }
      pairOrder = sum;
      Phrase best = group.phrases[0];
      rest = open == 0 ? 0 : restCost(open, best.isSkip() ? prefix.last : best, best.to);
      look();
    }

    void look() {
      Phrase phrase = group.phrases[next];
      placed =
          prefix.score
              + prefix.owed
              + pairOrder
              + (phrase.isSkip() ? 0 : scorer.join(prefix.last, phrase));
      double owed = obligations.owed(prefix.met | phrase.meets, prefix.covered | group.span);
      promise = placed + phrase.estimate + phrase.owed - owed + rest;
    }

    @Override
    public int compareTo(Extension other) {
      return Double.compare(other.promise, promise);
    }
  }

  private final PhraseScorer scorer;
  private final NgramScorer ngrams;
  private final ObligationScorer obligations;
  private final int width;
  private final int distortionLimit;
  private final Workers workers;
  private final int length;
  private final long all;
  private final List<Group> groups;
  // By start and end, the best estimate for translating those words.
  private final double[][] estimates;
  // The same once the chance to skip the first of them has gone.
  private final double[][] unskipped;

  PhraseStacks(
      PhraseScorer scorer,
      List<List<Phrase>> table,
      int width,
      int distortionLimit,
      Workers workers) {
    this.scorer = scorer;
    this.width = width;
    this.distortionLimit = distortionLimit;
    this.workers = workers;
    ngrams = scorer.shared.ngrams;
    obligations = scorer.shared.obligations;
    length = scorer.shared.length;
    all = Bits.range(0, length);
    groups = table.stream().map(phrases -> new Group(phrases, scorer)).toList();
    double placing =
        scorer.weights[Feature.DISTORTION.index]
            + scorer.weight(PhraseFeature.NEXT_WORD)
            + scorer.weight(PhraseFeature.ORIENTATION_BEFORE)
            + scorer.weight(PhraseFeature.ORIENTATION_AFTER);
    estimates = new double[length + 1][length + 1];
    unskipped = new double[length + 1][length + 1];
    estimateSpans(TYPICAL_JOIN * placing);
  }

  /** Each span is its first phrase and then a shorter span, so the last start comes first. */
  private void estimateSpans(double join) {
    for (int from = length; from >= 0; from--) {
      Arrays.fill(estimates[from], from + 1, length + 1, Double.NEGATIVE_INFINITY);
      Arrays.fill(unskipped[from], Double.NEGATIVE_INFINITY);
      for (Group group : groups) {
        Phrase first = group.phrases[0];
        for (int to = first.to; first.from == from && to <= length; to++) {
          double estimate = first.estimate + (first.isSkip() ? 0 : join) + estimates[first.to][to];
          estimates[from][to] = Math.max(estimates[from][to], estimate);
          if (!first.isSkip()) {
            unskipped[from][to] = Math.max(unskipped[from][to], estimate);
          }
        }
      }
    }
  }

  /** The estimate for each run of open words, the likeliest next step, and the way back. */
  private double restCost(long open, Phrase last, int end) {
    float[] next = scorer.order.next[last.lastLinked];
    float step = (open & scorer.content) == 0 ? next[length + 1] : Float.NEGATIVE_INFINITY;
    for (long left = open; left != 0; left = Bits.rest(left)) {
      step = Math.max(step, next[Bits.first(left) + 1]);
    }
    double rest =
        scorer.weight(PhraseFeature.NEXT_WORD) * step
            + Math.min(0, scorer.weight(PhraseFeature.DISTANCE))
                * Math.abs(last.to - Bits.first(open));
    for (long left = open; left != 0; ) {
      int from = Bits.first(left);
      int to = Bits.first(left + Bits.of(from)); // The carry stops just past the run.
      rest += (from == end ? estimates : unskipped)[from][to];
      left &= ~Bits.range(from, to);
    }
    return rest;
  }

  /** The best complete translation. Its rivals are the others. */
  PhrasePrefix search() {
    var stacks = new ArrayList<List<List<PhrasePrefix>>>();
    stacks.add(List.of(List.of(new PhrasePrefix(ngrams.start, scorer.classStart()))));
    for (int covered = 1; covered <= length; covered++) {
      var extensions = new ArrayList<Extension>();
      for (Group group : groups) {
        workers.checkCancelled();
        int before = covered - Long.bitCount(group.span);
        for (int r = 0; before >= 0 && r < stacks.get(before).size(); r++) {
          List<PhrasePrefix> row = stacks.get(before).get(r);
          if (mayFollow(row.get(0), group)) {
            extensions.add(new Extension(row, 0, group));
          }
        }
      }
      stacks.add(inRows(recombine(tryBest(new PriorityQueue<>(extensions)))));
    }
    return stacks.get(length).get(0).get(0);
  }

  private static List<List<PhrasePrefix>> inRows(List<PhrasePrefix> bestFirst) {
    var rows = new LinkedHashMap<Row, List<PhrasePrefix>>();
    for (PhrasePrefix prefix : bestFirst) {
      var row = new Row(prefix.covered, prefix.met, prefix.phrase.to, prefix.last.lastLinked);
      rows.computeIfAbsent(row, key -> new ArrayList<>()).add(prefix);
    }
    return new ArrayList<>(rows.values());
  }

  /** The first open word can always follow by itself, so no prefix is a dead end. */
  private boolean mayFollow(PhrasePrefix prefix, Group group) {
    if ((prefix.covered & group.span) != 0) {
      return false;
    }
    Phrase phrase = group.phrases[0];
    long open = all & ~prefix.covered;
    if (phrase.isSkip()) {
      // Only straight after its neighbour, or one translation would have many derivations.
      return phrase.from == prefix.phrase.to && (open != group.span || !prefix.last.isSkip());
    }
    long passed = open & Bits.range(0, phrase.from);
    long ordered = scorer.shared.input.ordered;
    return passed == 0
        || (phrase.to - Bits.first(passed) <= distortionLimit
            && ((group.span & ordered) == 0 || (passed & ordered) == 0));
  }

  private List<PhrasePrefix> tryBest(PriorityQueue<Extension> queue) {
    var tried = new ArrayList<PhrasePrefix>();
    while (!queue.isEmpty() && tried.size() / TRIES_PER_PREFIX < width) {
      Extension best = queue.remove();
      tried.add(extend(best));
      if (best.next == 0 && best.rank + 1 < best.row.size()) {
        queue.add(new Extension(best.row, best.rank + 1, best.group));
      }
      if (++best.next < best.group.phrases.length) {
        best.look();
        queue.add(best);
      }
    }
    return tried;
  }

  private PhrasePrefix extend(Extension extension) {
    PhrasePrefix prefix = extension.prefix;
    Phrase phrase = extension.group.phrases[extension.next];
    Models.Trained trained = scorer.shared.input.models.trained();
    double score = extension.placed + phrase.score;
    long state = prefix.ngrams;
    int classes = prefix.classes;
    long met = prefix.met;
    double classWeight = scorer.weight(PhraseFeature.CLASS_MODEL);
    int size = prefix.words.length;
    int[] words = Arrays.copyOf(prefix.words, size + phrase.words.length);
    for (TargetWord word : phrase.words) {
      score += classWeight * scorer.classStep(classes, word);
      classes = scorer.nextClasses;
      if (!trained.isUnseenTag(word.id)) {
        words[size++] = word.id;
        score += ngrams.step(state, word.id) - ngrams.excessOfLast(words, 0, size);
        state = ngrams.next;
        score -= obligations.costOfLast(words, 0, size);
        met |= scorer.shared.input.obligations.metByLast(words, 0, size);
      }
    }
    if ((prefix.covered | extension.group.span) == all) {
      score += classWeight * scorer.classEnd(classes);
      score += ngrams.end(state) + scorer.finish(phrase.isSkip() ? prefix.last : phrase);
    }
    double owed = obligations.owed(met, prefix.covered | extension.group.span);
    score -= owed;
    int[] said = size == words.length ? words : Arrays.copyOf(words, size);
    return new PhrasePrefix(
        prefix, phrase, said, state, classes, met, owed, score, score + extension.rest);
  }

  /** Keeps the best prefix in each of the best states, with the others chained behind it. */
  private List<PhrasePrefix> recombine(List<PhrasePrefix> tried) {
    tried.sort((a, b) -> Double.compare(b.outlook, a.outlook));
    var kept = new ArrayList<PhrasePrefix>();
    var chainEnds = new HashMap<State, PhrasePrefix>();
    var complete = new State(all, 0, 0, 0, Phrase.START, 0);
    for (PhrasePrefix prefix : tried) {
      State state =
          prefix.covered == all
              ? complete
              : new State(
                  prefix.covered,
                  prefix.met,
                  prefix.ngrams,
                  prefix.classes,
                  prefix.last,
                  prefix.phrase.to);
      PhrasePrefix better = chainEnds.put(state, prefix);
      if (better != null) {
        better.rival = prefix;
      } else if (kept.size() < width) {
        kept.add(prefix);
      }
    }
    return kept;
  }
}
