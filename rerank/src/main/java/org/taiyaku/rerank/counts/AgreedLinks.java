package org.taiyaku.rerank.counts;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.LexicalScorer.Grids;

/**
 * The links on which both directions of an aligner agree. A link's weight is the geometric mean of
 * its two posteriors, in whole sixteenths so that counts can be taken back exactly.
 */
public final class AgreedLinks {
  /** The weight of a certain link. */
  public static final int UNIT = 16;

  public static final AgreedLinks NONE = new AgreedLinks(new int[0]);

  private static final float WEAKEST = 0.1f;

  /** Source, target and weight of each link in turn. */
  private final int[] triples;

  private AgreedLinks(int[] triples) {
    this.triples = triples;
  }

  /** The links that an aligner finds by its own lexicon. */
  public static AgreedLinks of(@Nullable LexicalScorer aligner, TokenPair pair) {
    return aligner == null || !pair.isTranslated()
        ? NONE
        : of(aligner.posteriors(TokenPair.folded(pair.source), TokenPair.folded(pair.target)));
  }

  public static AgreedLinks of(Grids posteriors) {
    float[][] forward = posteriors.forward();
    float[][] reverse = posteriors.reverse();
    var triples = new int[6 * reverse.length + 3];
    int end = 0;
    for (int j = 0; j < reverse.length; j++) {
      for (int i = 0; i < forward.length; i++) {
        float both = forward[i][j + 1] * reverse[j][i + 1];
        if (both > WEAKEST * WEAKEST) {
          triples = end < triples.length ? triples : Arrays.copyOf(triples, 2 * end);
          triples[end++] = j;
          triples[end++] = i;
          triples[end++] = (int) Math.round(UNIT * Math.sqrt(both));
        }
      }
    }
    return new AgreedLinks(Arrays.copyOf(triples, end));
  }

  public int size() {
    return triples.length / 3;
  }

  public int source(int link) {
    return triples[3 * link];
  }

  public int target(int link) {
    return triples[3 * link + 1];
  }

  public int weight(int link) {
    return triples[3 * link + 2];
  }

  /** The total weight of each source word's links. */
  public int[] ofSources(int count) {
    return totals(count, 0);
  }

  /** The total weight of each target word's links. */
  public int[] ofTargets(int count) {
    return totals(count, 1);
  }

  private int[] totals(int count, int side) {
    var totals = new int[count];
    for (int at = 0; at < triples.length; at += 3) {
      totals[triples[at + side]] += triples[at + 2];
    }
    return totals;
  }

  /**
   * For each source word, the target word of its strongest link, or -1 if it has only weak ones.
   */
  public int[] partnersOfSources(int count) {
    return partners(count, 0);
  }

  /** The same for each target word. */
  public int[] partnersOfTargets(int count) {
    return partners(count, 1);
  }

  private int[] partners(int count, int side) {
    var partners = new int[count];
    var weights = new int[count];
    Arrays.fill(partners, -1);
    for (int at = 0; at < triples.length; at += 3) {
      int word = triples[at + side];
      if (triples[at + 2] > Math.max(UNIT / 4, weights[word])) {
        weights[word] = triples[at + 2];
        partners[word] = triples[at + 1 - side];
      }
    }
    return partners;
  }

  /**
   * The letters of the translation that each source word accounts for. A target word with no link
   * goes with the next one that has one, or else with the last.
   */
  public int[] lettersOfSources(TokenPair pair) {
    var letters = new int[pair.source.length];
    int[] partners = partnersOfTargets(pair.target.length);
    int waiting = 0;
    int owner = letters.length - 1;
    for (int i = 0; i < partners.length; i++) {
      waiting += pair.target[i].length() + 1;
      if (partners[i] >= 0) {
        owner = partners[i];
        letters[owner] += waiting;
        waiting = 0;
      }
    }
    letters[owner] += waiting;
    return letters;
  }
}
