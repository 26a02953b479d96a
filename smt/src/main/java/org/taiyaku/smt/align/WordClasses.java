package org.taiyaku.smt.align;

import java.util.Arrays;
import org.taiyaku.core.ModelFile;

/** Sorts the words of one side into classes. Class 0 holds NULL and unknown words. */
public final class WordClasses {
  private final int[] classOf;
  private final int count;

  WordClasses(int[] classOf) {
    this.classOf = classOf;
    this.count = Math.max(1, Arrays.stream(classOf).max().orElse(0)) + 1;
  }

  /** Puts all words in class 1. */
  public static WordClasses single(int words) {
    var classOf = new int[words];
    Arrays.fill(classOf, 1, words, 1);
    return new WordClasses(classOf);
  }

  /** Gives each word that occurs {@code often} times a class of its own; the rest share class 1. */
  public static WordClasses frequent(int[] frequencies, int often) {
    var classOf = new int[frequencies.length];
    for (int word = 1, next = 2; word < classOf.length; word++) {
      classOf[word] = frequencies[word] >= often ? next++ : 1;
    }
    return new WordClasses(classOf);
  }

  public int count() {
    return count;
  }

  public int of(int word) {
    return word >= 0 && word < classOf.length ? classOf[word] : 0;
  }

  public void write(ModelFile.Output out) {
    out.writeInts(classOf);
  }

  public static WordClasses read(ModelFile.Input in) {
    int[] classOf = in.readInts();
    for (int c : classOf) {
      in.require(c >= 0 && c <= classOf.length, "an impossible word class");
    }
    return new WordClasses(classOf);
  }
}
