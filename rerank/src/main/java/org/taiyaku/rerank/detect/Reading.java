package org.taiyaku.rerank.detect;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.LexicalScorer.Grids;

/** A pair, aligned by counts that do not include it. */
final class Reading {
  /** Words less alike than this share letters by chance. */
  private static final float COGNATE = 0.5f;

  private static final int RARE = 10;

  final Pair pair;
  final Counts counts;
  final Profile[] source;
  final Profile[] target;

  /** t(f | e) and t(e | f). */
  final Grids lexicon;

  final Grids posteriors;
  final Links links;

  /** For each source word, how like it the likest target word is. */
  final float[] likeness;

  /** For each source word, whether it is part of a new identifier, as "64" is of "64Kio". */
  final boolean[] glued;

  /** For each source word, the weight that its stem has with the stems in the translation. */
  final float[] present;

  /**
   * The same as sums of squares, which its chief translations dominate; for stems and for words.
   */
  final float[] stemSquares;

  final float[] wordSquares;

  Reading(Pair pair, Counts counts, @Nullable LexicalScorer aligner) {
    this.pair = pair;
    this.counts = counts;
    source = Profile.of(pair.source, counts::source);
    target = Profile.of(pair.target, counts::target);
    likeness = new float[source.length];
    glued = new boolean[source.length];
    present = new float[source.length];
    stemSquares = new float[source.length];
    wordSquares = new float[source.length];
    lexicon = new Grids(rows(target, source.length), rows(source, target.length));
    boolean[] repeated = repeatedStems(pair.target);
    var parts = new long[target.length][];
    Arrays.setAll(parts, i -> parts(target[i]));
    for (int j = 0; j < source.length; j++) {
      lookUp(j, repeated, parts);
    }
    posteriors =
        aligner == null || target.length == 0
            ? new Grids(normalised(lexicon.forward()), normalised(lexicon.reverse()))
            : aligner.posteriors(Pair.folded(pair.source), Pair.folded(pair.target), lexicon);
    links = Links.of(posteriors);
  }

  private static float[][] rows(Profile[] produced, int producers) {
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

  /** A rare word may be a compound, whose parts the corpus knows better than the whole. */
  private long[] parts(Profile f) {
    if (f.word.occurrences() >= RARE) {
      return new long[0];
    }
    long[] stems = f.token.innerStems();
    int count = 0;
    for (long stem : stems) {
      if (counts.target(stem).weight() > f.word.occurrences()) {
        stems[count++] = stem;
      }
    }
    return Arrays.copyOf(stems, count);
  }

  private void lookUp(int j, boolean[] repeated, long[][] parts) {
    Profile e = source[j];
    for (int i = 0; i < target.length; i++) {
      Profile f = target[i];
      float ofStems = counts.links(e.token.stem(), f.token.stem());
      float ofParts = 0;
      for (long part : parts[i]) {
        ofParts = Math.max(ofParts, counts.links(e.token.stem(), part));
      }
      float ofWords = ofStems == 0 ? 0 : counts.links(e.token.word(), f.token.word());
      float like = e.token.likeness(f.token);
      float bonus = (like < COGNATE ? 0 : like * like * like) + ofParts / (e.stem.weight() + 1);
      lexicon.forward()[i][j + 1] = e.translation(f, ofWords, Math.max(ofStems, ofParts), bonus);
      lexicon.reverse()[j][i + 1] = f.translation(e, ofWords, ofStems, bonus);
      likeness[j] = Math.max(likeness[j], like);
      glued[j] |=
          like == Token.INSIDE && f.token.kind().isVerbatim() && f.token.countIn(pair.source) == 0;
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
