package org.taiyaku.check.completeness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.check.completeness.GapSearch.Gap;
import org.taiyaku.check.completeness.GapSearch.Prior;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.SentencePair;
import org.taiyaku.rerank.Omissions;
import org.taiyaku.rerank.WordMatches;

/**
 * The faults that compete to explain a pair. Their odds add. An omission is a gap of any size, a
 * small cut, or an unrelated translation. An addition is a gap on the other side, a passage that
 * stands in place of another, or again an unrelated translation.
 */
public final class RivalFaults {
  // The words of a phrase stand or fall together, so each counts for less than it would alone.
  // These weights and priors were chosen on damaged GCC, Tanaka, Hansards and newstest2018 text.
  private static final double WORD_WEIGHT = 0.8;
  private static final double UNRELATED_WORD_WEIGHT = 0.6;
  private static final double UNRELATED_LENGTH_WEIGHT = 0.7;
  private static final double UNRELATED_PRIOR = -4;

  /** The nats by which the translation's words may lead twice those of the source. */
  private static final double LEAD = 7;

  // A paraphrase looks just like a replaced passage, so only strong evidence flags one.
  private static final double REPLACED_WEIGHT = 0.5;
  private static final double REPLACED_PRIOR = -5;

  /** The most nats for which one word can vouch: its partner may be there for another reason. */
  private static final double MOST_VOUCHED = 2;

  // A small cut is a gap too, so the search's log-odds speak for it from here up, at half weight.
  private static final double EVEN_GAP = -3.5;
  private static final double MOST_SUPPORT = 6;

  /** The nats that lying in a gap adds to what the detector says of a word. */
  private static final double IN_GAP = 2;

  private final WordMatches matches;
  private final boolean hasSentences;
  private final List<Gap> omissions = new ArrayList<>();
  private final List<Gap> additions = new ArrayList<>();

  /**
   * Weighs a pair with no empty side.
   *
   * @param trust how far the corpus's words can be relied on here, from 0 to 1
   */
  public RivalFaults(SentencePair pair, WordMatches matches, LengthNorm norm, double trust) {
    this.matches = matches;
    var source = new MeasuredText(pair.source(), norm.ratio());
    var target = new MeasuredText(pair.target(), 1);
    hasSentences = source.sentences() > 1;
    double[] missing = weighed(matches.source().unmatched(), trust * WORD_WEIGHT);
    double[] extra = weighed(matches.target().unmatched(), trust * WORD_WEIGHT);
    omissions.add(GapSearch.of(source, target, missing, norm, Prior.OMISSION));
    additions.add(
        GapSearch.of(target, source, extra, norm, Prior.ADDITION.beside(source.sentences())));
    if (trust > 0) {
      double byLength = norm.unrelated(source.letters() / norm.ratio(), target.letters());
      double ofSource =
          Arrays.stream(weighed(matches.source().unrelated(), trust * UNRELATED_WORD_WEIGHT)).sum();
      double ofTarget =
          Arrays.stream(weighed(matches.target().unrelated(), trust * UNRELATED_WORD_WEIGHT)).sum();
      double unrelated =
          UNRELATED_PRIOR + ofSource + UNRELATED_LENGTH_WEIGHT * Math.min(MOST_VOUCHED, byLength);
      // However much was added beside it, a source whose words are answered was not left out.
      omissions.add(whole(unrelated + Math.min(ofTarget, 2 * ofSource + LEAD), missing.length));
      additions.add(whole(unrelated + ofTarget, extra.length));
      Gap inPlace = GapSearch.byWords(extra);
      double both = GapSearch.byWords(missing).logOdds() + inPlace.logOdds();
      additions.add(new Gap(REPLACED_PRIOR + REPLACED_WEIGHT * both, inPlace.words()));
    }
  }

  private static double[] weighed(double[] evidence, double weight) {
    return Arrays.stream(evidence).map(nats -> weight * Math.max(-MOST_VOUCHED, nats)).toArray();
  }

  private static Gap whole(double logOdds, int words) {
    var all = new double[words];
    Arrays.fill(all, 1);
    return new Gap(logOdds, all);
  }

  /**
   * The scores of both sides.
   *
   * @param cuts what the detector says of each group of sentences, in order; or nothing
   */
  public Completeness result(List<Omissions> cuts, boolean judged) {
    double logOdds = logOdds(omissions);
    double support =
        Math.max(-MOST_VOUCHED, Math.min(MOST_SUPPORT, omissions.get(0).logOdds() - EVEN_GAP));
    for (Omissions cut : cuts) {
      // Its odds are those of a whole segment, which the groups of a paragraph have to share.
      logOdds =
          LogOdds.either(logOdds, LogOdds.of(cut.score()) + support / 2 - Math.log(cuts.size()));
    }
    double[] words = inGap(omissions);
    double[] ofCuts =
        cuts.stream()
            .flatMapToDouble(cut -> IntStream.range(0, cut.size()).mapToDouble(cut::wordScore))
            .toArray();
    for (int j = 0; j < ofCuts.length; j++) {
      // The detector knows the words of a sentence best, but not which sentence of several is gone.
      double raised = LogOdds.probability(LogOdds.of(ofCuts[j]) + IN_GAP * words[j]);
      words[j] = hasSentences ? Math.max(raised, words[j]) : raised;
    }
    return new Completeness(
        new Side(LogOdds.probability(logOdds), words, matches.source().content()),
        new Side(
            LogOdds.probability(logOdds(additions)), inGap(additions), matches.target().content()),
        judged);
  }

  private static double logOdds(List<Gap> gaps) {
    return gaps.stream().mapToDouble(Gap::logOdds).reduce(LogOdds::either).orElseThrow();
  }

  /** For each word, the chance that there is a gap and that it lies there. */
  private static double[] inGap(List<Gap> gaps) {
    double all = LogOdds.either(0, logOdds(gaps));
    var words = new double[gaps.get(0).words().length];
    for (Gap gap : gaps) {
      double chance = Math.exp(gap.logOdds() - all);
      Arrays.setAll(words, k -> Math.min(1, words[k] + chance * gap.words()[k]));
    }
    return words;
  }
}
