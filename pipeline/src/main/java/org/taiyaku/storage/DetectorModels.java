package org.taiyaku.storage;

import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;

/** The parts of a model that the omission detector reads. */
public final class DetectorModels {
  private DetectorModels() {}

  /** Whatever the model holds of what a score reads. Nothing else is loaded. */
  public static Models of(Model model, Score score) {
    Models models = Models.NONE;
    if (model.has(Part.FORWARD)) {
      models = models.withReranker(model.get(Part.RERANKERS).both());
      models = score.usesForward() ? models.withForward(model.get(Part.FORWARD)) : models;
      models = score.usesBackward() ? models.withBackward(model.get(Part.BACKWARD)) : models;
    }
    return score.usesAligner()
        ? models.withLexical(model.get(Part.ALIGNER).lexicalScorer())
        : models;
  }
}
