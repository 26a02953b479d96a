package org.taiyaku.nmt;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.taiyaku.nmt.coverage.Coverage;
import org.taiyaku.nmt.network.Shape;

/** How to train the neural model. Immutable: each {@code with} method returns a changed copy. */
public final class NeuralOptions {
  /** Layers of 256, with the epochs, batch size and word threshold fitted to the corpus's size. */
  public static final NeuralOptions DEFAULT = new NeuralOptions();

  /** The sizes of Goto and Tanaka (2017): embedding 620, LSTMs 1,000, readout 500. */
  public static final NeuralOptions PAPER = DEFAULT.withSizes(620, 1000, 500);

  static final int BY_CORPUS = 0;

  int embedding = 256;
  int hidden = 256;
  int readout = 256;
  Coverage coverage = Coverage.NONE;
  int vocabulary = 30_000;
  int minCount = BY_CORPUS;
  int epochs = BY_CORPUS;
  int batchSize = BY_CORPUS;
  double dropout = 0.25;
  double learningRate = 2e-3;
  long seed = 1;
  @Nullable Path checkpoints;
  boolean resume;

  private NeuralOptions() {}

  private NeuralOptions copy() {
    var copy = new NeuralOptions();
    copy.embedding = embedding;
    copy.hidden = hidden;
    copy.readout = readout;
    copy.coverage = coverage;
    copy.vocabulary = vocabulary;
    copy.minCount = minCount;
    copy.epochs = epochs;
    copy.batchSize = batchSize;
    copy.dropout = dropout;
    copy.learningRate = learningRate;
    copy.seed = seed;
    copy.checkpoints = checkpoints;
    copy.resume = resume;
    return copy;
  }

  private NeuralOptions copyIf(boolean valid, String rule) {
    if (!valid) {
      throw new IllegalArgumentException(rule);
    }
    return copy();
  }

  /** Sets the layer sizes. Equal embedding and readout sizes let the two share one table. */
  public NeuralOptions withSizes(int embedding, int hidden, int readout) {
    var shape = new Shape(1, 1, embedding, hidden, readout);
    NeuralOptions copy = copy();
    copy.embedding = shape.embedding();
    copy.hidden = shape.hidden();
    copy.readout = shape.readout();
    return copy;
  }

  /** Gives the forward network's attention a coverage model. The backward one never has one. */
  public NeuralOptions withCoverage(Coverage coverage) {
    NeuralOptions copy = copy();
    copy.coverage = coverage;
    return copy;
  }

  /** Sets the most words and subwords that each language may have. */
  public NeuralOptions withVocabulary(int size) {
    NeuralOptions copy = copyIf(size >= 100, "the vocabulary must be at least 100");
    copy.vocabulary = size;
    return copy;
  }

  /** Sets how often a word must occur to be kept whole rather than cut into subwords. */
  public NeuralOptions withMinCount(int count) {
    NeuralOptions copy = copyIf(count >= 1, "the minimum count must be at least 1");
    copy.minCount = count;
    return copy;
  }

  /** Sets the most passes over the corpus. The learning rate falls to zero over them. */
  public NeuralOptions withEpochs(int epochs) {
    NeuralOptions copy = copyIf(epochs >= 1, "epochs must be at least 1");
    copy.epochs = epochs;
    return copy;
  }

  /** Sets the most pairs in a mini-batch. */
  public NeuralOptions withBatchSize(int pairs) {
    NeuralOptions copy = copyIf(pairs >= 1, "the batch size must be at least 1");
    copy.batchSize = pairs;
    return copy;
  }

  /** Sets the share of units that training drops at random. */
  public NeuralOptions withDropout(double rate) {
    NeuralOptions copy = copyIf(rate >= 0 && rate < 1, "dropout must be at least 0 and below 1");
    copy.dropout = rate;
    return copy;
  }

  /** Sets Adam's highest learning rate. */
  public NeuralOptions withLearningRate(double rate) {
    NeuralOptions copy =
        copyIf(rate > 0 && rate <= 1, "the learning rate must be above 0 and at most 1");
    copy.learningRate = rate;
    return copy;
  }

  /** Sets the seed of the first weights, the shuffling and the dropout. */
  public NeuralOptions withSeed(long seed) {
    NeuralOptions copy = copy();
    copy.seed = seed;
    return copy;
  }

  /**
   * Saves the state of training in a directory after each epoch. With {@code resume}, training goes
   * on from the state found there, and ends with the model that an unbroken run would give.
   */
  public NeuralOptions withCheckpoints(Path directory, boolean resume) {
    NeuralOptions copy = copy();
    copy.checkpoints = directory;
    copy.resume = resume;
    return copy;
  }

  /** The size of a word's embedding. */
  public int embedding() {
    return embedding;
  }

  /** The units of each LSTM. */
  public int hidden() {
    return hidden;
  }

  /** The size of the readout layer. */
  public int readout() {
    return readout;
  }

  /** The forward network's coverage model. */
  public Coverage coverage() {
    return coverage;
  }

  /** The most words and subwords of each language. */
  public int vocabulary() {
    return vocabulary;
  }

  /** How often a word must occur to be kept whole; 0 to fit it to the corpus. */
  public int minCount() {
    return minCount;
  }

  /** The most passes over the corpus; 0 to fit them to it. */
  public int epochs() {
    return epochs;
  }

  /** The most pairs in a mini-batch; 0 to fit it to the corpus. */
  public int batchSize() {
    return batchSize;
  }

  /** The share of units that training drops. */
  public double dropout() {
    return dropout;
  }

  /** Adam's highest learning rate. */
  public double learningRate() {
    return learningRate;
  }

  /** The seed. */
  public long seed() {
    return seed;
  }

  private Map<String, @Nullable Object> values() {
    var values = new LinkedHashMap<String, @Nullable Object>();
    values.put("embedding", embedding);
    values.put("hidden", hidden);
    values.put("readout", readout);
    values.put("coverage", coverage);
    values.put("vocabulary", vocabulary);
    values.put("minCount", minCount);
    values.put("epochs", epochs);
    values.put("batchSize", batchSize);
    values.put("dropout", dropout);
    values.put("learningRate", learningRate);
    values.put("seed", seed);
    values.put("checkpoints", checkpoints);
    values.put("resume", resume);
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NeuralOptions that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "NeuralOptions" + values();
  }
}
