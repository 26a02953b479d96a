package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.detect.LexicalEvidence.letters;
import static org.taiyaku.rerank.detect.PairFeatures.flag;
import static org.taiyaku.rerank.detect.PairFeatures.largest;
import static org.taiyaku.rerank.detect.PairFeatures.log;
import static org.taiyaku.rerank.detect.PairFeatures.squash;
import static org.taiyaku.rerank.detect.PairFeatures.sum;

/** What the classifier is told of a whole pair. {@link LexicalEvidence} defines the terms. */
@SuppressWarnings("ImmutableEnumChecker") // The formulas hold no state.
enum SegmentFeature {
  MISSING_LETTERS(x -> squash(x.missingLetters() / (float) Math.sqrt(x.expectedLetters + 10))),
  SHARE_OF_EXPECTED_LETTERS(
      x ->
          log((Math.max(0, x.expectedLetters - x.missingLetters()) + 5) / (x.expectedLetters + 5))),
  SOURCE_LENGTH(x -> log(x.source.length)),
  TOTAL_DEFICIT(x -> log(1 + sum(x.deficit))),
  TOTAL_SURPLUS(x -> log(1 + sum(x.surplus))),
  NET_DEFICIT(x -> squash(sum(x.deficit) - sum(x.surplus))),
  WORST_SEAM(x -> largest(x.seams, 2, -4)[0]),
  SECOND_WORST_SEAM(x -> largest(x.seams, 2, -4)[1]),
  MISSING_WORDS(x -> squash(x.missingWords() / (float) Math.sqrt(x.source.length + 1.0))),
  LETTER_RATIO(
      x -> log((letters(x.aligned.pair.target) + 5) / (letters(x.aligned.pair.source) + 5))),
  UNCOPIED_WORDS(x -> log(1 + x.uncopiedWords())),
  CUT_AT_AN_END(x -> Math.max(0, Math.max(x.seams[0], x.seams[x.surplus.length]))),
  MEAN_SUPPORT(x -> sum(x.support) / x.source.length),
  MEAN_SURPLUS(x -> sum(x.surplus) / (x.surplus.length + 1)),
  LOST_CAPITAL(x -> flag(x.lostCapital()));

  private static final SegmentFeature[] ALL = values();
  static final int COUNT = ALL.length;

  private interface Formula {
    float of(LexicalEvidence x);
  }

  private final Formula formula;

  SegmentFeature(Formula formula) {
    this.formula = formula;
  }

  @SuppressWarnings("EnumOrdinal") // A row is in the order of the constants.
  float in(float[] row) {
    return row[ordinal()];
  }

  static float[] row(LexicalEvidence evidence) {
    var row = new float[COUNT];
    for (int n = 0; n < COUNT; n++) {
      row[n] = ALL[n].formula.of(evidence);
    }
    return row;
  }
}
