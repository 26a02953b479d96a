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

  /**
   * A translation that the search found. Each copy marker becomes the source word it attended,
   * unless that would leave out one of the {@code required} words that only a marker can stand for.
   */
  public static Hypothesis found(
      Encoded source, Prefix path, Subwords subwords, List<String> required) {
    List<Prefix> steps = path.steps();
    var words = new ArrayList<String>();
    var wordOf = new int[steps.size()];
    var copied = new HashSet<Integer>();
    var markers = new ArrayList<Integer>();
    for (int i = 0; i < steps.size() - 1; i++) {
      int piece = steps.get(i).piece();
      if (piece == Subwords.COPY) {
        markers.add(words.size());
        words.add(
            source
                .words()
                .get(source.wordOf()[pickCopy(source, steps.get(i).attention(), copied)]));
      } else if (i > 0
          && subwords.continuesWord(piece)
          && steps.get(i - 1).piece() != Subwords.COPY) {
        words.set(words.size() - 1, words.get(words.size() - 1) + subwords.letters(piece));
      } else {
        words.add(subwords.letters(piece));
      }
      wordOf[i] = words.size() - 1;
    }
    supply(required, markers, words);
    return describe(source, steps, words, wordOf, path.truncated() && !source.words().isEmpty());
  }

  /** Writes each required word that is still missing over a marker that holds no other. */
  private static void supply(List<String> required, List<Integer> markers, List<String> words) {
    var missing = new ArrayList<>(required);
    var free = new ArrayList<Integer>();
    for (int i : markers) {
      if (!missing.remove(words.get(i))) {
        free.add(i);
      }
    }
    for (int k = 0; k < Math.min(missing.size(), free.size()); k++) {
      words.set(free.get(k), missing.get(k));
    }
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
