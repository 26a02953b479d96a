package org.taiyaku.smt.score;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.ModelFile;

/**
 * The features of one search's log-linear score. Its arrays of weights and values are in this
 * order.
 */
public final class FeatureSet {
  /**
   * One feature.
   *
   * @param name what a saved model calls it
   * @param defaultWeight a weight that works without tuning, and that tuning starts from
   * @param floor the least weight that tuning may choose
   * @param noisyChannel its weight in the untuned score that the search's paper gives
   */
  public record Entry(String name, double defaultWeight, double floor, double noisyChannel) {}

  private final List<Entry> entries;

  /** The first feature is the unit, whose weight tuning leaves alone. */
  public FeatureSet(List<Entry> entries) {
    this.entries = List.copyOf(entries);
  }

  /** The features, in order. */
  public List<Entry> entries() {
    return entries;
  }

  /** Each {@link Entry#defaultWeight}, in a new array. */
  public double[] defaultWeights() {
    return entries.stream().mapToDouble(Entry::defaultWeight).toArray();
  }

  /** Each {@link Entry#floor}, in a new array. */
  public double[] floors() {
    return entries.stream().mapToDouble(Entry::floor).toArray();
  }

  /** Each {@link Entry#noisyChannel}, in a new array. */
  public double[] noisyChannel() {
    return entries.stream().mapToDouble(Entry::noisyChannel).toArray();
  }

  /** Some weights by their features' names. */
  public Map<String, Double> named(double[] weights) {
    var named = new LinkedHashMap<String, Double>();
    entries.forEach(entry -> named.put(entry.name, weights[named.size()]));
    return Collections.unmodifiableMap(named);
  }

  /** Writes some weights with their names. */
  public void write(ModelFile.Output out, double[] weights) {
    out.writeStrings(names());
    out.writeDoubles(weights);
  }

  /** Reads what {@link #write} wrote. A feature that the model predates gets its default weight. */
  public double[] read(ModelFile.Input in) {
    List<String> stored = in.readStrings();
    double[] values = in.readDoubles();
    in.require(stored.size() == values.length, "names and values differ in number");
    double[] weights = defaultWeights();
    for (int k = 0; k < values.length; k++) {
      int index = names().indexOf(stored.get(k));
      in.require(index >= 0, "an unknown feature");
      in.require(Math.abs(values[k]) <= 1000, "an impossible value");
      weights[index] = values[k];
    }
    return weights;
  }

  private List<String> names() {
    return entries.stream().map(Entry::name).toList();
  }
}
