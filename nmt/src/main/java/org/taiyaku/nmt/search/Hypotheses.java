package org.taiyaku.nmt.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.subword.Subwords;
import org.taiyaku.nmt.subword.Subwords.Encoded;

/** Turns decoded pieces into words, so that nothing outside this module sees a subword. */
public final class Hypotheses {
  private Hypotheses() {}

  /** A translation that the search found. Each copy marker becomes the source word it attended. */
  public static Hypothesis found(Encoded source, Prefix path, Subwords subwords, int cap) {
    List<Prefix> steps = path.steps();
    var words = new ArrayList<String>();
    var wordOf = new int[steps.size()];
    var copied = new HashSet<Integer>();
    for (int i = 0; i < steps.size() - 1; i++) {
      int piece = steps.get(i).piece();
      if (piece == Subwords.COPY) {
        words.add(
            source
                .words()
                .get(source.wordOf()[pickCopy(source, steps.get(i).attention(), copied)]));
      } else if (i > 0
          && subwords.continuesWord(piece)
          && steps.get(i - 1).piece() != Subwords.COPY) {
        words.set(words.size() - 1, words.get(words.size() - 1) + subwords.text(piece));
      } else {
        words.add(subwords.text(piece));
      }
      wordOf[i] = words.size() - 1;
    }
    return describe(source, steps, words, wordOf, steps.size() > cap);
  }

  /** A translation that was given. */
  public static Hypothesis forced(Encoded source, Prefix path, Encoded target) {
    return describe(source, path.steps(), target.words(), target.wordOf(), false);
  }

  /** The most attended source piece, preferring a copy marker that has not been copied yet. */
  private static int pickCopy(Encoded source, float[] attention, Set<Integer> copied) {
    int picked =
        IntStream.range(0, attention.length - 1)
            .boxed()
            .max(
                Comparator.<Integer, Boolean>comparing(
                        j -> source.pieces()[j] == Subwords.COPY && !copied.contains(j))
                    .thenComparingDouble(j -> attention[j]))
            .orElseThrow();
    copied.add(picked);
    return picked;
  }

  /** A word's log-probability is the sum over its pieces, and its attention is their mean. */
  private static Hypothesis describe(
      Encoded source, List<Prefix> steps, List<String> words, int[] wordOf, boolean truncated) {
    var logProbabilities = new double[words.size()];
    for (int i = 0; i < steps.size() - 1; i++) {
      logProbabilities[wordOf[i]] += steps.get(i).logProbability();
    }
    var received = new float[source.pieces().length];
    steps.forEach(step -> Tensors.add(step.attention(), received));
    var attention = new double[source.words().size()];
    var pieceCounts = new int[attention.length];
    for (int j = 0; j < received.length - 1; j++) {
      attention[source.wordOf()[j]] += received[j];
      pieceCounts[source.wordOf()[j]]++;
    }
    for (int word = 0; word < attention.length; word++) {
      attention[word] /= pieceCounts[word];
    }
    return new Hypothesis(
        words, steps.get(steps.size() - 1).total(), logProbabilities, attention, truncated);
  }
}
