package org.taiyaku.smt.counterparts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;

/**
 * A marker, and what its pairs nearly always have on the other side. All words are {@link Keys}.
 *
 * @param counterparts any one of them will do
 * @param idioms where the marker needs none
 * @param reliability Cohen's κ: 1 if the pairs always have a counterpart, and 0 if they have one no
 *     more often than other pairs do
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Rule(int[] marker, List<int[]> counterparts, List<Idiom> idioms, double reliability) {
  // A rule counts for nothing up to the first reliability, and in full from the second.
  private static final double DOUBTFUL = 0.6;
  private static final double CERTAIN = 0.75;

  /** Words around a marker, as in "whether or not". The marker starts at {@code offset}. */
  public record Idiom(List<Integer> words, int offset) {
    boolean isAt(int[] sentence, int marker) {
      int from = marker - offset;
      return from >= 0
          && from + words.size() <= sentence.length
          && IntStream.range(0, words.size()).allMatch(k -> sentence[from + k] == words.get(k));
    }
  }

  /** How much it counts to break the rule, from 0 to 1. */
  public double strength() {
    return Math.max(0, Math.min(1, (reliability - DOUBTFUL) / (CERTAIN - DOUBTFUL)));
  }

  /** Whether the marker starts at a position, and not in an idiom. */
  boolean appliesAt(int[] sentence, int at) {
    return startsAt(marker, sentence, at)
        && idioms.stream().noneMatch(idiom -> idiom.isAt(sentence, at));
  }

  /** Whether a sentence of the other side has a counterpart. */
  public boolean isMetBy(int[] sentence) {
    return counterparts.stream().anyMatch(counterpart -> position(counterpart, sentence) >= 0);
  }

  Rule with(Set<Integer> words) {
    var more = new ArrayList<>(counterparts);
    words.forEach(word -> more.add(new int[] {word}));
    return new Rule(marker, more, idioms, reliability);
  }

  /** Where some words first occur in a sentence, or -1. */
  static int position(int[] words, int[] sentence) {
    for (int at = 0; at < sentence.length; at++) {
      if (startsAt(words, sentence, at)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean startsAt(int[] words, int[] sentence, int at) {
    return sentence[at] == words[0]
        && (words.length == 1 || (at + 1 < sentence.length && sentence[at + 1] == words[1]));
  }

  void write(ModelFile.Output out) {
    out.writeInts(marker);
    out.writeDouble(reliability);
    out.writeInt(counterparts.size());
    counterparts.forEach(out::writeInts);
    out.writeInt(idioms.size());
    for (Idiom idiom : idioms) {
      out.writeInts(idiom.words.stream().mapToInt(word -> word).toArray());
      out.writeInt(idiom.offset);
    }
  }

  static Rule read(ModelFile.Input in) {
    int[] marker = readMarker(in);
    double reliability = in.readDouble();
    in.require(reliability >= 0 && reliability <= 1, "an impossible reliability");
    var counterparts = new ArrayList<int[]>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      counterparts.add(readMarker(in));
    }
    var idioms = new ArrayList<Idiom>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      var idiom = new Idiom(Arrays.stream(in.readInts()).boxed().toList(), in.readInt());
      in.require(idiom.offset >= 0 && idiom.offset < idiom.words.size(), "an impossible idiom");
      idioms.add(idiom);
    }
    return new Rule(marker, counterparts, idioms, reliability);
  }

  private static int[] readMarker(ModelFile.Input in) {
    int[] words = in.readInts();
    in.require(words.length == 1 || words.length == 2, "a marker of the wrong length");
    return words;
  }
}
