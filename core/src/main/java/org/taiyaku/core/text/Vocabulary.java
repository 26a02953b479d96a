package org.taiyaku.core.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers distinct strings. The lowest ids are reserved for markers such as NULL or the end of a
 * sentence; they have no spelling, so no word can be mistaken for one.
 */
public final class Vocabulary {
  /** The id of a string that is not here. */
  public static final int ABSENT = -1;

  private final int reserved;
  private final List<String> words;
  private final Map<String, Integer> ids = new HashMap<>();

  /** Numbers distinct words in their order, from {@code reserved}. */
  public Vocabulary(int reserved, List<String> words) {
    this.reserved = reserved;
    this.words = List.copyOf(words);
    for (String word : this.words) {
      if (ids.put(word, reserved + ids.size()) != null) {
        throw new IllegalArgumentException("the word is listed twice: " + word);
      }
    }
  }

  /** The words in the order of their ids. */
  public List<String> words() {
    return words;
  }

  /** The number of ids, reserved ones included. */
  public int size() {
    return reserved + words.size();
  }

  /** A word's id, or {@link #ABSENT}. */
  public int id(String word) {
    return ids.getOrDefault(word, ABSENT);
  }

  /** The word with an id that is not reserved. */
  public String word(int id) {
    return words.get(id - reserved);
  }

  /** Numbers words as they are first met. */
  public static final class Builder {
    private final int reserved;
    private final List<String> words = new ArrayList<>();
    private final Map<String, Integer> ids = new HashMap<>();

    /** Starts numbering at {@code reserved}. */
    public Builder(int reserved) {
      this.reserved = reserved;
    }

    /** The word's id, new if need be. */
    public int add(String word) {
      Integer known = ids.get(word);
      if (known != null) {
        return known;
      }
      int id = reserved + words.size();
      words.add(word);
      ids.put(word, id);
      return id;
    }

    /** The words so far. */
    public Vocabulary build() {
      return new Vocabulary(reserved, words);
    }
  }
}
