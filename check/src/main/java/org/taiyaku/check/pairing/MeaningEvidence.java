package org.taiyaku.check.pairing;

import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;

/**
 * The two sides of a translation point the same way in an encoder's space. A side's vector is the
 * sum of its sentences', the longer counting for more, so only single sentences are encoded.
 */
public final class MeaningEvidence implements GroupEvidence {
  // Nats for each sentence, from the cosine of unrelated sentences to that of identical ones.
  private static final double WEIGHT = 7;
  // Where on that way the evidence is even. Both were chosen with LaBSE, on Bleualign's development
  // document.
  private static final double EVEN = 0.3;

  private final float[][] source;
  private final float[][] target;
  // [first sentence][sentences − 1]: the length of their sum.
  private final double[][] sourceNorms;
  private final double[][] targetNorms;
  private final RecentPairs products;
  private final double unrelated;

  /** Takes each sentence's unit vector. */
  public MeaningEvidence(
      List<Sentence> sources,
      float[][] sourceVectors,
      List<Sentence> targets,
      float[][] targetVectors) {
    source = weighted(sources, sourceVectors);
    target = weighted(targets, targetVectors);
    sourceNorms = norms(source);
    targetNorms = norms(target);
    products =
        new RecentPairs(
            target.length, (j, i) -> Double.doubleToLongBits(dot(source[j], target[i])));
    // The mean cosine of all pairs, less the share that the translations among them have in it.
    double mean =
        dot(sum(sourceVectors, 0, source.length), sum(targetVectors, 0, target.length))
            / source.length
            / target.length;
    double translated = 1.0 / (1 + Math.max(source.length, target.length));
    unrelated = Math.min(0.99, Math.max(0, (mean - translated) / (1 - translated)));
  }

  private static float[][] weighted(List<Sentence> sentences, float[][] vectors) {
    var weighted = new float[vectors.length][];
    for (int s = 0; s < vectors.length; s++) {
      float weight = (float) Math.sqrt(1 + sentences.get(s).text().length());
      weighted[s] = vectors[s].clone();
      for (int d = 0; d < weighted[s].length; d++) {
        weighted[s][d] *= weight;
      }
    }
    return weighted;
  }

  private static double[][] norms(float[][] vectors) {
    return IntStream.range(0, vectors.length)
        .mapToObj(
            start ->
                IntStream.rangeClosed(
                        start + 1, Math.min(vectors.length, start + GroupSearch.MAX_SIDE))
                    .mapToObj(end -> sum(vectors, start, end))
                    .mapToDouble(sum -> Math.sqrt(dot(sum, sum)) + Float.MIN_NORMAL)
                    .toArray())
        .toArray(double[][]::new);
  }

  private static float[] sum(float[][] vectors, int start, int end) {
    var sum = new float[vectors[start].length];
    for (int s = start; s < end; s++) {
      for (int d = 0; d < sum.length; d++) {
        sum[d] += vectors[s][d];
      }
    }
    return sum;
  }

  private static double dot(float[] a, float[] b) {
    double sum = 0;
    for (int d = 0; d < a.length; d++) {
      sum += a[d] * b[d];
    }
    return sum;
  }

  @Override
  public double logRatio(Group group) {
    double product = 0;
    for (int j = group.sourceStart(); j < group.sourceEnd(); j++) {
      for (int i = group.targetStart(); i < group.targetEnd(); i++) {
        product += Double.longBitsToDouble(products.get(j, i));
      }
    }
    double cosine =
        product
            / sourceNorms[group.sourceStart()][group.sources() - 1]
            / targetNorms[group.targetStart()][group.targets() - 1];
    // What all sentences share adds up in a sum, so even unrelated sums come closer as they grow.
    double chance = unrelated * Math.sqrt(growth(group.sources()) * growth(group.targets()));
    double likeness = (cosine - chance) / (1 - chance);
    return WEIGHT * (group.sources() + group.targets()) * (likeness - EVEN);
  }

  /** n² over the squared length of a sum of n unrelated unit vectors. */
  private double growth(int n) {
    return n / (1 + (n - 1) * unrelated);
  }
}
