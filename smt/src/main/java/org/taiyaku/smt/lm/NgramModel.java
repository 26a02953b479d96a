package org.taiyaku.smt.lm;

import static org.taiyaku.smt.lm.NgramTrie.ABSENT;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.util.Arrays;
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

  // In place of the order, with which formats 1 and 2 start.
  private static final int LINKED = -1;

  private final int order;
  private final int vocabularySize;
  private final NgramTrie trie;
  private final float[] logBackoffs;
  private final byte[] lengths;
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
    this(order, trie, logBackoffs, new int[trie.size()], new long[trie.size()]);
    for (int length = 1; length <= order; length++) {
      for (int node = 1; node < trie.size(); node++) {
        if (lengths[node] == length) {
          link(node, logProbabilities[node], length < order);
        }
      }
    }
  }

  private NgramModel(int order, NgramTrie trie, float[] logBackoffs, int[] suffixes, long[] steps) {
    this.order = order;
    this.trie = trie;
    this.logBackoffs = logBackoffs;
    this.suffixes = suffixes;
    this.steps = steps;
    followers = new long[trie.size()];
    lengths = new byte[trie.size()];
    int unigrams = 0;
    for (int node = 1; node < trie.size(); node++) {
      unigrams += place(node, unigrams);
    }
    vocabularySize = unigrams;
  }

  /** Notes a node's length and word, given the unigrams before it. Returns 1 if it is one too. */
  private int place(int node, int unigrams) {
    int parent = trie.parent(node);
    int word = trie.word(node);
    boolean inPlace =
        parent == ROOT
            ? word == node - 1 && word == unigrams
            : parent > 0 && parent < node && word >= 0 && word < unigrams;
    if (!inPlace) {
      throw new IllegalArgumentException("an n-gram is out of place");
    } else if (lengths[parent] >= order) {
      throw new IllegalArgumentException("an n-gram is longer than the order");
    }
    lengths[node] = (byte) (lengths[parent] + 1);
    followers[parent] |= 1L << word;
    return parent == ROOT ? 1 : 0;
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
    out.writeInt(LINKED);
    out.writeInt(order);
    trie.write(out);
    out.writeFloats(Arrays.copyOf(logBackoffs, trie.size()));
    out.writeInts(suffixes);
    out.writeLongs(steps);
  }

  /** Reads what {@link #write} wrote, in this release or an earlier one. */
  public static NgramModel read(ModelFile.Input in) {
    int first = in.readInt();
    int order = first == LINKED ? in.readInt() : first;
    requireOrder(order);
    NgramModel model =
        first == LINKED
            ? new NgramModel(
                order, NgramTrie.read(in), in.readFloats(), in.readInts(), in.readLongs())
            : readAndLink(in, order);
    in.require(model.vocabularySize >= RESERVED, "the markers are missing");
    for (int node = 1; node < model.trie.size(); node++) {
      in.require(model.isSound(node), "an impossible n-gram");
    }
    return model;
  }

  /** Whether backing off from a node comes to an end, at a finite cost. */
  private boolean isSound(int node) {
    return lengths[suffixes[node]] < lengths[node]
        && state(steps[node]) >= 0
        && state(steps[node]) < lengths.length
        && isUsable(logProbability(steps[node]))
        && isUsable(logBackoffs[node]);
  }

  private static NgramModel readAndLink(ModelFile.Input in, int order) {
    int[] parents = in.readInts();
    int[] words = in.readInts();
    float[] logProbabilities = in.readFloats();
    float[] logBackoffs = in.readFloats();
    int size = parents.length;
    in.require(
        words.length == size && logProbabilities.length == size && logBackoffs.length == size,
        "the n-gram tables differ in length");
    var trie = new NgramTrie(size);
    for (int node = 1; node < size; node++) {
      in.require(trie.add(parents[node], words[node]) == node, "an n-gram is listed twice");
    }
    return new NgramModel(order, trie, logProbabilities, logBackoffs);
  }

  /** Whether sums of such logarithms stay finite. */
  static boolean isUsable(float logarithm) {
    return Math.abs(logarithm) <= 1e9f;
  }
}
