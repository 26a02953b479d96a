package org.taiyaku.pretrained.encoder;

import com.google.gson.JsonObject;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.taiyaku.pretrained.folder.JsonSettings;

/** A logistic regression over named features: {@code σ(bias + Σ weight × feature)}. */
public record Coefficients<F extends Enum<F>>(double bias, Map<F, Double> weights) {
  /** Reads what {@link #toJson} wrote. A feature that is not named has no weight. */
  static <F extends Enum<F>> Coefficients<F> read(JsonSettings json, Class<F> features) {
    var weights = new EnumMap<F, Double>(features);
    for (F feature : features.getEnumConstants()) {
      if (json.has(nameOf(feature))) {
        weights.put(feature, json.number(nameOf(feature), 0));
      }
    }
    if (json.keys().size() != weights.size() + 1) {
      throw json.damaged("the coefficients " + json.keys() + " are not a bias and known features");
    }
    return new Coefficients<>(json.number("bias", 0), Collections.unmodifiableMap(weights));
  }

  /** The probability, given the value of each feature. */
  public double probability(ToDoubleFunction<F> value) {
    double logOdds = bias;
    for (Map.Entry<F, Double> weight : weights.entrySet()) {
      logOdds += weight.getValue() * value.applyAsDouble(weight.getKey());
    }
    return 1 / (1 + Math.exp(-logOdds));
  }

  JsonObject toJson() {
    var json = new JsonObject();
    json.addProperty("bias", EncoderCalibration.rounded(bias));
    weights.forEach(
        (feature, weight) -> json.addProperty(nameOf(feature), EncoderCalibration.rounded(weight)));
    return json;
  }

  static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
