package org.taiyaku.storage;

import java.util.List;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.message.Prose;
import org.taiyaku.smt.TranslationMemory.Entry;

/** The one place where a user's segments become the pairs that a model learns and stores. */
public final class Entries {
  private Entries() {}

  /**
   * A segment with its pairs. Engines learn the prose that they will be given to translate: without
   * paired tags and access keys, and a pair for each plural or select branch.
   *
   * @param whole the words of the segment's own text
   */
  public static Entry of(Segment segment, SentencePair whole, Tokenizers tokenizers) {
    if (tokenizers.equals(Tokenizers.SPACES)) {
      return new Entry(segment, List.of(whole));
    }
    Message message =
        Message.parse(segment.source(), MessageSyntax.of(segment.metadata().syntax()));
    List<SentencePair> prose =
        message.pairProse(message.parseTranslation(segment.target())).stream()
            .map(
                each ->
                    new SentencePair(
                        words(each.source(), whole.source(), tokenizers.source()),
                        words(each.target(), whole.target(), tokenizers.target())))
            .filter(SentencePair::isUsable)
            .distinct()
            .toList();
    return new Entry(segment, prose.isEmpty() ? List.of(whole) : prose);
  }

  private static Sentence words(Prose prose, Sentence whole, Tokenizer tokenizer) {
    return Tokenizers.words(
        prose, prose.text().equals(whole.text()) ? whole : tokenizer.tokenize(prose.text()));
  }

  /** The pairs of some entries, in order. */
  public static List<SentencePair> pairs(List<Entry> entries) {
    return entries.stream().flatMap(entry -> entry.pairs().stream()).toList();
  }
}
