package org.taiyaku.smt.phrase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.Example;

/**
 * Predicts from a source sentence alone the order in which its words are translated. Positions
 * count from 1; 0 is the sentence's start and m + 1 its end. Two linear models share the features
 * x(a, b) of two positions a &lt; b:
 *
 * <pre>
 * P(a is translated before b) = σ(u · x(a, b))                     (Tromble and Eisner 2009)
 * P(b comes next | a)         ∝ exp(v · x(a, b)), or exp(v' · x(b, a)) going back
 * </pre>
 *
 * The features are hashed, so saved weights depend on {@link Features} staying as it is.
 */
public final class WordOrder {
  /** Positions further apart than this have no features, and keep their order. */
  public static final int WINDOW = 20;

  // A slot has u, v and v'.
  private static final int KEEPS = 0;
  private static final int ON = 1;
  private static final int BACK = 2;
  private static final int MODELS = 3;
  private static final float FAR = 8;
  // What the source's own order scores before any learning, for a memory too small to teach much.
  private static final float HEAD_START = 2;

  private static final int EPOCHS = 2;
  private static final float RATE = 0.07f;
  private static final int MOST_SLOTS = 1 << 19;
  // These two bound the time that training takes.
  private static final long MOST_PAIRS = 5_000_000;
  private static final int LONGEST_SENTENCE = 100;

  private final float[] weights;

  private WordOrder(float[] weights) {
    this.weights = weights;
  }

  /** What the models say of one sentence. */
  public static final class Prediction {
    /** For any two words a and b, the log-odds that a is translated before b. */
    public final float[][] before;

    /** log P(b comes next | a), where a may be the start and b the end. */
    public final float[][] next;

    private Prediction(int positions) {
      before = new float[positions][positions];
      next = new float[positions][positions];
    }
  }

  /** Predicts for a sentence of word ids, given each id's class. */
  public Prediction predict(int[] source, IntUnaryOperator classes) {
    return predict(new Features(source, classes, weights.length / MODELS));
  }

  private Prediction predict(Features features) {
    int positions = features.positions;
    var result = new Prediction(positions);
    for (int a = 0, at = 0, pair = 0; a < positions; a++) {
      for (int b = a + 1; b < positions; b++) {
        float keeps = FAR;
        float on = -FAR;
        float back = -FAR;
        if (b - a <= WINDOW) {
          keeps = HEAD_START;
          on = b == a + 1 ? HEAD_START : 0;
          back = 0;
          for (int end = features.ends[pair++]; at < end; at++) {
            int slot = MODELS * features.slots[at];
            keeps += weights[slot + KEEPS];
            on += weights[slot + ON];
            back += weights[slot + BACK];
          }
        }
        result.before[a][b] = keeps;
        result.before[b][a] = -keeps;
        result.next[a][b] = on;
        result.next[b][a] = back;
      }
    }
    for (int a = 0; a < positions - 1; a++) {
      normalise(result.next[a], a);
    }
    return result;
  }

  /** A log-softmax over every position but the start and the one that the jump leaves. */
  private static void normalise(float[] row, int from) {
    row[0] = row[from] = Float.NEGATIVE_INFINITY;
    float most = Float.NEGATIVE_INFINITY;
    for (float score : row) {
      most = Math.max(most, score);
    }
    double total = 0;
    for (float score : row) {
      total += StrictMath.exp(score - most);
    }
    float logTotal = most + (float) StrictMath.log(total);
    for (int b = 0; b < row.length; b++) {
      row[b] -= logTotal;
    }
  }

  /**
   * Maximises the likelihood of the examples' links by AdaGrad, one sentence a step, in their
   * order.
   */
  public static WordOrder train(List<Example> examples, IntUnaryOperator classes, Workers workers) {
    var sample = new ArrayList<Example>();
    long pairs = 0;
    for (Example example : examples) {
      if (pairs < MOST_PAIRS && example.source.length <= LONGEST_SENTENCE) {
        sample.add(example);
        pairs += Features.pairs(example.source.length + 2);
      }
    }
    int slots = (int) Math.min(MOST_SLOTS, Long.highestOneBit(Math.max(pairs, 1024)));
    var model = new WordOrder(new float[MODELS * slots]);
    var squares = new float[model.weights.length];
    Arrays.fill(squares, 1);
    int steps = EPOCHS * sample.size();
    for (int step = 0; step < steps; step++) {
      Example example = sample.get(step % sample.size());
      model.learn(example, new Features(example.source, classes, slots), squares);
      if (step % 256 == 0 || step == steps - 1) {
        workers.checkCancelled();
        workers.progress().update("Learning word order", step + 1, steps);
      }
    }
    return model;
  }

  private void learn(Example example, Features features, float[] squares) {
    Prediction predicted = predict(features);
    int[] links = example.strongestLinks(0, example.source.length);
    int[] successors = successors(links, example.target.length);
    int end = features.positions - 1;
    for (int a = 0, pair = 0; a < end; a++) {
      for (int b = a + 1; b <= Math.min(end, a + WINDOW); b++, pair++) {
        int from = pair == 0 ? 0 : features.ends[pair - 1];
        int to = features.ends[pair];
        if (a > 0
            && b < end
            && links[a - 1] != Example.UNLINKED
            && links[b - 1] != Example.UNLINKED) {
          double p = 1 / (1 + StrictMath.exp(-predicted.before[a][b]));
          update(features, from, to, KEEPS, (links[a - 1] <= links[b - 1] ? 1 : 0) - p, squares);
        }
        if (successors[a] > 0) {
          double p = StrictMath.exp(predicted.next[a][b]);
          update(features, from, to, ON, (successors[a] == b ? 1 : 0) - p, squares);
        }
        if (successors[b] > 0) {
          double p = StrictMath.exp(predicted.next[b][a]);
          update(features, from, to, BACK, (successors[b] == a ? 1 : 0) - p, squares);
        }
      }
    }
  }

  /** Each position's successor when the linked words go in their targets' order; 0 for none. */
  static int[] successors(int[] links, int targetLength) {
    var successors = new int[links.length + 2];
    int previous = 0;
    for (int i = 0; i < targetLength; i++) {
      for (int j = 0; j < links.length; j++) {
        if (links[j] == i) {
          successors[previous] = j + 1;
          previous = j + 1;
        }
      }
    }
    successors[previous] = links.length + 1;
    return successors;
  }

  private void update(
      Features features, int from, int to, int model, double error, float[] squares) {
    if (Math.abs(error) < 0.01) {
      return; // Most jumps are unlikely already.
    }
    float gradient = (float) error;
    for (int at = from; at < to; at++) {
      int slot = MODELS * features.slots[at] + model;
      squares[slot] += gradient * gradient;
      weights[slot] += RATE * gradient / (float) Math.sqrt(squares[slot]);
    }
  }

  /** Writes the weights. */
  public void write(ModelFile.Output out) {
    out.writeFloats(weights);
  }

  /** Reads what {@link #write} wrote. */
  public static WordOrder read(ModelFile.Input in) {
    float[] weights = in.readFloats();
    in.require(
        weights.length % MODELS == 0 && Integer.bitCount(weights.length / MODELS) == 1,
        "an impossible number of weights");
    for (float weight : weights) {
      in.require(Math.abs(weight) <= 1000, "an impossible weight");
    }
    return new WordOrder(weights);
  }

  /** The slots of x(a, b) for every a &lt; b within the window, in order of a and then b. */
  private static final class Features {
    private static final int FIXED = 18;

    final int positions;
    final int[] slots;
    final int[] ends;
    private final int mask;
    private int size;
    private int template;

    Features(int[] source, IntUnaryOperator classes, int slotCount) {
      positions = source.length + 2;
      mask = slotCount - 1;
      // Position p is at p + 1, so that the start and the end have neighbours too.
      var w = new int[positions + 2];
      var c = new int[positions + 2];
      for (int at = 0; at < w.length; at++) {
        boolean isWord = at >= 2 && at < positions;
        w[at] = isWord ? source[at - 2] : at < 2 ? -1 - at : positions - at - 3;
        c[at] = isWord ? classes.applyAsInt(w[at]) : w[at];
      }
      ends = new int[pairs(positions)];
      slots = new int[ends.length * (FIXED + Math.min(positions, WINDOW))];
      for (int a = 1, pair = 0; a <= positions; a++) {
        for (int b = a + 1; b <= Math.min(positions, a + WINDOW); b++) {
          addPair(w, c, a, b);
          ends[pair++] = size;
        }
      }
    }

    static int pairs(int positions) {
      int reach = Math.min(WINDOW, positions - 1);
      return reach * positions - reach * (reach + 1) / 2;
    }

    private void addPair(int[] w, int[] c, int a, int b) {
      int distance = b - a < 5 ? b - a : b - a < 8 ? 5 : 6;
      int adjacent = Math.min(b - a, 2);
      template = 0;
      add(distance, Math.min(a, 3), Math.min(positions - b, 3));
      add(w[a], distance, 0);
      add(w[b], distance, 0);
      add(w[a], w[b], 0);
      add(c[a], c[b], distance);
      add(w[a], c[b], adjacent);
      add(c[a], w[b], adjacent);
      add(c[a], c[a + 1], c[b]);
      add(c[a - 1], c[a], c[b]);
      add(c[a], c[b], c[b + 1]);
      add(c[a], c[b - 1], c[b]);
      add(w[a + 1], w[b + 1], 0);
      add(w[a + 1], w[b - 1], 0);
      add(w[a - 1], w[b + 1], adjacent);
      add(w[a], w[a + 1], adjacent);
      add(w[a - 1], w[a], adjacent);
      add(w[b], w[b + 1], adjacent);
      add(w[b - 1], w[b], adjacent);
      for (int between = a + 1; between < b; between++) {
        template = FIXED;
        add(w[between], between == a + 1 ? 1 : 0, between == b - 1 ? 1 : 0);
      }
    }

    private void add(int first, int second, int third) {
      long odd = 0x9E3779B97F4A7C15L;
      long hash = (((++template * odd + first) * odd + second) * odd + third) * odd;
      slots[size++] = (int) (hash >>> 40) & mask;
    }
  }
}
