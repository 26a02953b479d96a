package org.taiyaku.smt;

import java.util.Map;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.search.phrase.PhraseFeature;

/**
 * What only the phrase and hiero engines of a {@link StatisticalModel} need: weights, and what was
 * learned beyond the memory's phrases. It is stored apart, so that other engines need not load it.
 * Adding pairs does not change it. Instances are immutable and thread-safe.
 */
public final class PhraseModel {
  private static final int LAYOUT = 1;

  final Predictors models;
  final double[] weights;

  PhraseModel(Predictors models, double[] weights) {
    this.models = models;
    this.weights = weights;
  }

  /** The weight of each feature, by name. */
  public Map<String, Double> weights() {
    return PhraseFeature.ALL.named(weights);
  }

  /** Writes the model. */
  public void write(ModelFile.Output out) {
    out.writeInt(LAYOUT);
    PhraseFeature.ALL.write(out, weights);
    models.write(out);
  }

  /** Reads what {@link #write} wrote. A feature that the model predates gets its default weight. */
  public static PhraseModel read(ModelFile.Input in) {
    in.require(in.readInt() == LAYOUT, "an unknown layout");
    double[] weights = PhraseFeature.ALL.read(in);
    return new PhraseModel(Predictors.read(in), weights);
  }
}
