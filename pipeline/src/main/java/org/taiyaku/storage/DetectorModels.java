package org.taiyaku.storage;

import java.util.List;
import org.taiyaku.check.CorpusNorms;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;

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
        .with(Part.NORMS, CorpusNorms.learn(training, Language.UNKNOWN, Language.UNKNOWN, workers));
  }

  static CorpusNorms readNorms(ModelFile.Input in, Model model) {
    if (in.hasMore()) {
      return CorpusNorms.read(in);
    }
    return model.has(Part.MEMORY)
        ? CorpusNorms.learn(
            model.get(Part.MEMORY).pairs(), Language.UNKNOWN, Language.UNKNOWN, Workers.CALLER)
        : CorpusNorms.NONE;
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
