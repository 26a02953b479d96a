package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.detect.PairFeatures.at;
import static org.taiyaku.rerank.detect.PairFeatures.flag;
import static org.taiyaku.rerank.detect.PairFeatures.log;
import static org.taiyaku.rerank.detect.PairFeatures.squash;

/**
 * What the classifier is told of the seam before target word i, where words may have been cut out.
 * {@link LexicalEvidence} defines the terms.
 */
@SuppressWarnings("ImmutableEnumChecker") // The formulas hold no state.
enum SeamFeature {
  CUT((x, i) -> x.seams[i]),
  WORDS_TOGETHER((x, i) -> log(x.wordSeams[i].together())),
  CUT_BY_ENDINGS((x, i) -> x.endingSeams[i].evidence()),
  ENDINGS_TOGETHER((x, i) -> log(x.endingSeams[i].together())),
  SEEN_TOGETHER((x, i) -> log(x.wordSeams[i].seen().together() + 0.3f)),
  SEEN_APART((x, i) -> log(x.wordSeams[i].seen().apart() + 0.3f)),
  EXPECTED_BY_CHANCE((x, i) -> log(x.wordSeams[i].byChance() + 0.01f)),
  NOVELTY_AFTER_FIRST((x, i) -> log(x.wordSeams[i].u().noveltyAfter())),
  NOVELTY_BEFORE_SECOND((x, i) -> log(x.wordSeams[i].v().noveltyBefore())),
  FREQUENCY_OF_FIRST((x, i) -> log(x.wordSeams[i].u().occurrences() + 1)),
  FREQUENCY_OF_SECOND((x, i) -> log(x.wordSeams[i].v().occurrences() + 1)),
  CUT_BEFORE((x, i) -> at(x.seams, i - 1)),
  CUT_AFTER((x, i) -> at(x.seams, i + 1)),
  IS_START((x, i) -> flag(i == 0)),
  LOST_CAPITAL_AT_START((x, i) -> flag(i == 0) * x.of(SegmentFeature.LOST_CAPITAL)),
  IS_END((x, i) -> flag(i == x.surplus.length)),
  SURPLUS_OF_FIRST((x, i) -> at(x.surplus, i - 1)),
  SURPLUS_OF_SECOND((x, i) -> at(x.surplus, i)),
  DEFICIT_HERE((x, i) -> log(1 + x.fromLeft[i] + x.fromRight[i])),
  DEFICIT_ONE_AWAY((x, i) -> log(1 + at(x.fromLeft, i - 1) + at(x.fromRight, i + 1))),
  DEFICIT_NEARBY(
      (x, i) ->
          log(
              1
                  + at(x.fromLeft, i - 2)
                  + at(x.fromRight, i + 2)
                  + at(x.fromLeft, i + 1)
                  + at(x.fromRight, i - 1))),
  SHORTFALL_OF_FIRST((x, i) -> squash(at(x.shortfall, x.owner(i - 1)))),
  SHORTFALL_OF_SECOND((x, i) -> squash(at(x.shortfall, x.owner(i)))),
  SOURCES_ADJACENT(
      (x, i) ->
          flag(
              x.owner(i - 1) >= 0
                  && x.owner(i) >= 0
                  && Math.abs(x.owner(i) - x.owner(i - 1)) <= 1)),
  UNLINKED_SIDES((x, i) -> flag(x.owner(i - 1) < 0) + flag(x.owner(i) < 0)),
  MISSING_LETTERS((x, i) -> x.of(SegmentFeature.MISSING_LETTERS)),
  SOURCE_LENGTH((x, i) -> x.of(SegmentFeature.SOURCE_LENGTH)),
  NET_DEFICIT((x, i) -> x.of(SegmentFeature.NET_DEFICIT)),
  MISSING_WORDS((x, i) -> x.of(SegmentFeature.MISSING_WORDS));

  private static final SeamFeature[] ALL = values();
  static final int COUNT = ALL.length;

  private interface Formula {
    float of(LexicalEvidence x, int i);
  }

  private final Formula formula;

  SeamFeature(Formula formula) {
    this.formula = formula;
  }

  static float[] row(LexicalEvidence evidence, int i) {
    var row = new float[COUNT];
    for (int n = 0; n < COUNT; n++) {
      row[n] = ALL[n].formula.of(evidence, i);
    }
    return row;
  }
}
