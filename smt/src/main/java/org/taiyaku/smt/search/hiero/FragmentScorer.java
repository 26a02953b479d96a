package org.taiyaku.smt.search.hiero;

import java.util.Arrays;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.NgramScorer;
import org.taiyaku.smt.score.ObligationScorer;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.TargetWord;
import org.taiyaku.smt.search.phrase.Phrase;
import org.taiyaku.smt.search.phrase.PhraseFeature;
import org.taiyaku.smt.search.phrase.PhraseScorer;

/**
 * Scores {@link Fragment}s that are put side by side, by what changes at their seams. {@link
 * TreeTranslation#features} is the same score from the whole. An instance belongs to one thread.
 */
final class FragmentScorer {
  // No model looks further back than this.
  private static final int CONTEXT = NgramModel.MAX_ORDER - 1;

  private final PhraseScorer scorer;
  private final PreparedPiece input;
  private final NgramScorer ngrams;
  private final ObligationScorer obligations;
  private final double classWeight;
  // At [a][b], the weighted pair order of translating the first a words before the first b.
  private final double[][] pairOrders;

  FragmentScorer(PhraseScorer scorer) {
    this.scorer = scorer;
    input = scorer.shared.input;
    ngrams = scorer.shared.ngrams;
    obligations = scorer.shared.obligations;
    classWeight = scorer.weight(PhraseFeature.CLASS_MODEL);
    pairOrders = new double[input.length + 1][input.length + 1];
    for (int j = 0; j < input.length; j++) {
      double row = 0;
      for (int k = 0; k < input.length; k++) {
        row += scorer.weight(PhraseFeature.PAIR_ORDER) * scorer.pairOrder(j, k);
        pairOrders[j + 1][k + 1] = pairOrders[j][k + 1] + row;
      }
    }
  }

  /** What comes before the first word. */
  Fragment start() {
    var start = new Fragment();
    start.ngrams = ngrams.start;
    start.classes = scorer.classStart();
    start.last = Phrase.START;
    return start;
  }

  /** A phrase by itself. */
  Fragment of(Phrase phrase) {
    scorer.weigh(phrase);
    var leaf = new Fragment();
    leaf.covered = phrase.span();
    leaf.first = leaf.last = phrase.firstCept == 0 ? null : phrase;
    leaf.score = phrase.score;
    var seen = new TargetWord[phrase.words.length];
    var ids = new int[seen.length];
    int size = 0;
    for (TargetWord word : phrase.words) {
      if (!input.models.trained().isUnseenTag(word.id)) {
        double step = ngrams.step(leaf.ngrams, word.id);
        leaf.ngrams = ngrams.next;
        if (size == 0) {
          leaf.firstAlone = step;
          leaf.hope = scorer.hope(word, step);
        }
        leaf.score += step + classWeight * scorer.classStep(leaf.classes, word);
        leaf.classes = scorer.nextClasses;
        seen[size] = word;
        ids[size++] = word.id;
      }
    }
    leaf.words = Arrays.copyOf(ids, size);
    leaf.opening = Arrays.copyOf(seen, Math.min(size, CONTEXT));
    deduct(leaf, 0);
    return leaf;
  }

  /**
   * The score of the order of some parts that depends only on which words they cover; −∞ if it puts
   * placeholders out of their order.
   */
  double order(Fragment[] parts) {
    double score = 0;
    for (int b = 1; b < parts.length; b++) {
      long later = parts[b].covered;
      for (int a = 0; a < b; a++) {
        long firstOrdered = Long.lowestOneBit(later & input.ordered);
        if (firstOrdered != 0 && firstOrdered < (parts[a].covered & input.ordered)) {
          return Double.NEGATIVE_INFINITY;
        }
        score += pairOrder(parts[a].covered, later);
      }
    }
    return score;
  }

  /** Sums over each run of positions in one set and each in the other. */
  private double pairOrder(long earlier, long later) {
    double sum = 0;
    for (long a = earlier; a != 0; a -= Bits.firstRun(a)) {
      double[] from = pairOrders[Bits.first(a)];
      double[] to = pairOrders[Bits.end(Bits.firstRun(a))];
      for (long b = later; b != 0; b -= Bits.firstRun(b)) {
        int start = Bits.first(b);
        int end = Bits.end(Bits.firstRun(b));
        sum += to[end] - to[start] - from[end] + from[start];
      }
    }
    return sum;
  }

  /** The parts' scores, and those of the jumps from each part's last phrase to the next's first. */
  double placed(Fragment[] parts) {
    double score = 0;
    Phrase last = null;
    for (Fragment part : parts) {
      score +=
          part.score + (last == null || part.first == null ? 0 : scorer.join(last, part.first));
      last = part.last == null ? last : part.last;
    }
    return score;
  }

  /** What each part's first word gains from the part before it, beyond what it hoped for. */
  double seams(Fragment[] parts) {
    double gain = 0;
    for (int p = 1; p < parts.length; p++) {
      Fragment part = parts[p];
      if (part.words.length > 0) {
        gain += ngrams.step(parts[p - 1].ngrams, part.words[0]) - part.firstAlone - part.hope;
      }
    }
    return gain;
  }

  /** Puts parts end to end, given all of their score that does not depend on neighbouring words. */
  Fragment concatenate(Fragment[] parts, double placed) {
    int size = 0;
    for (Fragment part : parts) {
      size += part.words.length;
    }
    Fragment head = parts[0];
    var whole = new Fragment();
    whole.words = Arrays.copyOf(head.words, size);
    whole.opening = head.opening;
    whole.ngrams = head.ngrams;
    whole.classes = head.classes;
    whole.firstAlone = head.firstAlone;
    whole.hope = head.hope;
    whole.deductions = head.deductions;
    whole.score = placed;
    int at = 0;
    for (Fragment part : parts) {
      if (part != head) {
        System.arraycopy(part.words, 0, whole.words, at, part.words.length);
        whole.score += part.deductions + ngramsAfter(whole, part) + classesAfter(whole, part);
        if (at < CONTEXT && (whole.first != null || whole.last == null)) {
          whole.opening = lengthened(whole.opening, part.opening);
          whole.firstAlone = at == 0 ? part.firstAlone : whole.firstAlone;
          whole.hope = at == 0 ? part.hope : whole.hope;
        }
      }
      at += part.words.length;
      whole.covered |= part.covered;
      whole.met |= part.met;
      whole.first = whole.last == null ? part.first : whole.first;
      whole.last = part.last == null ? whole.last : part.last;
    }
    deduct(whole, head.words.length);
    return whole;
  }

  private static TargetWord[] lengthened(TargetWord[] opening, TargetWord[] more) {
    TargetWord[] longer = Arrays.copyOf(opening, Math.min(CONTEXT, opening.length + more.length));
    System.arraycopy(more, 0, longer, opening.length, longer.length - opening.length);
    return longer;
  }

  /**
   * What a part's n-grams gain from following the whole so far, whose state moves on. Once the
   * states with and without that context are equal, so are all later scores.
   */
  private double ngramsAfter(Fragment whole, Fragment part) {
    double gain = 0;
    long alone = 0;
    for (int i = 0; i < part.opening.length && whole.ngrams != alone; i++) {
      gain += ngrams.step(whole.ngrams, part.words[i]);
      whole.ngrams = ngrams.next;
      gain -= ngrams.step(alone, part.words[i]);
      alone = ngrams.next;
    }
    whole.ngrams = whole.ngrams == alone ? part.ngrams : whole.ngrams;
    return gain;
  }

  /** The same for the class model. */
  private double classesAfter(Fragment whole, Fragment part) {
    double gain = 0;
    int alone = NgramModel.NO_CONTEXT;
    for (int i = 0; i < part.opening.length && whole.classes != alone; i++) {
      gain += scorer.classStep(whole.classes, part.opening[i]);
      whole.classes = scorer.nextClasses;
      gain -= scorer.classStep(alone, part.opening[i]);
      alone = scorer.nextClasses;
    }
    whole.classes = whole.classes == alone ? part.classes : whole.classes;
    return classWeight * gain;
  }

  /** Charges the words from one on for all that was said before them, and notes what they meet. */
  private void deduct(Fragment fragment, int from) {
    int[] words = fragment.words;
    for (int to = from + 1; to <= words.length; to++) {
      double cost = ngrams.excessOfLast(words, 0, to) + obligations.costOfLast(words, 0, to);
      fragment.deductions += cost;
      fragment.score -= cost;
      fragment.met |= input.obligations.metByLast(words, 0, to);
    }
  }

  /** Ends the translation after a fragment that covers the input, unless it skips every word. */
  boolean finish(Fragment whole) {
    Phrase last = whole.last;
    if (last == null || last.isSkip()) {
      return false;
    }
    whole.score +=
        ngrams.end(whole.ngrams)
            + classWeight * scorer.classEnd(whole.classes)
            + scorer.finish(last)
            - obligations.owed(whole.met, whole.covered);
    return true;
  }
}
