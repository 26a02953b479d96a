package org.taiyaku.storage;

import java.util.List;
import org.taiyaku.check.CorpusNorms;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.rerank.Reranker;

/** The parts of a model that the omission detector reads. */
public final class DetectorModels {
  private DetectorModels() {}

  /**
   * The model with what checking needs: a detector, and the corpus's norms.
   *
   * @param development pairs that no part of the model has seen
   */
  public static Model fit(
      Model model,
      List<SentencePair> training,
      List<SentencePair> development,
      long seed,
      Workers workers) {
    return model
        .with(
            Part.DETECTOR,
            OmissionDetector.fit(of(model, Score.BEST), training, development, seed, workers))
        .with(Part.NORMS, norms(model, training, workers));
  }

  private static CorpusNorms norms(Model model, List<SentencePair> pairs, Workers workers) {
    LanguagePair languages = LanguagePair.of(model);
    return CorpusNorms.learn(pairs, languages.source(), languages.target(), workers);
  }

  static CorpusNorms readNorms(ModelFile.Input in, Model model) {
    if (in.hasMore()) {
      return CorpusNorms.read(in);
    }
    return model.has(Part.MEMORY)
        ? norms(model, model.get(Part.MEMORY).pairs(), Workers.CALLER)
        : CorpusNorms.NONE;
  }

  /** The networks that were handed to the model, to which its detector was not fitted. */
  public static Models given(Model model) {
    return new Models(
        model.has(Part.GIVEN_FORWARD) ? model.get(Part.GIVEN_FORWARD) : null,
        model.has(Part.GIVEN_BACKWARD) ? model.get(Part.GIVEN_BACKWARD) : null,
        new Networks(model).reranker(Reranker.Mode.BOTH),
        null,
        Tokenizers.of(model).target());
  }

  /** Whatever the model holds of what a score reads. Nothing else is loaded. */
  public static Models of(Model model, Score score) {
    Models models = Models.NONE;
    if (model.has(Part.FORWARD)) {
      models =
          models
              .withReranker(model.get(Part.RERANKERS).both())
              .withTarget(Tokenizers.of(model).target());
      models = score.usesForward() ? models.withForward(model.get(Part.FORWARD)) : models;
      models = score.usesBackward() ? models.withBackward(model.get(Part.BACKWARD)) : models;
    }
    return score.usesAligner()
        ? models.withLexical(model.get(Part.ALIGNER).lexicalScorer())
        : models;
  }
}
