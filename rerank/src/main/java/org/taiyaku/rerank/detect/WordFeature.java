package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.detect.PairFeatures.at;
import static org.taiyaku.rerank.detect.PairFeatures.flag;
import static org.taiyaku.rerank.detect.PairFeatures.log;
import static org.taiyaku.rerank.detect.PairFeatures.squash;

import org.taiyaku.rerank.counts.Token.Kind;

/** What the classifier is told of source word j. {@link LexicalEvidence} defines the terms. */
@SuppressWarnings("ImmutableEnumChecker") // The formulas hold no state.
enum WordFeature {
  DEFICIT((x, j) -> x.deficit[j]),
  SUPPORT((x, j) -> x.support[j]),
  WORDS_PRODUCED((x, j) -> Math.min(3, x.produced(j))),
  NULL_POSTERIOR((x, j) -> x.aligned.posteriors.reverse()[j][0]),
  PARTNERS_PRESENT((x, j) -> x.partnersPresent(j)),
  LOG_PARTNERS_PRESENT((x, j) -> log(x.partnersPresent(j) + 0.003f)),
  BEST_FORWARD((x, j) -> log(x.bestForward(j) + 1e-4f)),
  BEST_REVERSE((x, j) -> log(x.bestReverse(j) + 1e-4f)),
  BEST_REVERSE_OVER_CHANCE((x, j) -> log(x.bestReverse(j) / x.source[j].unigram + 0.1f)),
  LIKENESS((x, j) -> x.aligned.likeness[j]),
  UNCOPIED((x, j) -> x.uncopied(j)),
  SHORTFALL((x, j) -> squash(x.shortfall[j])),
  LINK_RATE((x, j) -> x.source[j].linkRate),
  LINK_RATE_IN_CONTEXT((x, j) -> x.expected[j]),
  MISS_RATE((x, j) -> log(x.source[j].missRate())),
  MISS_RATE_IN_CONTEXT((x, j) -> log(x.missInContext(j))),
  CHIEF_WORDS_PRESENT((x, j) -> x.chief[j]),
  CHIEF_STEMS_PRESENT((x, j) -> (float) Math.sqrt(x.chiefStemsPresent(j))),
  ALARM((x, j) -> x.alarm[j]),
  ALARM_OF_NEIGHBOURS((x, j) -> at(x.alarm, j - 1) + at(x.alarm, j + 1)),
  ALARM_IN_CONTEXT((x, j) -> -log(x.missInContext(j)) * (1 - x.support[j])),
  CONCENTRATION((x, j) -> x.source[j].concentration()),
  NOVELTY((x, j) -> x.source[j].novelty()),
  FREQUENCY((x, j) -> log(x.source[j].word.occurrences() + 1)),
  STEM_FREQUENCY((x, j) -> log(x.source[j].stem.occurrences() + 1)),
  IS_CONTENT((x, j) -> flag(x.content[j])),
  IS_PUNCTUATION((x, j) -> flag(x.source[j].token.kind() == Kind.PUNCTUATION)),
  DEFICIT_BEFORE((x, j) -> at(x.deficit, j - 1)),
  DEFICIT_AFTER((x, j) -> at(x.deficit, j + 1)),
  DEFICIT_TWO_AWAY((x, j) -> at(x.deficit, j - 2) + at(x.deficit, j + 2)),
  SUPPORT_OF_NEIGHBOURS((x, j) -> at(x.support, j - 1) + at(x.support, j + 1)),
  SHORTFALL_WITH_NEIGHBOURS(
      (x, j) -> squash(at(x.shortfall, j - 1) + x.shortfall[j] + at(x.shortfall, j + 1))),
  WORSE_SEAM_AT_ITS_PLACE((x, j) -> Math.max(x.seams[x.left[j]], x.seams[x.right[j]])),
  BETTER_SEAM_AT_ITS_PLACE((x, j) -> Math.min(x.seams[x.left[j]], x.seams[x.right[j]])),
  SURPLUS_AT_ITS_PLACE((x, j) -> at(x.surplus, x.left[j]) + at(x.surplus, x.right[j] - 1)),
  NO_ROOM_AT_ITS_PLACE((x, j) -> flag(x.left[j] == x.right[j])),
  CONTEXT_FREQUENCY(
      (x, j) -> log(Math.min(x.before[j].occurrences(), x.after[j].occurrences()) + 1)),
  IS_REPEATED((x, j) -> flag(x.source[j].token.countIn(x.aligned.pair.source) > 1)),
  IS_VERBATIM((x, j) -> flag(x.source[j].token.kind().isVerbatim())),
  MISSING_LETTERS((x, j) -> x.of(SegmentFeature.MISSING_LETTERS)),
  SHARE_OF_EXPECTED_LETTERS((x, j) -> x.of(SegmentFeature.SHARE_OF_EXPECTED_LETTERS)),
  SOURCE_LENGTH((x, j) -> x.of(SegmentFeature.SOURCE_LENGTH)),
  TOTAL_DEFICIT((x, j) -> x.of(SegmentFeature.TOTAL_DEFICIT)),
  TOTAL_SURPLUS((x, j) -> x.of(SegmentFeature.TOTAL_SURPLUS)),
  NET_DEFICIT((x, j) -> x.of(SegmentFeature.NET_DEFICIT)),
  WORST_SEAM((x, j) -> x.of(SegmentFeature.WORST_SEAM));

  private static final WordFeature[] ALL = values();
  static final int COUNT = ALL.length;

  private interface Formula {
    float of(LexicalEvidence x, int j);
  }

  private final Formula formula;

  WordFeature(Formula formula) {
    this.formula = formula;
  }

  @SuppressWarnings("EnumOrdinal") // A row is in the order of the constants.
  float in(float[] row) {
    return row[ordinal()];
  }

  static float[] row(LexicalEvidence evidence, int j) {
    var row = new float[COUNT];
    for (int n = 0; n < COUNT; n++) {
      row[n] = ALL[n].formula.of(evidence, j);
    }
    return row;
  }
}
