package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.WordAligner;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.MessageTemplate;
import org.taiyaku.core.message.Prose;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.translating.Layout.Piece;

/** A text as the sentences that an engine sees, and the way back from their translations. */
final class PreparedText {
  private final List<Passage> passages;
  private final @Nullable MessageTemplate template;

  /** Some prose with its words; or, with no prose, text that is tokenised already. */
  private record Passage(@Nullable Prose prose, Sentence words, Layout layout) {}

  private PreparedText(List<Passage> passages, @Nullable MessageTemplate template) {
    this.passages = passages;
    this.template = template;
  }

  /** Tokens are the user's own, so no code is taken out from among them. */
  static PreparedText ofTokens(Sentence tokens, Layout.Memory memory) {
    return new PreparedText(
        List.of(new Passage(null, tokens, new Layout(tokens, false, memory))), null);
  }

  static PreparedText of(Message message, Language target, Tokenizer source, Layout.Memory memory) {
    MessageTemplate template = message.into(target);
    var passages = new ArrayList<Passage>();
    for (Prose prose : template.passages()) {
      Sentence words = Tokenizers.words(prose, source.tokenize(prose.text()));
      passages.add(new Passage(prose, words, new Layout(words, true, memory)));
    }
    return new PreparedText(passages, template);
  }

  /**
   * A sentence to translate.
   *
   * @param category that of the ICU plural branch which it is in, or empty
   * @param count its word that would be the count of a plural form, or empty
   */
  record Item(Translator.Request request, String category, String count) {}

  /** The sentences in order, each with its variables to copy. */
  List<Item> items() {
    var items = new ArrayList<Item>();
    for (Passage passage : passages) {
      var variables = new BitSet();
      if (passage.prose != null) {
        passage.prose.variables().forEach(span -> variables.set(span.start(), span.end()));
      }
      String category = passage.prose == null ? "" : passage.prose.pluralCategory();
      int count =
          passage.prose == null ? -1 : PluralEndings.wordAt(passage.prose.count(), passage.words);
      for (Piece piece : passage.layout.pieces()) {
        List<Integer> copied =
            IntStream.range(0, piece.sentence().size())
                .filter(
                    j ->
                        !variables
                            .get(
                                passage.words.start(piece.first() + j),
                                passage.words.end(piece.first() + j))
                            .isEmpty())
                .boxed()
                .toList();
        items.add(
            new Item(
                new Translator.Request(
                    piece.sentence(), new Constraints(copied, List.of(), List.of())),
                category,
                copied.contains(count - piece.first()) ? passage.words.word(count) : ""));
      }
    }
    return items;
  }

  /**
   * The whole translation, with its code back in it.
   *
   * @param translations one for each of {@link #items}
   * @param aligner places tags and access keys where a translation has no links of its own
   */
  Prose.Restored write(List<Hypothesis> translations, Tokenizer target, WordAligner aligner) {
    var texts = new ArrayList<String>();
    var repairs = new LinkedHashSet<String>();
    int first = 0;
    for (Passage passage : passages) {
      List<Hypothesis> own = translations.subList(first, first + passage.layout.pieces().size());
      first += own.size();
      String text = passage.layout.write(own, target);
      if (passage.prose == null) {
        texts.add(text);
      } else {
        List<Prose.Link> links =
            passage.prose.needsLinks() ? links(passage, own, text, aligner) : List.of();
        Prose.Restored restored = passage.prose.restore(text, links);
        texts.add(restored.text());
        repairs.addAll(restored.repairs());
      }
    }
    return new Prose.Restored(
        template == null ? texts.get(0) : template.write(texts), List.copyOf(repairs));
  }

  /** Links each sentence to its translation, at offsets in the passage and in its written text. */
  private static List<Prose.Link> links(
      Passage passage, List<Hypothesis> translations, String text, WordAligner aligner) {
    var links = new ArrayList<Prose.Link>();
    Iterator<Hypothesis> next = translations.iterator();
    int at = 0;
    for (Piece piece : passage.layout.pieces()) {
      Hypothesis translation = next.next();
      var spans = new ArrayList<Span>();
      for (String word : translation.words()) {
        int start = text.indexOf(word, at);
        at = start < 0 ? at : start + word.length();
        spans.add(new Span(start < 0 ? at : start, at));
      }
      for (WordLink link : links(piece.sentence(), translation, aligner)) {
        int j = piece.first() + link.source();
        links.add(
            new Prose.Link(
                new Span(passage.words.start(j), passage.words.end(j)), spans.get(link.target())));
      }
    }
    return links;
  }

  private static List<WordLink> links(
      Sentence source, Hypothesis translation, WordAligner aligner) {
    List<Integer> own = translation.links();
    return own.isEmpty()
        ? aligner.links(new SentencePair(source, translation.sentence()))
        : IntStream.range(0, own.size())
            .filter(i -> own.get(i) >= 0)
            .mapToObj(i -> new WordLink(own.get(i), i, 1))
            .toList();
  }
}
