package org.taiyaku.storage;

import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.StatisticalModel;

/**
 * When a statistical engine stands in for the network.
 *
 * @param engine the statistical engine
 * @param threshold the {@code Σ_j BT-P_j} above which a neural translation is in doubt
 */
public record FallbackRule(StatisticalModel.Engine engine, double threshold) {
  static FallbackRule read(ModelFile.Input in) {
    var rule = new FallbackRule(StatisticalModel.Engine.valueOf(in.readString()), in.readDouble());
    in.require(rule.threshold >= 0, "an impossible fallback");
    return rule;
  }

  void write(ModelFile.Output out) {
    out.writeString(engine.name());
    out.writeDouble(threshold);
  }
}
