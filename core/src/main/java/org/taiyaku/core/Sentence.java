package org.taiyaku.core;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.text.Words;

/**
 * A text with its words marked. Words are the unit of links, edit distance and omissions. The text
 * itself is untouched, so nothing is lost.
 */
public final class Sentence {
  /** The most words that a sentence may have to be learned from, aligned, translated or checked. */
  public static final int MAX_WORDS = 1000;

  private final String text;
  private final int[] bounds;

  /** Marks words by their offsets in {@code text}: start, end, start, end, in rising order. */
  public Sentence(String text, int[] bounds) {
    int previous = 0;
    for (int i = 0; i < bounds.length; i += 2) {
      if (i + 1 == bounds.length
          || bounds[i] < previous
          || bounds[i + 1] <= bounds[i]
          || bounds[i + 1] > text.length()) {
        throw new IllegalArgumentException("word " + i / 2 + " has impossible offsets");
      }
      previous = bounds[i + 1];
    }
    this.text = text;
    this.bounds = bounds.clone();
  }

  /** Takes the tokens between spaces as they are. */
  public static Sentence ofTokens(String text) {
    var bounds = IntStream.builder();
    boolean inWord = false;
    for (int i = 0; i <= text.length(); i++) {
      if (inWord != (i < text.length() && !isSpace(text.charAt(i)))) {
        bounds.add(i);
        inWord = !inWord;
      }
    }
    return new Sentence(text, bounds.build().toArray());
  }

  /** Puts a space between words, none of which may be empty. */
  public static Sentence ofWords(List<String> words) {
    var bounds = new int[2 * words.size()];
    for (int word = 0; word < words.size(); word++) {
      bounds[2 * word] = word == 0 ? 0 : bounds[2 * word - 1] + 1;
      bounds[2 * word + 1] = bounds[2 * word] + words.get(word).length();
    }
    return new Sentence(String.join(" ", words), bounds);
  }

  /** What separates words everywhere: white space, no-break and ideographic spaces included. */
  public static boolean isSpace(int codePoint) {
    return Words.isSpace(codePoint);
  }

  /** The text as it was given. */
  public String text() {
    return text;
  }

  /** The number of words. */
  public int size() {
    return bounds.length / 2;
  }

  /** Whether there are no words. */
  public boolean isEmpty() {
    return bounds.length == 0;
  }

  /** Where a word starts in the text, in UTF-16 units. */
  public int start(int word) {
    return bounds[2 * word];
  }

  /** Where a word ends in the text, exclusive. */
  public int end(int word) {
    return bounds[2 * word + 1];
  }

  /** A word as the text writes it. */
  public String surface(int word) {
    return text.substring(start(word), end(word));
  }

  /** A word as models know it: in Unicode NFC, unless it has over 1,000 characters. */
  public String word(int word) {
    return Words.normalise(surface(word), Normalizer.Form.NFC);
  }

  /** Every {@link #word}, in a new list. */
  public List<String> words() {
    return IntStream.range(0, size()).mapToObj(this::word).toList();
  }

  /** The text before a word and after the previous one; for {@code size()}, the trailing text. */
  public String gapBefore(int word) {
    return text.substring(
        word == 0 ? 0 : end(word - 1), word == size() ? text.length() : start(word));
  }

  /** The words from {@code start} up to {@code end}, with the text between them. */
  public Sentence slice(int start, int end) {
    int offset = start(start);
    int[] moved = Arrays.stream(bounds, 2 * start, 2 * end).map(at -> at - offset).toArray();
    return new Sentence(text.substring(offset, end(end - 1)), moved);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sentence that
        && text.equals(that.text)
        && Arrays.equals(bounds, that.bounds);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
