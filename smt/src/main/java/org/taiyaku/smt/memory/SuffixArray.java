package org.taiyaku.smt.memory;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.taiyaku.core.ModelFile;

/** Every place in some sentences, sorted by the next few words, so that a phrase is one range. */
final class SuffixArray {
  private final int[][] sentences;
  // A place is a sentence's number in the high half and a position in the low half.
  private final long[] places;
  // The first rank of each word, which spares the longest of a phrase's binary searches.
  private final int[] firstRanks;

  /** Takes over places that are sorted already. */
  SuffixArray(int[][] sentences, int vocabularySize, long[] places) {
    this.sentences = sentences;
    this.places = places;
    firstRanks = new int[vocabularySize + 1];
    for (int[] sentence : sentences) {
      countInto(firstRanks, sentence);
    }
    for (int word = 0; word < vocabularySize; word++) {
      firstRanks[word + 1] += firstRanks[word];
    }
  }

  private static void countInto(int[] counts, int[] sentence) {
    for (int word : sentence) {
      counts[word + 1]++;
    }
  }

  /** Sorts by radix, from the last word that counts to the first. */
  static long[] sort(int[][] sentences, int vocabularySize, int depth) {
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
        keys[p] = word(sentences, sorted[p], offset) + 1;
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
    return sorted;
  }

  void write(ModelFile.Output out) {
    out.writeLongs(places);
  }

  /** Reads the places of some sentences. Their order is not checked, which would cost a sort. */
  static long[] read(ModelFile.Input in, List<int[]> sentences) {
    long[] places = in.readLongs();
    var lengths = new int[sentences.size()];
    Arrays.setAll(lengths, s -> sentences.get(s).length);
    in.require(places.length == Arrays.stream(lengths).sum(), "too few places or too many");
    for (long place : places) {
      Objects.checkIndex((int) place, lengths[(int) (place >>> 32)]);
    }
    return places;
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
      if (word(sentences, places[middle], offset) < word) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The word some way after a place, or -1 past the end of the sentence. */
  private static int word(int[][] sentences, long place, int offset) {
    int[] sentence = sentences[(int) (place >>> 32)];
    int position = (int) place + offset;
    return position < sentence.length ? sentence[position] : -1;
  }
}
