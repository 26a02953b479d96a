package org.taiyaku.smt.align.agreement;

import java.util.Arrays;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.LexicalTable;

/** One pair's candidate links, and what each added to the lexicon in the last iteration. */
final class LinkCounts {
  /** A smaller count is left out of the lexicon. */
  static final float LEAST = 0.01f;

  /** A candidate whose two posteriors sum to less is not looked at again. */
  private static final float DEAD_IN_MODEL_1 = 0.03f;

  private static final float DEAD_IN_HMM = 0.003f;

  final short[] source;
  final short[] target;
  final float[] counts;

  private LinkCounts(short[] source, short[] target, float[] counts) {
    this.source = source;
    this.target = target;
    this.counts = counts;
  }

  /** For Model 1, whose posteriors are so flat that their product would leave almost nothing. */
  static LinkCounts geometricMean(Candidates links, float[] forward, float[] reverse) {
    LinkCounts kept = product(links, forward, reverse, DEAD_IN_MODEL_1);
    for (int c = 0; c < kept.counts.length; c++) {
      kept.counts[c] = (float) Math.sqrt(kept.counts[c]);
    }
    return kept;
  }

  /** The chance that both directions make each link. */
  static LinkCounts product(Candidates links, float[] forward, float[] reverse) {
    return product(links, forward, reverse, DEAD_IN_HMM);
  }

  private static LinkCounts product(
      Candidates links, float[] forward, float[] reverse, float dead) {
    var source = new short[forward.length];
    var target = new short[forward.length];
    var counts = new float[forward.length];
    int kept = 0;
    for (int c = 0; c < counts.length; c++) {
      source[kept] = links.source[c];
      target[kept] = links.target[c];
      counts[kept] = forward[c] * reverse[c];
      kept += Candidates.exceeds(forward[c] + reverse[c], dead);
    }
    return new LinkCounts(
        Arrays.copyOf(source, kept), Arrays.copyOf(target, kept), Arrays.copyOf(counts, kept));
  }

  /** For each word of one side, the part of it that no link accounts for. */
  float[] unlinked(short[] side, int words) {
    var rest = new float[words];
    for (int c = 0; c < counts.length; c++) {
      rest[side[c]] += counts[c];
    }
    for (int word = 0; word < words; word++) {
      rest[word] = Math.max(0, 1 - rest[word]);
    }
    return rest;
  }

  /** Sums every pair's counts, in corpus order whichever threads found them. */
  static LexicalTable sum(LinkCounts[] pairs, Bitext corpus) {
    var unlinkedSources = new double[corpus.fWords()];
    var unlinkedTargets = new double[corpus.eWords()];
    var sizes = new int[corpus.fWords()];
    for (int pair = 0; pair < pairs.length; pair++) {
      LinkCounts links = pairs[pair];
      links.addUnlinked(links.source, corpus.f()[pair], unlinkedSources);
      links.addUnlinked(links.target, corpus.e()[pair], unlinkedTargets);
      links.measure(corpus.f()[pair], sizes);
    }
    var rows = new long[sizes.length][];
    Arrays.setAll(rows, f -> new long[sizes[f]]);
    for (int pair = 0; pair < pairs.length; pair++) {
      pairs[pair].distribute(corpus.f()[pair], corpus.e()[pair], rows, sizes);
    }
    var builder = new LexicalTable.Builder(corpus.fWords(), corpus.eWords());
    for (int e = 1; e < unlinkedTargets.length; e++) {
      if (unlinkedTargets[e] > LEAST) {
        builder.accumulate(e, unlinkedTargets[e]);
      }
    }
    builder.endRow(0);
    for (int f = 1; f < rows.length; f++) {
      if (unlinkedSources[f] > LEAST) {
        builder.accumulate(0, unlinkedSources[f]);
      }
      for (long entry : rows[f]) {
        builder.accumulate((int) (entry >>> 32), Float.intBitsToFloat((int) entry));
      }
      builder.endRow(f);
    }
    return builder.build();
  }

  private void addUnlinked(short[] side, int[] words, double[] sums) {
    float[] rest = unlinked(side, words.length);
    for (int k = 0; k < words.length; k++) {
      sums[words[k]] += rest[k];
    }
  }

  private void measure(int[] f, int[] sizes) {
    for (int c = 0; c < counts.length; c++) {
      sizes[f[source[c]]] += Candidates.exceeds(counts[c], LEAST);
    }
  }

  /** Files each count, behind its e, in the row of its f. */
  private void distribute(int[] f, int[] e, long[][] rows, int[] room) {
    for (int c = 0; c < counts.length; c++) {
      if (counts[c] > LEAST) {
        int row = f[source[c]];
        rows[row][--room[row]] = ((long) e[target[c]] << 32) | Float.floatToRawIntBits(counts[c]);
      }
    }
  }
}
