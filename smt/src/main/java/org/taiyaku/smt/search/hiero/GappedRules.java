package org.taiyaku.smt.search.hiero;

import static org.taiyaku.smt.search.hiero.RuleCounts.X1;
import static org.taiyaku.smt.search.hiero.RuleCounts.X2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.hiero.RuleCounts.Counted;
import org.taiyaku.smt.search.hiero.SynchronousRule.Gap;
import org.taiyaku.smt.search.hiero.SynchronousRule.Kind;
import org.taiyaku.smt.search.hiero.SynchronousRule.Run;
import org.taiyaku.smt.search.hiero.SynchronousRule.Symbol;
import org.taiyaku.smt.search.phrase.PairEstimates;
import org.taiyaku.smt.search.phrase.PairEstimates.Tally;
import org.taiyaku.smt.search.phrase.Phrase;
import org.taiyaku.smt.search.phrase.PhraseFeature;

/**
 * Makes rules from their counts. A rule's words, with the gaps left out, are estimated as one
 * phrase pair. No index finds a target side with gaps, so its c(e) is the number of pairs that
 * would have all its runs by chance.
 */
record GappedRules(Scorer scorer, PairEstimates estimates) {
  /** The rule, unless it is illegal, has no link, or says no more than a join. */
  Optional<SynchronousRule> of(Counted counted, int sampled, double scale) {
    SourcePattern source = counted.source;
    int[] symbols = counted.symbols;
    int first = symbols[0];
    int last = symbols[symbols.length - 1];
    int lastGap = Arrays.stream(symbols).min().orElseThrow();
    if ((source.opensWithGap() && first == X1) || (source.closesWithGap() && last == lastGap)) {
      return Optional.empty();
    }
    Phrase whole = phrase(counted, 0, symbols.length, source.words());
    if (whole.firstCept == 0 || !estimates.isLegal(whole)) {
      return Optional.empty();
    }
    List<Symbol> target = target(counted);
    List<Phrase> runs = new ArrayList<>();
    double pairs = scorer.input.models.trained().pairs;
    double ofTarget = pairs;
    for (Symbol symbol : target) {
      if (symbol instanceof Run run) {
        runs.add(run.phrase());
        int[] ids = Arrays.stream(run.phrase().words).mapToInt(word -> word.id).toArray();
        ofTarget *= estimates.occurrences(ids) / pairs;
      }
    }
    estimates.fill(
        whole, new Tally(counted.count, sampled, scale, Math.round(ofTarget), counted.closeness));
    // The first run speaks for them all.
    System.arraycopy(whole.features, 0, runs.get(0).features, 0, whole.features.length);
    boolean reorders =
        (source.opensWithGap() && last == X1)
            || (source.closesWithGap() && first == lastGap)
            || (lastGap == X2 && target.indexOf(Gap.X2) < target.indexOf(Gap.X1));
    Map<HieroFeature, Double> features =
        Map.of(
            HieroFeature.GAPPED_RULES,
            1.0,
            HieroFeature.REORDERING_RULES,
            reorders ? 1.0 : 0.0,
            HieroFeature.GAPPED_DIRECT,
            whole.features[PhraseFeature.DIRECT_PHRASE.index],
            HieroFeature.GAPPED_CHANNEL,
            whole.features[PhraseFeature.CHANNEL_PHRASE.index]);
    return Optional.of(new SynchronousRule(Kind.GAPPED, source, target, features));
  }

  private List<Symbol> target(Counted counted) {
    var target = new ArrayList<Symbol>();
    int[] symbols = counted.symbols;
    for (int from = 0, to = 0; to <= symbols.length; to++) {
      if (to == symbols.length || symbols[to] < 0) {
        if (from < to) {
          target.add(new Run(phrase(counted, from, to, accountedFor(counted, from, to))));
        }
        if (to < symbols.length) {
          target.add(symbols[to] == X1 ? Gap.X1 : Gap.X2);
        }
        from = to + 1;
      }
    }
    return target;
  }

  /** The words among some symbols, as a translation of some source words. */
  private Phrase phrase(Counted counted, int from, int to, long span) {
    var ids = new int[to - from];
    var cepts = new long[to - from];
    int size = 0;
    for (int i = from; i < to; i++) {
      ids[size] = counted.symbols[i];
      cepts[size] = counted.cepts[i];
      size += counted.symbols[i] < 0 ? 0 : 1;
    }
    return new Phrase(span, scorer.words(Arrays.copyOf(ids, size)), Arrays.copyOf(cepts, size));
  }

  /** A run's source words. One without a link goes with the nearest that has one. */
  private static long accountedFor(Counted counted, int from, int to) {
    long linked = 0;
    long own = 0;
    for (int i = 0; i < counted.cepts.length; i++) {
      linked |= counted.cepts[i];
      own |= i >= from && i < to ? counted.cepts[i] : 0;
    }
    long span = 0;
    for (long left = counted.source.words(); left != 0; left = Bits.rest(left)) {
      long around = Long.lowestOneBit(left);
      while ((around & linked) == 0) {
        around |= (around << 1) | (around >>> 1);
      }
      span |= (Long.lowestOneBit(around & linked) & own) == 0 ? 0 : Long.lowestOneBit(left);
    }
    return span;
  }
}
