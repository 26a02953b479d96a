package org.taiyaku.rerank.counts;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.LexicalScorer.Grids;

/** A pair, aligned by counts that do not include it. */
public final class HeldOutAlignment {
  public final TokenPair pair;
  public final CorpusCounts counts;
  public final WordProfile[] source;
  public final WordProfile[] target;

  /** t(e | f) and t(f | e). */
  public final Grids lexicon;

  public final Grids posteriors;
  public final AgreedLinks links;

  /** For each source word, how like it the likest target word is. */
  public final float[] likeness;

  /** For each source word, whether it is part of a new identifier, as "64" is of "64Kio". */
  public final boolean[] glued;

  /** For each source word, the weight that its stem has with the stems in the translation. */
  public final float[] present;

  /**
   * The same as sums of squares, which its chief translations dominate; for stems and for words.
   */
  public final float[] stemSquares;

  public final float[] wordSquares;

  public HeldOutAlignment(TokenPair pair, CorpusCounts counts, @Nullable LexicalScorer aligner) {
    this.pair = pair;
    this.counts = counts;
    source = WordProfile.of(pair.source, counts::source);
    target = WordProfile.of(pair.target, counts::target);
    likeness = new float[source.length];
    glued = new boolean[source.length];
    present = new float[source.length];
    stemSquares = new float[source.length];
    wordSquares = new float[source.length];
    lexicon = new Grids(rows(target, source.length), rows(source, target.length));
    boolean[] repeated = repeatedStems(pair.target);
    var parts = new long[target.length][];
    Arrays.setAll(parts, i -> target[i].parts(counts::target));
    for (int j = 0; j < source.length; j++) {
      lookUp(j, repeated, parts);
    }
    posteriors =
        aligner == null || target.length == 0
            ? new Grids(normalised(lexicon.forward()), normalised(lexicon.reverse()))
            : aligner.posteriors(
                TokenPair.folded(pair.source), TokenPair.folded(pair.target), lexicon);
    links = AgreedLinks.of(posteriors);
  }

  private static float[][] rows(WordProfile[] produced, int producers) {
    var rows = new float[produced.length][];
    for (int k = 0; k < rows.length; k++) {
      rows[k] = new float[producers + 1];
      rows[k][0] = produced[k].ofNull;
    }
    return rows;
  }

  private static boolean[] repeatedStems(Token[] sentence) {
    var repeated = new boolean[sentence.length];
    for (int i = 0; i < sentence.length; i++) {
      for (int earlier = 0; earlier < i; earlier++) {
        repeated[i] |= sentence[earlier].stem() == sentence[i].stem();
      }
    }
    return repeated;
  }

  private void lookUp(int j, boolean[] repeated, long[][] parts) {
    WordProfile f = source[j];
    for (int i = 0; i < target.length; i++) {
      WordProfile e = target[i];
      float ofStems = counts.links(f.token.stem(), e.token.stem());
      float ofParts = 0;
      for (long part : parts[i]) {
        ofParts = Math.max(ofParts, counts.links(f.token.stem(), part));
      }
      float ofWords = ofStems == 0 ? 0 : counts.links(f.token.word(), e.token.word());
      float like = f.token.likeness(e.token);
      float bonus = Token.kinship(like) + ofParts / (f.stem.weight() + 1);
      lexicon.forward()[i][j + 1] = f.translation(e, ofWords, Math.max(ofStems, ofParts), bonus);
      lexicon.reverse()[j][i + 1] = e.translation(f, ofWords, ofStems, bonus);
      likeness[j] = Math.max(likeness[j], like);
      glued[j] |=
          like == Token.INSIDE && e.token.kind().isVerbatim() && e.token.countIn(pair.source) == 0;
      if (!repeated[i]) {
        float weight = Math.max(ofStems, ofParts);
        present[j] += weight;
        stemSquares[j] += weight * weight;
        wordSquares[j] += ofWords * ofWords;
      }
    }
  }

  /** IBM Model 1's posteriors, which ignore word order. */
  private static float[][] normalised(float[][] lexicon) {
    var posteriors = new float[lexicon.length][];
    for (int k = 0; k < lexicon.length; k++) {
      float[] row = lexicon[k].clone();
      float sum = 0;
      for (float t : row) {
        sum += t;
      }
      for (int column = 0; column < row.length; column++) {
        row[column] /= sum;
      }
      posteriors[k] = row;
    }
    return posteriors;
  }
}
