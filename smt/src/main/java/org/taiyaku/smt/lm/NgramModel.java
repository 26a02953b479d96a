package org.taiyaku.smt.lm;

import static org.taiyaku.smt.lm.NgramTrie.ABSENT;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;

/**
 * A back-off n-gram model over word ids, as an automaton. A state is the longest end of the history
 * that can still change a score. Logarithms are to base 10, as in ARPA files.
 */
public final class NgramModel {
  /** The id that stands for every word outside the vocabulary. */
  public static final int UNKNOWN = 0;

  /** The id of the start of a sentence. */
  public static final int BEGIN = 1;

  /** The id of the end of a sentence. */
  public static final int END = 2;

  /** The lowest id of a real word. */
  public static final int RESERVED = 3;

  /** The highest order supported. */
  public static final int MAX_ORDER = 6;

  /** The state with no history. */
  public static final int NO_CONTEXT = ROOT;

  /** How ARPA files write log 0. */
  static final float IMPOSSIBLE = -99;

  private final int order;
  private final int vocabularySize;
  private final NgramTrie trie;
  private final float[] logBackoffs;
  private final int[] suffixes;
  // For each n-gram, what step returns on finding it.
  private final long[] steps;
  // For each state, a bit for each word that may follow it: most misses need no hash probe.
  private final long[] followers;

  /**
   * Takes over its arguments. The unigram of word w must be node w + 1. A probability of NaN marks
   * an n-gram that is only a context, and is replaced by what backing off gives.
   */
  NgramModel(int order, NgramTrie trie, float[] logProbabilities, float[] logBackoffs) {
    this.order = order;
    this.trie = trie;
    this.logBackoffs = logBackoffs;
    int size = trie.size();
    suffixes = new int[size];
    steps = new long[size];
    followers = new long[size];
    var lengths = new byte[size];
    int unigrams = 0;
    for (int node = 1; node < size; node++) {
      int parent = trie.parent(node);
      lengths[node] = (byte) (lengths[parent] + 1);
      followers[parent] |= 1L << trie.word(node);
      unigrams += parent == ROOT ? 1 : 0;
      if (lengths[node] > order) {
        throw new IllegalArgumentException("an n-gram is longer than the order");
      }
    }
    vocabularySize = unigrams;
    for (int length = 1; length <= order; length++) {
      for (int node = 1; node < size; node++) {
        if (lengths[node] == length) {
          link(node, logProbabilities[node], length < order);
        }
      }
    }
  }

  /** Sets an n-gram's suffix and step. Those of all shorter n-grams are already set. */
  private void link(int node, float logProbability, boolean canBeContext) {
    int parent = trie.parent(node);
    int word = trie.word(node);
    int suffix = ROOT;
    if (parent != ROOT) {
      for (int at = suffixes[parent]; (suffix = trie.find(at, word)) == ABSENT; ) {
        at = suffixes[at];
      }
    }
    suffixes[node] = suffix;
    boolean matters = canBeContext && (followers[node] != 0 || logBackoffs[node] != 0);
    steps[node] =
        pack(
            Float.isNaN(logProbability)
                ? logBackoffs[parent] + logProbability(step(suffixes[parent], word))
                : logProbability,
            matters ? node : state(steps[suffix]));
  }

  /** Throws unless the order is supported. */
  public static void requireOrder(int order) {
    if (order < 1 || order > MAX_ORDER) {
      throw new IllegalArgumentException("the order must be from 1 to " + MAX_ORDER);
    }
  }

  /** The length of the longest n-grams. */
  public int order() {
    return order;
  }

  /** The number of ids, reserved ones included. */
  public int vocabularySize() {
    return vocabularySize;
  }

  /** The state at the start of a sentence. */
  public int start() {
    return state(steps[BEGIN + 1]);
  }

  /** Scores a word. Unpack the result with {@link #logProbability} and {@link #state}. */
  public long step(int state, int word) {
    float backoff = 0;
    int node = word + 1;
    for (int at = state; at != ROOT; at = suffixes[at]) {
      int found = ((followers[at] >>> word) & 1) == 0 ? ABSENT : trie.find(at, word);
      if (found != ABSENT) {
        node = found;
        break;
      }
      backoff += logBackoffs[at];
    }
    return pack(backoff + logProbability(steps[node]), state(steps[node]));
  }

  /** The log-probability in the result of {@link #step}. */
  public static float logProbability(long step) {
    return Float.intBitsToFloat((int) (step >>> 32));
  }

  /** The next state in the result of {@link #step}. */
  public static int state(long step) {
    return (int) step;
  }

  private static long pack(float logProbability, int state) {
    return ((long) Float.floatToRawIntBits(logProbability) << 32) | state;
  }

  NgramTrie trie() {
    return trie;
  }

  float logProbabilityOf(int node) {
    return logProbability(steps[node]);
  }

  float logBackoffOf(int node) {
    return logBackoffs[node];
  }

  /** Writes the order, then each n-gram's context, last word, probability and back-off. */
  public void write(ModelFile.Output out) {
    int size = trie.size();
    var logProbabilities = new float[size];
    for (int node = 1; node < size; node++) {
      logProbabilities[node] = logProbabilityOf(node);
    }
    out.writeInt(order);
    out.writeInts(IntStream.range(0, size).map(trie::parent).toArray());
    out.writeInts(IntStream.range(0, size).map(trie::word).toArray());
    out.writeFloats(logProbabilities);
    out.writeFloats(Arrays.copyOf(logBackoffs, size));
  }

  /** Reads what {@link #write} wrote. */
  public static NgramModel read(ModelFile.Input in) {
    int order = in.readInt();
    requireOrder(order);
    int[] parents = in.readInts();
    int[] words = in.readInts();
    float[] logProbabilities = in.readFloats();
    float[] logBackoffs = in.readFloats();
    int size = parents.length;
    in.require(
        words.length == size && logProbabilities.length == size && logBackoffs.length == size,
        "the n-gram tables differ in length");
    var trie = new NgramTrie(size);
    int unigrams = 0;
    for (int node = 1; node < size; node++) {
      int parent = parents[node];
      int word = words[node];
      in.require(
          parent == ROOT
              ? word == node - 1 && word == unigrams++
              : parent > 0 && parent < node && word >= 0 && word < unigrams,
          "an n-gram is out of place");
      in.require(trie.add(parent, word) == node, "an n-gram is listed twice");
      in.require(
          isUsable(logProbabilities[node]) && isUsable(logBackoffs[node]), "an impossible weight");
    }
    in.require(unigrams >= RESERVED, "the markers are missing");
    return new NgramModel(order, trie, logProbabilities, logBackoffs);
  }

  /** Whether sums of such logarithms stay finite. */
  static boolean isUsable(float logarithm) {
    return Math.abs(logarithm) <= 1e9f;
  }
}
