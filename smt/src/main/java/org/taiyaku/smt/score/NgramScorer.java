package org.taiyaku.smt.score;

import static org.taiyaku.smt.lm.NgramTrie.ABSENT;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.model.Models;

/**
 * The weighted features that depend on the target words alone, as one automaton. A state is the
 * language model's in its high half and the {@link NgramEvidence}'s in its low half. Searches ask
 * for the same few steps again and again, so recent ones are remembered.
 */
public final class NgramScorer {
  public static final double LN_10 = Math.log(10);

  /** log P of a word that was added after training. Whoever added it vouches for it. */
  static final double NEW_WORD = Math.log(1e-3);

  private static final int CACHE_BITS = 13;

  private final Models.Trained trained;
  private final NgramEvidence evidence;
  private final double languageWeight;
  private final boolean closesSentence;
  // For each n-gram, the weighted features of it and all its suffixes.
  private final double[] rewards;
  // For each n-gram, its longest suffix that some word extends.
  private final int[] states;
  // For each n-gram, the greatest reward of any that ends with it.
  private final double[] ceilings;
  // Four longs an entry: state, word, score, next state.
  private final long[] cache = new long[4 << CACHE_BITS];

  /** How many words back a state may remember. */
  public final int context;

  /** The most that the end of the translation can score. */
  public final double endCeiling;

  /** The state before the first word. */
  public final long start;

  /** The state after the latest {@link #step}. */
  public long next;

  NgramScorer(PreparedPiece input, double[] weights) {
    trained = input.models.trained();
    evidence = input.evidence.ngrams;
    languageWeight = weights[Feature.LANGUAGE_MODEL.index];
    closesSentence = input.closesSentence;
    rewards = new double[evidence.size()];
    states = new int[evidence.size()];
    for (int node = 1; node < states.length; node++) {
      states[evidence.parent(node)] = evidence.parent(node);
    }
    var values = new double[Feature.COUNT];
    for (int node = 1; node < rewards.length; node++) {
      Arrays.fill(values, 0);
      evidence.addFeatures(node, values);
      rewards[node] = rewards[evidence.suffix(node)] + Feature.dot(weights, values);
      states[node] = states[node] == node ? node : states[evidence.suffix(node)];
    }
    ceilings = rewards.clone();
    for (int node = ceilings.length - 1; node > 0; node--) {
      ceilings[evidence.suffix(node)] = Math.max(ceilings[evidence.suffix(node)], ceilings[node]);
    }
    endCeiling = ceiling(NgramModel.END);
    // N-grams read through unseen tags, so each may put one more word between.
    context =
        Math.max(trained.language.order(), NgramEvidence.ORDER)
            - 1
            + (int) Arrays.stream(input.ids).filter(trained::isUnseenTag).count();
    start =
        input.opensSentence
            ? pack(trained.language.start(), states[evidence.next(ROOT, NgramModel.BEGIN)])
            : pack(NgramModel.NO_CONTEXT, ROOT);
  }

  /** Scores a word, and leaves the new state in {@link #next}. */
  public double step(long state, int word) {
    int at =
        4 * (int) (((state + ((long) word << 16)) * 0x9E3779B97F4A7C15L) >>> (64 - CACHE_BITS));
    if (cache[at] != state || cache[at + 1] != word) {
      remember(at, state, word);
    }
    next = cache[at + 3];
    return Double.longBitsToDouble(cache[at + 2]);
  }

  /** The most that a word can score in any context: its best reward, and a probability of 1. */
  double ceiling(int word) {
    int node = evidence.next(ROOT, word);
    return node == ROOT ? 0 : Math.max(0, ceilings[node]);
  }

  /** Scores the end of the translation. */
  public double end(long state) {
    return closesSentence ? step(state, NgramModel.END) : 0;
  }

  /** What the steps over some words paid for n-grams past their limit, which must be taken back. */
  public double excess(TargetWord[] words) {
    var ids = new int[words.length];
    double excess = 0;
    int size = 0;
    for (TargetWord word : words) {
      if (!trained.isUnseenTag(word.id)) {
        ids[size++] = word.id;
        excess += excessOfLast(ids, 0, size);
      }
    }
    return excess;
  }

  /** The same for the last of the words from {@code from} up to {@code to}, none an unseen tag. */
  public double excessOfLast(int[] ids, int from, int to) {
    // For each length, in 16 bits, how often the last words came before.
    long times = 0;
    for (int end = from + 1; end < to - 1; end++) {
      if (ids[end] == ids[to - 1]) {
        for (int n = 2;
            n <= NgramEvidence.ORDER && end + 1 - n >= from && ids[end + 1 - n] == ids[to - n];
            n++) {
          times += 1L << (16 * (n - 2));
        }
      }
    }
    double excess = 0;
    for (int n = 2; times != 0; n++, times >>>= 16) {
      int node = evidence.find(ids, to - n, to);
      if (node == ABSENT) {
        break;
      }
      excess +=
          (times & 0xffff) >= evidence.limit(node)
              ? rewards[node] - rewards[evidence.suffix(node)]
              : 0;
    }
    return excess;
  }

  /** For each word that the evidence has, its score after the words that suit it best. */
  public Map<Integer, Double> bestInContext() {
    var best = new HashMap<Integer, Double>();
    var after = new long[rewards.length];
    for (int node = 1; node < after.length; node++) {
      int word = evidence.lastWord(node);
      if (word == NgramModel.BEGIN) {
        after[node] = start;
      } else {
        best.merge(word, step(after[evidence.parent(node)], word), Math::max);
        after[node] = next;
      }
    }
    return best;
  }

  private void remember(int at, long state, int word) {
    cache[at] = state;
    cache[at + 1] = word;
    if (trained.isUnseenTag(word)) {
      cache[at + 2] = Double.doubleToRawLongBits(0);
      cache[at + 3] = state;
      return;
    }
    double logProbability = NEW_WORD;
    int languageState = NgramModel.NO_CONTEXT;
    if (!trained.isNewTarget(word)) {
      long step = trained.language.step((int) (state >>> 32), word);
      logProbability = LN_10 * NgramModel.logProbability(step);
      languageState = NgramModel.state(step);
    }
    int node = evidence.next((int) state, word);

    cache[at + 2] = Double.doubleToRawLongBits(languageWeight * logProbability + rewards[node]);
    cache[at + 3] = pack(languageState, states[node]);
  }

  private static long pack(int languageState, int node) {
    return ((long) languageState << 32) | node;
  }
}
