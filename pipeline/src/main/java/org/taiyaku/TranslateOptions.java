package org.taiyaku;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.taiyaku.nmt.NeuralModel;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.StatisticalModel;

/** How to translate. Immutable: each {@code with} method returns a changed copy. */
public final class TranslateOptions {
  /** The model's best engine, an exact match as stored, and reranking by both omission scores. */
  public static final TranslateOptions DEFAULT =
      new TranslateOptions(
          null, Reranker.Mode.BOTH, null, 1, StatisticalModel.Weights.TUNED, false);

  private final @Nullable Engine engine;
  final Reranker.Mode reranking;
  final @Nullable Integer beam;
  final int nBest;
  final StatisticalModel.Weights weights;
  final boolean shortlist;

  private TranslateOptions(
      @Nullable Engine engine,
      Reranker.Mode reranking,
      @Nullable Integer beam,
      int nBest,
      StatisticalModel.Weights weights,
      boolean shortlist) {
    this.shortlist = shortlist;
    this.engine = engine;
    this.reranking = reranking;
    this.beam = beam;
    this.nBest = nBest;
    this.weights = weights;
  }

  Optional<Engine> engine() {
    return Optional.ofNullable(engine);
  }

  /** Uses this engine. The neural one, asked for by name, does not look for an exact match. */
  public TranslateOptions withEngine(Engine engine) {
    return new TranslateOptions(engine, reranking, beam, nBest, weights, shortlist);
  }

  /** Chooses the omission scores that rerank the neural engine's translations. */
  public TranslateOptions withReranking(Reranker.Mode reranking) {
    return new TranslateOptions(engine, reranking, beam, nBest, weights, shortlist);
  }

  /** Sets the width of the search for the neural and beam engines, from 1 to 1,000. */
  public TranslateOptions withBeam(int beam) {
    return new TranslateOptions(
        engine, reranking, width(beam, "the beam"), nBest, weights, shortlist);
  }

  /** Asks for up to this many translations of each text, from 1 to 1,000. */
  public TranslateOptions withNBest(int nBest) {
    return new TranslateOptions(
        engine, reranking, beam, width(nBest, "the n-best size"), weights, shortlist);
  }

  /** Chooses the statistical engines' score. */
  public TranslateOptions withWeights(StatisticalModel.Weights weights) {
    return new TranslateOptions(engine, reranking, beam, nBest, weights, shortlist);
  }

  /**
   * Has the neural engine search only common words and the source's likely translations: faster.
   */
  public TranslateOptions withShortlist(boolean shortlist) {
    return new TranslateOptions(engine, reranking, beam, nBest, weights, shortlist);
  }

  private static int width(int value, String name) {
    if (value < 1 || value > NeuralModel.MAX_BEAM) {
      throw new IllegalArgumentException(name + " must be from 1 to " + NeuralModel.MAX_BEAM);
    }
    return value;
  }
}
