package org.taiyaku.translating;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.text.Words;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.smt.TranslationMemory.Match;

/**
 * What may be taken whole from the translation memory, before any engine is asked.
 *
 * @param memory none if the model has none, or if the user wants the engine's own translation
 * @param engineBuildsOnIt whether the engine repairs stored pairs
 */
record Recall(Optional<TranslationMemory> memory, boolean engineBuildsOnIt)
    implements Layout.Memory {
  // The share of a sentence's words that its stored counterpart must have.
  private static final double ALIKE = 0.5;

  /** The stored translation of a segment's very text, with its code. */
  Optional<Hypothesis> whole(Segment segment, Tokenizer target) {
    return memory
        .flatMap(stored -> stored.lookUp(segment))
        .filter(entry -> suitsPluralForm(entry, segment.metadata()))
        .map(entry -> recalled(entry.source(), target.tokenize(entry.target())));
  }

  /** What was stored for another form of the same source has that form's endings. */
  private static boolean suitsPluralForm(Segment entry, Segment.Metadata wanted) {
    String category = wanted.plural().category();
    return category.isEmpty()
        || category.equals(entry.metadata().plural().category())
        || !PluralAgreement.hasMoreForms(Language.of(wanted.targetLanguage()));
  }

  /** The stored translation of a sentence, which may be in capitals or in title case. */
  Optional<Hypothesis> sentence(
      Sentence source, Segment.Metadata about, Language target, Tokenizer words) {
    Optional<Match> match = memory.flatMap(stored -> stored.exactMatchIgnoringCase(source, about));
    if (match.isEmpty()) {
      return Optional.empty();
    }
    Sentence stored = match.orElseThrow().pair().source();
    Sentence whole = match.orElseThrow().pair().target();
    Sentence translation = whole.slice(0, whole.size());
    if (stored.words().equals(source.words())) {
      // Of "Open" and "_Open", which have the same prose, the one that is this very text wins.
      return whole(Segment.of(source.text(), "").withMetadata(about), words)
          .map(found -> found.sentence().text())
          .filter(text -> Message.parse(text).prose().text().equals(text))
          .map(text -> recalled(source.text(), words.tokenize(Words.strip(text))))
          .or(() -> Optional.of(recalled(stored.text(), translation)));
    } else if (!Capitals.haveTheSameCode(source, stored)) {
      return Optional.empty();
    } else if (Capitals.shoutedWords(source) > 0) {
      return Optional.of(recalled(stored.text(), Capitals.upper(translation, target)));
    } else if (source.size() > 1
        && Character.isUpperCase(source.word(0).codePointAt(0))
        && Capitals.differOnlyInInitials(source, stored)) {
      // One word with another case, such as May, is often another word.
      return Optional.of(recalled(stored.text(), Capitals.capitalise(translation, target)));
    }
    return Optional.empty();
  }

  private static Hypothesis recalled(String source, Sentence translation) {
    return Hypothesis.of(translation, 0)
        .withOrigin(Hypothesis.Origin.MEMORY)
        .withExplanation(List.of("example (100%): " + source, "its translation: " + translation));
  }

  @Override
  public boolean holds(Sentence text) {
    return memory.flatMap(stored -> stored.exactMatch(text)).isPresent();
  }

  /**
   * A decoder that is given several sentences can mix them, or drop one, unless its example has
   * them all. A sentence that is stored by itself is better taken from there.
   */
  @Override
  public boolean holdsTheLike(Sentence text, List<Sentence> sentences) {
    return engineBuildsOnIt
        && sentences.stream().noneMatch(this::holds)
        && memory.orElseThrow().search(text, 1).stream()
            .anyMatch(match -> areAlike(sentences, Layout.split(match.pair().source())));
  }

  private static boolean areAlike(List<Sentence> sentences, List<Sentence> stored) {
    return sentences.size() == stored.size()
        && IntStream.range(0, stored.size()).allMatch(s -> isLike(sentences.get(s), stored.get(s)));
  }

  private static boolean isLike(Sentence sentence, Sentence stored) {
    var words = new HashSet<>(stored.words());
    return sentence.words().stream().filter(words::contains).count() > ALIKE * sentence.size();
  }
}
