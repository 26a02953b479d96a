package org.taiyaku.rerank.counts;

import java.util.BitSet;
import org.taiyaku.rerank.counts.CorpusCounts.Bigram;
import org.taiyaku.rerank.counts.CorpusCounts.Usage;

/**
 * The place between two target words u and v, where others may have been cut out. The evidence for
 * a cut is {@code log P(u, v apart) / P(u, v together)}.
 *
 * @param together P(u, v together) / P(u) P(v)
 * @param apart P(u, v apart) / P(u) P(v)
 * @param byChance how often the two would be neighbours if words fell at random
 */
public record Seam(Usage u, Usage v, Bigram seen, float byChance, float together, float apart) {
  /** The seams before each word and after the last, by the words' endings alone. */
  public static Seam[] ofEndings(Token[] target, CorpusCounts counts) {
    var seams = new Seam[target.length + 1];
    for (int i = 0; i < seams.length; i++) {
      seams[i] =
          of(TokenPair.at(target, i - 1).ending(), TokenPair.at(target, i).ending(), counts, 1, 1);
    }
    return seams;
  }

  /** The same by whole words, smoothed toward their endings. */
  public static Seam[] ofWords(Token[] target, CorpusCounts counts, Seam[] endings) {
    var seams = new Seam[endings.length];
    for (int i = 0; i < seams.length; i++) {
      long first = TokenPair.at(target, i - 1).word();
      seams[i] =
          of(first, TokenPair.at(target, i).word(), counts, endings[i].together, endings[i].apart);
    }
    return seams;
  }

  /** Witten-Bell smoothing, whose strength is set by the word that is choosier about neighbours. */
  private static Seam of(
      long first, long second, CorpusCounts counts, float together, float apart) {
    Usage u = counts.usage(first);
    Usage v = counts.usage(second);
    Bigram seen = counts.bigram(first, second);
    float byChance =
        (u.occurrences() + 0.5f) * (v.occurrences() + 0.5f) / (counts.neighbours() + 1);
    float strength = 2 * Math.min(u.noveltyAfter(), v.noveltyBefore());
    return new Seam(
        u,
        v,
        seen,
        byChance,
        (seen.together() / byChance + strength * together) / (1 + strength),
        (seen.apart() / CorpusCounts.WIDEST_CUT / byChance + strength * apart) / (1 + strength));
  }

  /** Replaces each marked seam with the next one that is not, going round at the end. */
  public static void mend(Seam[] seams, BitSet marked) {
    for (int i = marked.nextSetBit(0); i >= 0; i = marked.nextSetBit(i + 1)) {
      int sound = marked.nextClearBit(i);
      seams[i] = seams[(sound < seams.length ? sound : marked.nextClearBit(0)) % seams.length];
    }
  }

  public float evidence() {
    return (float) Math.log(apart / together);
  }
}
