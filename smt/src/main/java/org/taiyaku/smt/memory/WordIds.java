package org.taiyaku.smt.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.text.Vocabulary;

/** An immutable vocabulary that can be extended without copying the bulk of its words. */
public final class WordIds {
  private final int reserved;
  private final Vocabulary bulk;
  private final Vocabulary recent;

  /** Starts with no words, and the ids below {@code reserved} set aside. */
  public WordIds(int reserved) {
    this(reserved, List.of());
  }

  private WordIds(int reserved, List<String> words) {
    this(reserved, new Vocabulary(reserved, words), List.of());
  }

  private WordIds(int reserved, Vocabulary bulk, List<String> recent) {
    this.reserved = reserved;
    this.bulk = bulk;
    this.recent = new Vocabulary(bulk.size(), recent);
  }

  /** The number of ids, reserved ones included. */
  public int size() {
    return recent.size();
  }

  /** A word's id, or {@link Vocabulary#ABSENT}. */
  public int id(String word) {
    int id = bulk.id(word);
    return id == Vocabulary.ABSENT ? recent.id(word) : id;
  }

  /** Each word's {@link #id}. */
  public int[] ids(List<String> words) {
    return words.stream().mapToInt(this::id).toArray();
  }

  /** The word with an id that is not reserved. */
  public String word(int id) {
    return id < bulk.size() ? bulk.word(id) : recent.word(id);
  }

  /** Starts to add words. This vocabulary stays as it is. */
  public Extension extend() {
    return new Extension();
  }

  private List<String> words(int from) {
    return IntStream.range(from, size()).mapToObj(this::word).toList();
  }

  /** Writes the words. */
  public void write(ModelFile.Output out) {
    out.writeStrings(words(reserved));
  }

  /** Reads what {@link #write} wrote. */
  public static WordIds read(ModelFile.Input in, int reserved) {
    return new WordIds(reserved, in.readStrings());
  }

  /** Numbers new words after the old ones. */
  public final class Extension {
    private final Vocabulary.Builder added = new Vocabulary.Builder(size());

    private Extension() {}

    /** The word's id, new if need be. */
    public int add(String word) {
      int id = id(word);
      return id == Vocabulary.ABSENT ? added.add(word) : id;
    }

    /** The old words and the new. */
    public WordIds build() {
      Vocabulary fresh = added.build();
      if (fresh.size() == size()) {
        return WordIds.this;
      }
      boolean few = fresh.size() - bulk.size() <= 4 * Math.sqrt(bulk.size());
      var words = new ArrayList<>(words(few ? bulk.size() : reserved));
      IntStream.range(size(), fresh.size()).mapToObj(fresh::word).forEach(words::add);
      return few ? new WordIds(reserved, bulk, words) : new WordIds(reserved, words);
    }
  }
}
