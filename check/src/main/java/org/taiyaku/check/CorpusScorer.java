package org.taiyaku.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.check.completeness.GapSearch;
import org.taiyaku.check.completeness.GapSearch.Gap;
import org.taiyaku.check.completeness.GapSearch.Prior;
import org.taiyaku.check.completeness.LengthNorm;
import org.taiyaku.check.completeness.LogOdds;
import org.taiyaku.check.completeness.MeasuredText;
import org.taiyaku.check.completeness.SentenceParts;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.rerank.Omissions;
import org.taiyaku.rerank.WordMatches;

/**
 * Scores a pair by what a parallel corpus taught. Three faults compete to explain it, and their
 * odds add: a small cut, which the detector finds in each group of sentences; a gap of any size,
 * which a search finds in the whole; and a translation that is unrelated to its source.
 *
 * @param models those that the detector was fitted to
 * @param score {@link Score#BEST} or {@link Score#LEXICAL}
 * @param pairer groups the sentences of a paragraph
 */
public record CorpusScorer(
    OmissionDetector detector, Models models, Score score, CorpusNorms norms, SentencePairer pairer)
    implements CompletenessScorer {
  // The words of a phrase stand or fall together, so each counts for less than it would alone.
  // These and the priors were chosen on damaged GCC, Tanaka, Hansards and newstest2018 text.
  private static final double WORD_WEIGHT = 0.8;
  private static final double UNRELATED_WORD_WEIGHT = 0.6;
  private static final double UNRELATED_LENGTH_WEIGHT = 0.7;
  private static final double UNRELATED_PRIOR = -4;

  /** The most nats for which one word can vouch: its partner may be there for another reason. */
  private static final double MOST_VOUCHED = 2;

  /** With fewer of its words known, the source is in another language or about other things. */
  private static final double LEAST_KNOWN = 1 / 3.0;

  @Override
  public List<Completeness> score(List<SentencePair> pairs, Workers workers) {
    List<List<SentencePair>> parts = workers.map(pairs, this::parts);
    List<WordMatches> matches = detector.match(models, parts, workers);
    List<List<Omissions>> cuts = cuts(parts, workers);
    return workers.map(
        IntStream.range(0, pairs.size()).boxed().toList(),
        n -> weigh(pairs.get(n), matches.get(n), cuts.get(n)));
  }

  /** A detector that was fitted to a handful of pairs knows them by heart, and no others. */
  private List<List<Omissions>> cuts(List<List<SentencePair>> parts, Workers workers) {
    if (norms.isSmall()) {
      return Collections.nCopies(parts.size(), List.of());
    }
    Iterator<Omissions> all =
        detector
            .detect(models, parts.stream().flatMap(List::stream).toList(), score, workers)
            .iterator();
    return parts.stream().map(groups -> groups.stream().map(group -> all.next()).toList()).toList();
  }

  /** What was learned from is cut as it was then, so that the detector can leave it out. */
  private List<SentencePair> parts(SentencePair pair) {
    var sentences = new SentenceParts(pair);
    if (!sentences.canBeCut() || detector.hasSeen(List.of(pair)).get(0)) {
      return List.of(pair);
    }
    List<SentencePair> plain = sentences.oneToOne(norms.lengths);
    if (!detector.hasSeen(plain).contains(false)) {
      return plain;
    }
    // A sentence with no counterpart stays with the group before it, or else with the first.
    List<SentenceGroup> later =
        pairer.pair(sentences.sources(), sentences.targets(), Workers.CALLER).stream()
            .filter(SentenceGroup::isPaired)
            .skip(1)
            .toList();
    return sentences.cutBefore(
        later.stream().map(group -> group.sources().get(0)).toList(),
        later.stream().map(group -> group.targets().get(0)).toList());
  }

  private Completeness weigh(SentencePair pair, WordMatches matches, List<Omissions> cuts) {
    boolean known = matches.source().known() >= LEAST_KNOWN;
    LengthNorm norm = known || norms.isSmall() ? norms.lengths : LengthNorm.ANY;
    var source = new MeasuredText(pair.source(), norm.ratio());
    var target = new MeasuredText(pair.target(), 1);
    var omission = new Rivals(matches.source());
    var addition = new Rivals(matches.target());
    omission.add(GapSearch.of(source, target, omission.evidence(known), norm, Prior.OMISSION));
    addition.add(GapSearch.of(target, source, addition.evidence(known), norm, Prior.ADDITION));
    if (known) {
      double unrelated =
          UNRELATED_PRIOR
              + UNRELATED_WORD_WEIGHT
                  * (total(matches.source().unrelated()) + total(matches.target().unrelated()))
              + UNRELATED_LENGTH_WEIGHT
                  * Math.min(
                      MOST_VOUCHED,
                      norm.unrelated(
                          LengthNorm.letters(pair.source()), LengthNorm.letters(pair.target())));
      omission.addWhole(unrelated);
      addition.addWhole(unrelated);
      omission.addCuts(cuts);
    }
    return new Completeness(omission.side(), addition.side(), known && !norms.isSmall());
  }

  private static double total(double[] evidence) {
    return Arrays.stream(evidence).map(nats -> Math.max(-MOST_VOUCHED, nats)).sum();
  }

  /** The faults that one side may have. */
  private static final class Rivals {
    private final WordMatches.Side matches;
    private final List<Gap> gaps = new ArrayList<>();
    private double logOdds = Double.NEGATIVE_INFINITY;

    Rivals(WordMatches.Side matches) {
      this.matches = matches;
    }

    double[] evidence(boolean known) {
      return Arrays.stream(matches.unmatched())
          .map(nats -> known ? WORD_WEIGHT * Math.max(-MOST_VOUCHED, nats) : 0)
          .toArray();
    }

    void add(Gap gap) {
      gaps.add(gap);
      logOdds = LogOdds.either(logOdds, gap.logOdds());
    }

    void addWhole(double odds) {
      var words = new double[matches.content().length];
      Arrays.fill(words, 1);
      add(new Gap(odds, words));
    }

    private double[] cutWords = new double[0];

    /** Each group's odds are those of a segment, which a paragraph has to share among several. */
    void addCuts(List<Omissions> cuts) {
      for (Omissions cut : cuts) {
        logOdds = LogOdds.either(logOdds, LogOdds.of(cut.score()) - Math.log(cuts.size()) / 2);
      }
      cutWords =
          cuts.stream()
              .flatMapToDouble(cut -> IntStream.range(0, cut.size()).mapToDouble(cut::wordScore))
              .toArray();
    }

    Side side() {
      double[] words = Arrays.copyOf(cutWords, matches.content().length);
      // Against the gaps alone, so that a small cut that is certain does not hide a large one.
      double ofGaps = gaps.stream().mapToDouble(Gap::logOdds).reduce(0, LogOdds::either);
      for (int k = 0; k < words.length; k++) {
        double inGap = 0;
        for (Gap gap : gaps) {
          inGap += Math.exp(gap.logOdds() - ofGaps) * gap.words()[k];
        }
        words[k] = Math.max(words[k], Math.min(1, inGap));
      }
      return new Side(LogOdds.probability(logOdds), words, matches.content());
    }
  }
}
