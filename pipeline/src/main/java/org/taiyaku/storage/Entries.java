package org.taiyaku.storage;

import java.util.List;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.TranslationMemory.Entry;

/** The one place where a user's segments become the pairs that a model learns and stores. */
public final class Entries {
  private Entries() {}

  /** A segment with its pairs, given the words of its whole text. */
  public static Entry of(Segment segment, SentencePair whole) {
    return new Entry(segment, List.of(whole));
  }

  /** The pairs of some entries, in order. */
  public static List<SentencePair> pairs(List<Entry> entries) {
    return entries.stream().flatMap(entry -> entry.pairs().stream()).toList();
  }
}
