package org.taiyaku.smt;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.decode.PhraseFeature;
import org.taiyaku.smt.phrase.Predictors;

/**
 * What only the phrase engine of a {@link StatisticalModel} needs: its weights, and what it has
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
    var named = new LinkedHashMap<String, Double>();
    PhraseFeature.names().forEach(name -> named.put(name, weights[named.size()]));
    return Collections.unmodifiableMap(named);
  }

  /** Writes the model. */
  public void write(ModelFile.Output out) {
    out.writeInt(LAYOUT);
    out.writeStrings(PhraseFeature.names());
    out.writeDoubles(weights);
    models.write(out);
  }

  /** Reads what {@link #write} wrote. A feature that the model predates gets no weight. */
  public static PhraseModel read(ModelFile.Input in) {
    in.require(in.readInt() == LAYOUT, "an unknown layout");
    List<String> names = in.readStrings();
    double[] values = in.readDoubles();
    in.require(names.size() == values.length, "names and values differ in number");
    List<String> known = PhraseFeature.names();
    var weights = new double[known.size()];
    for (int i = 0; i < values.length; i++) {
      in.require(known.contains(names.get(i)), "an unknown feature");
      in.require(Math.abs(values[i]) <= 1000, "an impossible value");
      weights[known.indexOf(names.get(i))] = values[i];
    }
    return new PhraseModel(Predictors.read(in), weights);
  }
}
