package org.taiyaku.smt.memory;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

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

  Shard(int first, int[][] sentences, int longestPhrase) {
    this.first = first;
    this.sentences = sentences;
    lengths = Arrays.stream(sentences).mapToInt(sentence -> sentence.length).toArray();
    vocabularySize = 1 + Arrays.stream(sentences).flatMapToInt(Arrays::stream).max().orElse(0);
    suffixes =
        new SuffixArray(
            longestPhrase == 0 ? new int[0][] : sentences, vocabularySize, longestPhrase);
    offsets = new int[vocabularySize + 1];
    var lastSeen = new int[vocabularySize];
    for (int s = 0; s < sentences.length; s++) {
      for (int word : sentences[s]) {
        if (lastSeen[word] != s + 1) {
          lastSeen[word] = s + 1;
          offsets[word + 1]++;
        }
      }
    }
    for (int word = 0; word < vocabularySize; word++) {
      offsets[word + 1] += offsets[word];
    }
    postings = new int[offsets[vocabularySize]];
    int[] next = offsets.clone();
    for (int s = 0; s < sentences.length; s++) {
      for (int word : sentences[s]) {
        if (next[word] == offsets[word] || postings[next[word] - 1] != s) {
          postings[next[word]++] = s;
        }
      }
    }
    commonWords =
        IntStream.range(0, vocabularySize)
            .filter(word -> frequency(word) > 0)
            .boxed()
            .sorted(Comparator.comparingInt(word -> -frequency(word)))
            .limit(Long.SIZE)
            .mapToInt(word -> word)
            .sorted()
            .toArray();
    signatures = new long[sentences.length];
    for (int bit = 0; bit < commonWords.length; bit++) {
      for (int p = offsets[commonWords[bit]]; p < offsets[commonWords[bit] + 1]; p++) {
        signatures[postings[p]] |= 1L << bit;
      }
    }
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
