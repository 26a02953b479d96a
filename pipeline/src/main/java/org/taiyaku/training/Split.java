package org.taiyaku.training;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.taiyaku.core.SentencePair;

/**
 * The pairs to learn from and the pairs to tune on.
 *
 * @param setAside whether the development pairs came out of the corpus, and so go back into its
 *     memory
 */
record Split(List<SentencePair> training, List<SentencePair> development, boolean setAside) {
  private static final int MOST = 500;
  private static final int FEWEST = 20;
  private static final int ONE_IN = 20;

  /** Sets aside a twentieth of the corpus, up to 500 pairs, or none if that is under 20. */
  static Split of(List<SentencePair> corpus, long seed) {
    // A source that occurs twice would be an exact match for itself, and flatter the memory.
    Map<String, Long> counts =
        corpus.stream().collect(groupingBy(pair -> pair.source().text(), counting()));
    List<Integer> unique =
        IntStream.range(0, corpus.size())
            .filter(i -> counts.getOrDefault(corpus.get(i).source().text(), 0L) == 1)
            .boxed()
            .collect(toCollection(ArrayList::new));
    Collections.shuffle(unique, new Random(seed));
    int size = Math.min(Math.min(MOST, unique.size()), corpus.size() / ONE_IN);
    var held = new BitSet();
    unique.subList(0, size < FEWEST ? 0 : size).forEach(held::set);
    return new Split(
        IntStream.range(0, corpus.size()).filter(i -> !held.get(i)).mapToObj(corpus::get).toList(),
        held.stream().mapToObj(corpus::get).toList(),
        true);
  }
}
