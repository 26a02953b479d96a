package org.taiyaku.smt.memory;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The inverted index of a run of sentences. The 64 commonest words, whose lists would be most of
 * the work of a search, are held as one bit each in every sentence's signature instead.
 */
final class Shard {
  /** The corpus number of the first sentence. */
  final int first;

  final int[][] sentences;
  final int[] lengths;
  final long[] signatures;
  final int vocabularySize;
  // The sentences with word w are postings[offsets[w]] up to postings[offsets[w + 1]].
  final int[] offsets;
  final int[] postings;
  final SuffixArray suffixes;
  private final int[] commonWords;

  /** Takes the suffix array's places if they are known; otherwise sorts them, if any are needed. */
  Shard(int first, int[][] sentences, int longestPhrase, long @Nullable [] places) {
    this.first = first;
    this.sentences = sentences;
    lengths = new int[sentences.length];
    int highest = 0;
    for (int s = 0; s < sentences.length; s++) {
      lengths[s] = sentences[s].length;
      highest = highest(sentences[s], highest);
    }
    vocabularySize = highest + 1;
    int[][] sorted = longestPhrase == 0 ? new int[0][] : sentences;
    suffixes =
        new SuffixArray(
            sorted,
            vocabularySize,
            places != null ? places : SuffixArray.sort(sorted, vocabularySize, longestPhrase));
    offsets = new int[vocabularySize + 1];
    var lastSeen = new int[vocabularySize];
    for (int s = 0; s < sentences.length; s++) {
      count(s, lastSeen);
    }
    for (int word = 0; word < vocabularySize; word++) {
      offsets[word + 1] += offsets[word];
    }
    commonWords = commonest();
    var bits = new long[vocabularySize];
    for (int bit = 0; bit < commonWords.length; bit++) {
      bits[commonWords[bit]] = 1L << bit;
    }
    postings = new int[offsets[vocabularySize]];
    signatures = new long[sentences.length];
    int[] next = offsets.clone();
    for (int s = 0; s < sentences.length; s++) {
      post(s, next, bits);
    }
  }

  // The work on one sentence is a method each time, which a JVM that has just started compiles
  // much sooner than a loop.
  private static int highest(int[] sentence, int soFar) {
    int highest = soFar;
    for (int word : sentence) {
      highest = Math.max(highest, word);
    }
    return highest;
  }

  private void count(int s, int[] lastSeen) {
    for (int word : sentences[s]) {
      if (lastSeen[word] != s + 1) {
        lastSeen[word] = s + 1;
        offsets[word + 1]++;
      }
    }
  }

  private void post(int s, int[] next, long[] bits) {
    for (int word : sentences[s]) {
      if (next[word] == offsets[word] || postings[next[word] - 1] != s) {
        postings[next[word]++] = s;
        signatures[s] |= bits[word];
      }
    }
  }

  /** The commonest words, in rising order of id. */
  private int[] commonest() {
    var rarestFirst =
        new PriorityQueue<Integer>(
            Comparator.comparingInt(this::frequency).thenComparingInt(w -> -w));
    for (int word = 0, needed = 1; word < vocabularySize; word++) {
      if (frequency(word) >= needed) {
        rarestFirst.add(word);
        if (rarestFirst.size() > Long.SIZE) {
          needed = frequency(rarestFirst.remove()) + 1;
        }
      }
    }
    return rarestFirst.stream().mapToInt(word -> word).sorted().toArray();
  }

  /** The number of sentences that have a word. */
  int frequency(int word) {
    return word < 0 || word >= vocabularySize ? 0 : offsets[word + 1] - offsets[word];
  }

  /** A common word's place in signatures; negative for any other word. */
  int bit(int word) {
    return Arrays.binarySearch(commonWords, word);
  }
}
