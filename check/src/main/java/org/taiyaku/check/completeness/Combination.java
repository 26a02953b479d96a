package org.taiyaku.check.completeness;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.taiyaku.check.completeness.GapSearch.Prior;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.text.Words;

/** Makes one result of what any number of scorers say, and of the lengths themselves. */
public final class Combination {
  /** Lengths overrule a scorer only where they would be odd even in a much freer translation. */
  private static final double CAUTION = 1.5;

  /** Where they are not, their log-odds fall away this much faster, and leave the ranking to it. */
  private static final double DEFERENCE = 4;

  private Combination() {}

  /** The mean log-odds of the scorers that can judge, but never less than the lengths give. */
  public static Completeness of(SentencePair pair, List<Completeness> all, LengthNorm learned) {
    List<Completeness> judged = all.stream().filter(Completeness::judged).toList();
    List<Completeness> heard = judged.isEmpty() ? all : judged;
    LengthNorm norm =
        judged.isEmpty() && !all.isEmpty()
            ? new LengthNorm(learned.ratio(), learned.spread(), LengthNorm.ANY.doubt())
            : learned;
    var floor =
        heard.isEmpty()
            ? new Floor(norm, 1)
            : new Floor(
                new LengthNorm(norm.ratio(), CAUTION * norm.spread(), norm.doubt()), DEFERENCE);
    var source = new MeasuredText(pair.source(), norm.ratio());
    var target = new MeasuredText(pair.target(), 1);
    return new Completeness(
        floor.under(
            mean(pair.source(), heard, Completeness::omission), source, target, Prior.OMISSION),
        floor.under(
            mean(pair.target(), heard, Completeness::addition), target, source, Prior.ADDITION),
        !judged.isEmpty());
  }

  private static Side mean(
      Sentence text, List<Completeness> results, Function<Completeness, Side> which) {
    List<Side> sides = results.stream().map(which).toList();
    if (sides.size() == 1) {
      return sides.get(0);
    }
    var words = new double[text.size()];
    var content = new boolean[text.size()];
    for (int k = 0; k < words.length; k++) {
      int word = k;
      words[k] = mean(sides.stream().mapToDouble(side -> side.words()[word]).toArray());
      content[k] =
          sides.isEmpty()
              ? !Words.isPunctuation(text.word(k))
              : sides.stream().anyMatch(side -> side.content()[word]);
    }
    return new Side(mean(sides.stream().mapToDouble(Side::score).toArray()), words, content);
  }

  private static double mean(double[] probabilities) {
    return LogOdds.probability(
        Arrays.stream(probabilities).map(LogOdds::of).average().orElse(Double.NEGATIVE_INFINITY));
  }

  /** The least score that the lengths allow. */
  private record Floor(LengthNorm norm, double deference) {
    Side under(Side side, MeasuredText text, MeasuredText other, Prior prior) {
      // A pair of sentences beside one is no gross gap, so the counts of sentences are left out.
      var gap =
          GapSearch.of(text, other, new double[text.words()], norm, new Prior(prior.passage(), 0));
      double score = LogOdds.probability(Math.min(gap.logOdds(), deference * gap.logOdds()));
      if (score <= side.score()) {
        return side;
      }
      var words = new double[text.words()];
      Arrays.setAll(words, k -> Math.max(side.words()[k], score * gap.words()[k]));
      return new Side(score, words, side.content());
    }
  }
}
