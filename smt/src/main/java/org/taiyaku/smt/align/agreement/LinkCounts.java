package org.taiyaku.smt.align.agreement;

import java.util.Arrays;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.CellSums;
import org.taiyaku.smt.align.ExpectedCounts;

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

  /** Adds the links to the cells (f, e), and what is left of each word to its side's counts. */
  void addTo(
      CellSums.Builder cells,
      int[] f,
      int[] e,
      ExpectedCounts ofSources,
      ExpectedCounts ofTargets) {
    for (int c = 0; c < counts.length; c++) {
      if (counts[c] > LEAST) {
        cells.add(f[source[c]], e[target[c]], counts[c]);
      }
    }
    addUnlinked(source, f, ofSources);
    addUnlinked(target, e, ofTargets);
  }

  private void addUnlinked(short[] side, int[] words, ExpectedCounts sums) {
    float[] rest = unlinked(side, words.length);
    for (int k = 0; k < words.length; k++) {
      sums.add(words[k], rest[k]);
    }
  }

  static void write(LinkCounts[] pairs, ModelFile.Output out) {
    out.writeInt(pairs.length);
    for (LinkCounts links : pairs) {
      var cells = new int[links.counts.length];
      for (int c = 0; c < cells.length; c++) {
        cells[c] = (links.source[c] << 16) | links.target[c];
      }
      out.writeInts(cells);
      out.writeFloats(links.counts);
    }
  }

  static LinkCounts[] read(ModelFile.Input in) {
    var pairs = new LinkCounts[in.readInt()];
    for (int pair = 0; pair < pairs.length; pair++) {
      int[] cells = in.readInts();
      var source = new short[cells.length];
      var target = new short[cells.length];
      for (int c = 0; c < cells.length; c++) {
        source[c] = (short) (cells[c] >> 16);
        target[c] = (short) cells[c];
      }
      pairs[pair] = new LinkCounts(source, target, in.readFloats());
    }
    return pairs;
  }
}
