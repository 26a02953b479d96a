package org.taiyaku;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.training.TrainingPlan;

/** How to train a model. Immutable: each {@code with} method returns a changed copy. */
public final class TrainOptions {
  /** Both engines, on raw text, tuned on a part of the corpus that is set aside. */
  public static final TrainOptions DEFAULT =
      new TrainOptions(Engines.ALL, null, false, NeuralOptions.DEFAULT, 1, null);

  /** The engines to train. Every model can also align and check. */
  public enum Engines {
    /** Both. */
    ALL,
    /** The attentional LSTM, in both directions. */
    NEURAL,
    /** The translation memory and the decoders that repair its examples. */
    STATISTICAL
  }

  private final Engines engines;
  private final @Nullable Corpus development;
  private final boolean tokenized;
  private final NeuralOptions neural;
  private final long seed;
  private final TrainingPlan.@Nullable NamedBase base;

  private TrainOptions(
      Engines engines,
      @Nullable Corpus development,
      boolean tokenized,
      NeuralOptions neural,
      long seed,
      TrainingPlan.@Nullable NamedBase base) {
    this.base = base;
    this.engines = engines;
    this.development = development;
    this.tokenized = tokenized;
    this.neural = neural;
    this.seed = seed;
  }

  /** Chooses the engines. */
  public TrainOptions withEngines(Engines engines) {
    Objects.requireNonNull(engines, "engines");
    return new TrainOptions(engines, development, tokenized, neural, seed, base);
  }

  /** Tunes on these pairs, and sets none of the corpus aside. */
  public TrainOptions withDevelopment(Corpus development) {
    Objects.requireNonNull(development, "development");
    return new TrainOptions(engines, development, tokenized, neural, seed, base);
  }

  /** Says whether the corpora are tokens between spaces, to be kept exactly as they are. */
  public TrainOptions withTokenized(boolean tokenized) {
    return new TrainOptions(engines, development, tokenized, neural, seed, base);
  }

  /**
   * Sets the network's sizes, its schedule and its checkpoints. Its seed is {@link #withSeed}'s.
   */
  public TrainOptions withNeural(NeuralOptions neural) {
    Objects.requireNonNull(neural, "neural");
    return new TrainOptions(engines, development, tokenized, neural, seed, base);
  }

  /** Sets the seed of everything in training that is random. */
  public TrainOptions withSeed(long seed) {
    return new TrainOptions(engines, development, tokenized, neural, seed, base);
  }

  /**
   * Trains the statistical engines over the pretrained translator in a folder, and no network. The
   * model records {@code name}, by which {@link Taiyaku#baseName} tells its user what to load.
   */
  public TrainOptions withBase(String name, Path folder) {
    var named =
        new TrainingPlan.NamedBase(
            Objects.requireNonNull(name, "name"), Objects.requireNonNull(folder, "folder"));
    return new TrainOptions(engines, development, tokenized, neural, seed, named);
  }

  /** The folder of the pretrained translator to train over, if there is one. */
  public Optional<Path> base() {
    return Optional.ofNullable(base).map(TrainingPlan.NamedBase::folder);
  }

  /** The engines to train. */
  public Engines engines() {
    return engines;
  }

  /** The pairs to tune on, if they were given. */
  public Optional<Corpus> development() {
    return Optional.ofNullable(development);
  }

  /** Whether the corpora are tokens between spaces. */
  public boolean tokenized() {
    return tokenized;
  }

  /** The network's sizes and schedule. */
  public NeuralOptions neural() {
    return neural;
  }

  /** The seed of everything random. */
  public long seed() {
    return seed;
  }

  TrainingPlan plan() {
    return new TrainingPlan(
        base == null && engines != Engines.STATISTICAL,
        base != null || engines != Engines.NEURAL,
        development(),
        tokenized,
        neural,
        seed,
        Optional.ofNullable(base));
  }

  private Map<String, Object> values() {
    var values = new LinkedHashMap<String, Object>();
    values.put("engines", engines());
    values.put("development", development());
    values.put("tokenized", tokenized());
    values.put("neural", neural());
    values.put("seed", seed());
    values.put("base", Optional.ofNullable(base));
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TrainOptions that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "TrainOptions" + values();
  }
}
