package org.taiyaku.smt.align;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import org.taiyaku.core.shards.Codec;

/**
 * How often a word occurs, and where first.
 *
 * @param first its shard in the high half, and its id there in the low
 */
record WordTally(String word, long count, long first) {
  static final Codec<List<WordTally>> LIST =
      new Codec<WordTally>(
              in -> new WordTally(in.readString(), in.readLong(), in.readLong()),
              (tally, out) -> {
                out.writeString(tally.word);
                out.writeLong(tally.count);
                out.writeLong(tally.first);
              })
          .list();

  /** Adds the tallies of each word, and keeps the commonest words. */
  static List<WordTally> merge(Iterator<List<WordTally>> parts, int most) {
    var sums = new HashMap<String, WordTally>();
    parts.forEachRemaining(
        part -> part.forEach(tally -> sums.merge(tally.word, tally, WordTally::plus)));
    return sums.size() <= most
        ? List.copyOf(sums.values())
        : sums.values().stream()
            .sorted(
                Comparator.comparingLong(WordTally::count)
                    .reversed()
                    .thenComparingLong(WordTally::first))
            .limit(most)
            .toList();
  }

  private WordTally plus(WordTally other) {
    return new WordTally(word, count + other.count, Math.min(first, other.first));
  }
}
