package org.taiyaku;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.nmt.NeuralModel;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.translating.Settings;

/** How to translate. Immutable: each {@code with} method returns a changed copy. */
public final class TranslateOptions {
  /**
   * The model's best engine, and an exact match as stored. The neural engine reranks by both
   * omission scores, and has its statistical fallback.
   */
  public static final TranslateOptions DEFAULT = new TranslateOptions();

  private @Nullable Engine engine;
  private Reranker.@Nullable Mode reranking;
  private @Nullable Boolean fallback;
  private @Nullable Integer beam;
  private int nBest = 1;
  private StatisticalModel.Weights weights = StatisticalModel.Weights.TUNED;
  private boolean shortlist;
  private Glossary glossary = Glossary.EMPTY;
  private MessageSyntax syntax = MessageSyntax.ANY;
  private double minConfidence;

  private TranslateOptions() {}

  private TranslateOptions copy() {
    var copy = new TranslateOptions();
    copy.engine = engine;
    copy.reranking = reranking;
    copy.fallback = fallback;
    copy.beam = beam;
    copy.nBest = nBest;
    copy.weights = weights;
    copy.shortlist = shortlist;
    copy.glossary = glossary;
    copy.syntax = syntax;
    copy.minConfidence = minConfidence;
    return copy;
  }

  /** The engine, if one was chosen. */
  public Optional<Engine> engine() {
    return Optional.ofNullable(engine);
  }

  /** The omission scores that rerank. */
  public Reranker.Mode reranking() {
    return reranking == null ? Reranker.Mode.BOTH : reranking;
  }

  /** Whether the fallback was asked for by name, or declined; empty if neither. */
  public Optional<Boolean> fallback() {
    return Optional.ofNullable(fallback);
  }

  /**
   * Whether the fallback may stand in. Whoever chooses the engine or its scores wants to see what
   * they give.
   */
  public boolean usesFallback() {
    return fallback().orElse(engine == null && reranking == null && !shortlist);
  }

  /** The width of the search, if one was chosen. */
  public Optional<Integer> beam() {
    return Optional.ofNullable(beam);
  }

  /** How many translations of each text are wanted. */
  public int nBest() {
    return nBest;
  }

  /** The statistical engines' score. */
  public StatisticalModel.Weights weights() {
    return weights;
  }

  /** Whether the neural engine searches only likely words. */
  public boolean shortlist() {
    return shortlist;
  }

  /** The terms to use and to avoid. */
  public Glossary glossary() {
    return glossary;
  }

  /** How texts write their variables. */
  public MessageSyntax syntax() {
    return syntax;
  }

  /** The confidence below which a translation is withheld. */
  public double minConfidence() {
    return minConfidence;
  }

  Settings settings() {
    return new Settings(
        beam(),
        nBest,
        reranking(),
        shortlist,
        usesFallback(),
        engine == null,
        weights,
        glossary,
        syntax);
  }

  /** Uses this engine. The neural one, asked for by name, does not look for an exact match. */
  public TranslateOptions withEngine(Engine engine) {
    TranslateOptions copy = copy();
    copy.engine = Objects.requireNonNull(engine, "engine");
    return copy;
  }

  /** Chooses the omission scores that rerank the neural engine's translations. */
  public TranslateOptions withReranking(Reranker.Mode reranking) {
    TranslateOptions copy = copy();
    copy.reranking = Objects.requireNonNull(reranking, "reranking");
    return copy;
  }

  /**
   * Says whether a neural translation that probably leaves something out gives way to a statistical
   * one. By default it does, unless the engine, the reranking or the shortlist is set.
   */
  public TranslateOptions withFallback(boolean fallback) {
    TranslateOptions copy = copy();
    copy.fallback = fallback;
    return copy;
  }

  /**
   * Sets the width of the search for the neural, phrase, hiero and beam engines, from 1 to 1,000.
   */
  public TranslateOptions withBeam(int beam) {
    TranslateOptions copy = copy();
    copy.beam = width(beam, "the beam");
    return copy;
  }

  /** Asks for up to this many translations of each text, from 1 to 1,000. */
  public TranslateOptions withNBest(int nBest) {
    TranslateOptions copy = copy();
    copy.nBest = width(nBest, "the n-best size");
    return copy;
  }

  /** Chooses the statistical engines' score. */
  public TranslateOptions withWeights(StatisticalModel.Weights weights) {
    TranslateOptions copy = copy();
    copy.weights = Objects.requireNonNull(weights, "weights");
    return copy;
  }

  /**
   * Has the neural engine search only common words and the source's likely translations: faster.
   */
  public TranslateOptions withShortlist(boolean shortlist) {
    TranslateOptions copy = copy();
    copy.shortlist = shortlist;
    return copy;
  }

  /**
   * Has translations use a glossary's terms. A stored translation that breaks it is not returned.
   */
  public TranslateOptions withGlossary(Glossary glossary) {
    TranslateOptions copy = copy();
    copy.glossary = Objects.requireNonNull(glossary, "glossary");
    return copy;
  }

  /** Says how texts write their variables, where a segment does not; or adds patterns for more. */
  public TranslateOptions withSyntax(MessageSyntax syntax) {
    TranslateOptions copy = copy();
    copy.syntax = Objects.requireNonNull(syntax, "syntax");
    return copy;
  }

  /** Leaves a translation empty if its confidence is below this, from 0 to 1. */
  public TranslateOptions withMinConfidence(double minConfidence) {
    if (!(minConfidence >= 0 && minConfidence <= 1)) {
      throw new IllegalArgumentException("the least confidence must be from 0 to 1");
    }
    TranslateOptions copy = copy();
    copy.minConfidence = minConfidence;
    return copy;
  }

  private static int width(int value, String name) {
    if (value < 1 || value > NeuralModel.MAX_BEAM) {
      throw new IllegalArgumentException(name + " must be from 1 to " + NeuralModel.MAX_BEAM);
    }
    return value;
  }

  private Map<String, Object> values() {
    var values = new LinkedHashMap<String, Object>();
    values.put("engine", engine());
    values.put("reranking", reranking());
    values.put("usesFallback", usesFallback());
    values.put("fallback", fallback());
    values.put("beam", beam());
    values.put("nBest", nBest());
    values.put("weights", weights());
    values.put("shortlist", shortlist());
    values.put("glossary", glossary);
    values.put("syntax", syntax);
    values.put("minConfidence", minConfidence);
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TranslateOptions that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "TranslateOptions" + values();
  }
}
