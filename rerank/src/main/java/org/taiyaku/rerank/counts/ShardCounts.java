package org.taiyaku.rerank.counts;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.shards.Codec;

/**
 * The counts of some shards, in a form that can be merged. Most counts just add up. But a word's
 * squares and distinct partners depend on each link's total, which is filed under a hash of its two
 * keys, so the keys themselves are listed here, as are those of neighbours.
 */
final class ShardCounts {
  static final Codec<ShardCounts> CODEC = new Codec<>(ShardCounts::read, ShardCounts::write);

  final CorpusCounts counts;
  private final FirstMet met;

  private ShardCounts(CorpusCounts counts, FirstMet met) {
    this.counts = counts;
    this.met = met;
  }

  /** The pairs of keys that have a count, each once. */
  record FirstMet(KeyPairs links, KeyPairs neighbours) {}

  static ShardCounts of(List<TokenPair> pairs, List<AgreedLinks> links, int stride) {
    var met = new FirstMet(new KeyPairs(new long[0]), new KeyPairs(new long[0]));
    var counts = new CorpusCounts(stride);
    for (int n = 0; n < pairs.size(); n++) {
      counts.change(pairs.get(n), links.get(n), 1, met);
    }
    return new ShardCounts(counts, met);
  }

  /** Exactly what counting all the parts' pairs together gives. */
  static ShardCounts merge(Iterator<ShardCounts> parts) {
    ShardCounts all = parts.next();
    parts.forEachRemaining(part -> all.counts.addAll(part.counts, part.met, all.met));
    return all;
  }

  private void write(ModelFile.Output out) {
    counts.write(out);
    out.writeLongs(met.links.toArray());
    out.writeLongs(met.neighbours.toArray());
  }

  private static ShardCounts read(ModelFile.Input in) {
    return new ShardCounts(
        CorpusCounts.read(in),
        new FirstMet(new KeyPairs(in.readLongs()), new KeyPairs(in.readLongs())));
  }

  /** A growing list of pairs of keys. */
  static final class KeyPairs {
    private long[] keys;
    private int end;

    private KeyPairs(long[] keys) {
      this.keys = keys;
      end = keys.length;
    }

    void add(long first, long second) {
      keys = end < keys.length ? keys : Arrays.copyOf(keys, 2 * end + 2);
      keys[end++] = first;
      keys[end++] = second;
    }

    int size() {
      return end / 2;
    }

    long first(int pair) {
      return keys[2 * pair];
    }

    long second(int pair) {
      return keys[2 * pair + 1];
    }

    private long[] toArray() {
      return Arrays.copyOf(keys, end);
    }
  }
}
