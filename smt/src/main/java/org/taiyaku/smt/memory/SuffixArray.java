package org.taiyaku.smt.memory;

import java.util.Arrays;

/** Every place in some sentences, sorted by the next few words, so that a phrase is one range. */
final class SuffixArray {
  private final int[][] sentences;
  // A place is a sentence's number in the high half and a position in the low half.
  private final long[] places;
  // The first rank of each word, which spares the longest of a phrase's binary searches.
  private final int[] firstRanks;

  /** Sorts by radix, from the last word that counts to the first. */
  SuffixArray(int[][] sentences, int vocabularySize, int depth) {
    this.sentences = sentences;
    var sorted = new long[Arrays.stream(sentences).mapToInt(sentence -> sentence.length).sum()];
    for (int s = 0, p = 0; s < sentences.length; s++) {
      for (int position = 0; position < sentences[s].length; position++) {
        sorted[p++] = ((long) s << 32) | position;
      }
    }
    var spare = new long[sorted.length];
    var keys = new int[sorted.length];
    var starts = new int[vocabularySize + 2];
    for (int offset = depth - 1; offset >= 0; offset--) {
      Arrays.fill(starts, 0);
      for (int p = 0; p < sorted.length; p++) {
        keys[p] = word(sorted[p], offset) + 1;
        starts[keys[p] + 1]++;
      }
      for (int key = 1; key < starts.length; key++) {
        starts[key] += starts[key - 1];
      }
      for (int p = 0; p < sorted.length; p++) {
        spare[starts[keys[p]]++] = sorted[p];
      }
      long[] swap = sorted;
      sorted = spare;
      spare = swap;
    }
    places = sorted;
    firstRanks = starts; // Each key's start has moved on to the next key's.
  }

  int size() {
    return places.length;
  }

  int sentence(int rank) {
    return (int) (places[rank] >>> 32);
  }

  int position(int rank) {
    return (int) places[rank];
  }

  /** In a range that agrees before {@code offset}, the first rank with at least that word there. */
  int lowerBound(int from, int to, int offset, int word) {
    if (offset == 0) {
      return firstRanks[Math.min(word, firstRanks.length - 1)];
    }
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (word(places[middle], offset) < word) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The word some way after a place, or -1 past the end of the sentence. */
  private int word(long place, int offset) {
    int[] sentence = sentences[(int) (place >>> 32)];
    int position = (int) place + offset;
    return position < sentence.length ? sentence[position] : -1;
  }
}
