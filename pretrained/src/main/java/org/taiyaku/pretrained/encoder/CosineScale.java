package org.taiyaku.pretrained.encoder;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.taiyaku.core.tensor.Kernels;

/**
 * Turns the cosine of two words into their <em>closeness</em>, which means the same for every
 * model: 0 for words taken at random, and 1 for a word and its best match in a translation.
 *
 * @param unrelated the mean cosine of a word and any word of the translation
 * @param related the mean cosine of a word and the closest of them
 */
public record CosineScale(double unrelated, double related) {
  private static final double MIN_RANGE = 1e-3;

  /** Measures the two means on texts and their translations. */
  public static CosineScale measure(List<EncodedText> sources, List<EncodedText> targets) {
    var all = new DoubleSummaryStatistics();
    var best = new DoubleSummaryStatistics();
    for (int pair = 0; pair < sources.size(); pair++) {
      for (double[] row : new CosineScale(0, 1).closeness(sources.get(pair), targets.get(pair))) {
        DoubleSummaryStatistics cosines = Arrays.stream(row).summaryStatistics();
        all.accept(cosines.getAverage());
        best.accept(cosines.getMax());
      }
    }
    return new CosineScale(all.getAverage(), best.getAverage());
  }

  /** The closeness of each source word j to each target word i, as {@code [j][i]}. */
  public double[][] closeness(EncodedText source, EncodedText target) {
    float[][] cosines = Kernels.best().packTransposed(target.words()).times(source.words());
    double range = Math.max(MIN_RANGE, related - unrelated);
    var closeness = new double[cosines.length][target.words().length];
    for (int j = 0; j < cosines.length; j++) {
      for (int i = 0; i < cosines[j].length; i++) {
        closeness[j][i] = (cosines[j][i] - unrelated) / range;
      }
    }
    return closeness;
  }
}
