package org.taiyaku.rerank.detect;

/**
 * Finds where words may have been cut from a translation. Across a cut the next word v has nothing
 * to do with the last word u, so the evidence for one is {@code log P(v) / P(v | u)}.
 */
final class Seams {
  private Seams() {}

  /** The evidence for a cut before each word, and after the last. */
  static float[] of(Token[] target, Counts counts) {
    float total = counts.ngram(Counts.ALL) + 1;
    var seams = new float[target.length + 1];
    for (int i = 0; i < seams.length; i++) {
      Token u = Pair.at(target, i - 1);
      Token v = Pair.at(target, i);
      float byEndings = ratio(counts, u.ending(), v.ending(), total, 1);
      seams[i] = -Features.log(ratio(counts, u.word(), v.word(), total, byEndings));
    }
    return seams;
  }

  /** P(v | u) / P(v), with Witten-Bell smoothing toward a coarser estimate of the same ratio. */
  private static float ratio(Counts counts, long u, long v, float total, float coarser) {
    float unigram = (counts.ngram(v) + 0.5f) / total;
    float strength = 2 * counts.followers(u) + 2;
    return (counts.ngram(Token.join(u, v)) / unigram + strength * coarser)
        / (counts.ngram(u) + strength);
  }
}
