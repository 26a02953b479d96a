package org.taiyaku.smt.counterparts;

import static org.taiyaku.smt.lm.NgramTrie.ABSENT;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Keys;

/**
 * The markers of one side of some pairs, numbered, with the pairs that have each. An instance
 * belongs to one thread.
 */
final class MarkerIndex {
  private static final double LEAST_LINKED = 0.2;
  // From twice a position: the word, the two that end with it, and the two that start with it.
  private static final int[] SLOTS = {0, 1, 3};

  final boolean isSource;
  private final List<Example> examples;
  private final NgramTrie trie = new NgramTrie(1024);
  // For each pair and position, the word's marker and then that of the two words that end there.
  private final int[][] byPosition;
  private final int[][] byPair;
  private final int[][] postings;
  // By marker, and zero between calls.
  private final int[] scratchCounts;
  private final int[] scratchLinks;

  MarkerIndex(List<Example> examples, boolean isSource) {
    this.examples = examples;
    this.isSource = isSource;
    byPosition = new int[examples.size()][];
    Arrays.setAll(byPosition, pair -> number(sentence(pair)));
    var counts = new int[trie.size()];
    scratchCounts = new int[trie.size()];
    scratchLinks = new int[trie.size()];
    var lastPair = new int[trie.size()];
    byPair = new int[examples.size()][];
    for (int pair = 0; pair < byPair.length; pair++) {
      var distinct = new int[byPosition[pair].length];
      int size = 0;
      for (int marker : byPosition[pair]) {
        if (marker != ABSENT && lastPair[marker] != pair + 1) {
          lastPair[marker] = pair + 1;
          counts[marker]++;
          distinct[size++] = marker;
        }
      }
      byPair[pair] = Arrays.copyOf(distinct, size);
    }
    postings = new int[counts.length][];
    Arrays.setAll(postings, marker -> new int[counts[marker]]);
    for (int pair = byPair.length - 1; pair >= 0; pair--) {
      for (int marker : byPair[pair]) {
        postings[marker][--counts[marker]] = pair;
      }
    }
  }

  /** A copied word is in no marker. */
  private int[] number(int[] words) {
    var markers = new int[2 * words.length];
    for (int at = 0, previous = ABSENT; at < words.length; previous = markers[2 * at++]) {
      boolean isWord = Keys.isWord(words[at]);
      markers[2 * at] = isWord ? trie.add(ROOT, words[at]) : ABSENT;
      markers[2 * at + 1] = isWord && previous != ABSENT ? trie.add(previous, words[at]) : ABSENT;
    }
    return markers;
  }

  /** One more than the greatest marker. The least is 1. */
  int size() {
    return postings.length;
  }

  int pairCount() {
    return byPair.length;
  }

  int[] sentence(int pair) {
    return isSource ? examples.get(pair).source : examples.get(pair).target;
  }

  int[] words(int marker) {
    return trie.words(marker);
  }

  boolean isOneWord(int marker) {
    return trie.parent(marker) == ROOT;
  }

  /** Whether a marker is a word and one more after it. */
  boolean isExtension(int marker, int word) {
    return trie.parent(marker) == word;
  }

  /** The pairs that have a marker, in order. */
  int[] pairs(int marker) {
    return postings[marker];
  }

  int count(int marker) {
    return postings[marker].length;
  }

  /** The pairs that have any of some markers. */
  BitSet pairs(BitSet markers) {
    var pairs = new BitSet(pairCount());
    markers.stream().forEach(marker -> addPairs(marker, pairs));
    return pairs;
  }

  void addPairs(int marker, BitSet pairs) {
    for (int pair : postings[marker]) {
      pairs.set(pair);
    }
  }

  /** What the other side has in some pairs of some markers. */
  List<Cooccurrence> cooccurrences(BitSet markers, BitSet pairs, MarkerIndex other) {
    int[] counts = other.scratchCounts;
    int[] links = other.scratchLinks;
    var seen = IntStream.builder();
    for (int pair = pairs.nextSetBit(0); pair >= 0; pair = pairs.nextSetBit(pair + 1)) {
      for (int marker : other.byPair[pair]) {
        if (counts[marker]++ == 0) {
          seen.add(marker);
        }
      }
      countLinks(pair, markers, other, links);
    }
    var found = new ArrayList<Cooccurrence>();
    for (int marker : seen.build().toArray()) {
      boolean isLinked = links[marker] > 0;
      boolean isRepeated = counts[marker] > 1;
      if (other.isOneWord(marker) ? isLinked || isRepeated : isLinked && isRepeated) {
        found.add(
            new Cooccurrence(
                marker, counts[marker], links[marker] >= LEAST_LINKED * counts[marker]));
      }
      counts[marker] = 0;
      links[marker] = 0;
    }
    return found;
  }

  /**
   * Counts the other side's markers that have a word linked to any of some markers, in one pair.
   */
  private void countLinks(int pair, BitSet markers, MarkerIndex other, int[] links) {
    Example example = examples.get(pair);
    int[] here = byPosition[pair];
    int[] there = other.byPosition[pair];
    for (int link = 0; link < example.linkCount(); link++) {
      int from = 2 * (isSource ? example.linkSource(link) : example.linkTarget(link));
      int to = 2 * (isSource ? example.linkTarget(link) : example.linkSource(link));
      boolean isChosen = false;
      for (int slot : SLOTS) {
        isChosen |=
            from + slot < here.length
                && here[from + slot] != ABSENT
                && markers.get(here[from + slot]);
      }
      for (int slot : SLOTS) {
        if (isChosen && to + slot < there.length && there[to + slot] != ABSENT) {
          links[there[to + slot]]++;
        }
      }
    }
  }
}
