package org.taiyaku.smt.phrase;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.memory.BlockList;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Keys;

/**
 * Predicts from a whole source sentence which of the commonest target words its translation has
 * (Mauser et al. 2009). Articles, pronouns and auxiliaries often depend on words far outside their
 * phrase.
 *
 * <pre>
 * P(e is in the translation | f) = σ(b_e + Σ over f's words and bigrams g of w_(g, e))
 * </pre>
 *
 * The n-grams are hashed to rows, so saved weights depend on {@link #rows} staying as it is.
 */
public final class WordChoice {
  private static final int WORDS = 96;
  private static final int MOST_ROWS = 1 << 14;
  private static final int EPOCHS = 3;
  private static final float RATE = 0.12f;
  // In place of format 2's number of rows. A sentence needs few of them, and parses only those.
  private static final int IN_BLOCKS = 0;

  private final int[] words;
  private final float[] biases;
  private final List<float[]> weights;

  private WordChoice(int[] words, float[] biases, List<float[]> weights) {
    this.words = words;
    this.biases = biases;
    this.weights = weights;
  }

  /** For each of the common words, how much the source raises its log-odds above the usual. */
  public Map<Integer, Float> predict(int[] source) {
    float[] evidence = evidence(rows(source));
    var byWord = new HashMap<Integer, Float>();
    for (int k = 0; k < words.length; k++) {
      byWord.put(words[k], evidence[k]);
    }
    return byWord;
  }

  private float[] evidence(int[] rows) {
    var sums = new float[words.length];
    for (int row : rows) {
      float[] ofRow = weights.get(row);
      for (int k = 0; k < sums.length; k++) {
        sums[k] += ofRow[k];
      }
    }
    return sums;
  }

  /** The rows of a sentence's words, and of its bigrams with the two ends. */
  private int[] rows(int[] source) {
    var rows = new int[2 * source.length + 1];
    for (int j = 0; j <= source.length; j++) {
      int word = j < source.length ? source[j] : -1;
      rows[j] = row(j > 0 ? source[j - 1] : -1, word);
      if (j < source.length) {
        rows[source.length + 1 + j] = row(-2, word);
      }
    }
    return rows;
  }

  private int row(int first, int second) {
    long odd = 0x9E3779B97F4A7C15L;
    return (int) (((first * odd + second) * odd) >>> 40) % weights.size();
  }

  /** Fixes each bias at its word's usual log-odds, and fits the rest by gradient descent. */
  public static WordChoice train(List<Example> sample, int targetSize, Workers workers) {
    var pairsWith = new int[targetSize];
    sample.forEach(e -> Arrays.stream(e.target).distinct().forEach(word -> pairsWith[word]++));
    int[] words =
        IntStream.range(0, targetSize)
            .filter(word -> Keys.isWord(word) && pairsWith[word] > 0)
            .boxed()
            .sorted(Comparator.comparingInt(word -> -pairsWith[word]))
            .limit(WORDS)
            .mapToInt(word -> word)
            .sorted()
            .toArray();
    var biases = new float[words.length];
    for (int k = 0; k < words.length; k++) {
      double with = pairsWith[words[k]];
      biases[k] = (float) StrictMath.log((with + 0.5) / (sample.size() - with + 0.5));
    }
    int rows = Math.min(MOST_ROWS, Math.max(256, sample.size() / 3));
    var model = new WordChoice(words, biases, List.of(new float[rows][words.length]));
    int steps = EPOCHS * sample.size();
    for (int step = 0; step < steps; step++) {
      model.learn(sample.get(step % sample.size()), RATE * (steps - step) / steps);
      if (step % 256 == 0 || step == steps - 1) {
        workers.checkCancelled();
        workers.progress().update("Learning word choice", step + 1, steps);
      }
    }
    return model;
  }

  private void learn(Example example, float rate) {
    int[] rows = rows(example.source);
    float[] change = evidence(rows);
    var present = new boolean[words.length];
    for (int word : example.target) {
      int k = Arrays.binarySearch(words, word);
      if (k >= 0) {
        present[k] = true;
      }
    }
    // A long sentence moves many rows, so it moves each less.
    float step = rate * Math.min(1, 25f / rows.length);
    for (int k = 0; k < change.length; k++) {
      double p = 1 / (1 + StrictMath.exp(-(biases[k] + change[k])));
      change[k] = step * (float) ((present[k] ? 1 : 0) - p);
    }
    for (int row : rows) {
      float[] ofRow = weights.get(row);
      for (int k = 0; k < change.length; k++) {
        ofRow[k] += change[k];
      }
    }
  }

  /** Writes the words and their weights. */
  public void write(ModelFile.Output out) {
    out.writeInts(words);
    out.writeFloats(biases);
    out.writeInt(IN_BLOCKS);
    BlockList.of(weights).write(out, (row, block) -> block.writeFloats(row));
  }

  /** Reads what {@link #write} wrote. */
  public static WordChoice read(ModelFile.Input in) {
    int[] words = in.readInts();
    float[] biases = readRow(in, words.length);
    int count = in.readCount(Integer.BYTES);
    List<float[]> weights =
        count == IN_BLOCKS
            ? BlockList.read(in, (block, row) -> readRow(block, words.length))
            : IntStream.range(0, count).mapToObj(row -> readRow(in, words.length)).toList();
    in.require(!weights.isEmpty(), "no weights");
    return new WordChoice(words, biases, weights);
  }

  private static float[] readRow(ModelFile.Input in, int size) {
    float[] row = in.readFloats();
    in.require(row.length == size, "words and weights differ in number");
    for (float weight : row) {
      in.require(Math.abs(weight) <= 1000, "an impossible weight");
    }
    return row;
  }
}
