package org.taiyaku.translating;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.Message;

/** Makes the translation of a plural form agree with its count. Threads may share it. */
final class PluralAgreement {
  private static final int COUNTS_TRIED = 120;

  private final Supplier<List<Segment>> entries;
  private final Tokenizer target;
  private @Nullable PluralEndings endings;

  PluralAgreement(Supplier<List<Segment>> entries, Tokenizer target) {
    this.entries = entries;
    this.target = target;
  }

  /** The categories that whole counts of a usual size take. */
  private static List<String> categories(Language language) {
    return IntStream.range(0, COUNTS_TRIED).mapToObj(language::pluralCategory).distinct().toList();
  }

  /** Whether a language has forms that a singular and a plural source cannot tell apart. */
  static boolean hasMoreForms(Language language) {
    return categories(language).size() > 2;
  }

  /** Most jobs have no plural, so the memory is read through only for the first that has. */
  private synchronized PluralEndings endings() {
    if (endings == null) {
      endings = new PluralEndings(entries.get(), target);
    }
    return endings;
  }

  /**
   * A translation with the endings of a category, or nothing if they are not known.
   *
   * @param count the source's word for the count
   */
  Optional<Hypothesis> agree(Hypothesis found, String count, String category, Language language) {
    Sentence words = found.sentence();
    int place = found.words().indexOf(count);
    if (place < 0 || place != found.words().lastIndexOf(count)) {
      // A stored translation may number its directives.
      place = PluralEndings.wordAt(Message.parse(words.text()).prose().count(), words);
    }
    if (place < 0) {
      return Optional.of(found);
    }
    // Catalogues have no form for fractions or millions, and that of 2 comes closest.
    String wanted = categories(language).contains(category) ? category : language.pluralCategory(2);
    return endings()
        .inflect(found.words(), place, wanted)
        .map(inflected -> inflected.equals(found.words()) ? found : respelled(found, inflected));
  }

  private static Hypothesis respelled(Hypothesis found, List<String> words) {
    if (found.text().isEmpty()) {
      return found.withWords(words);
    }
    return found
        .respelled(Capitals.respell(found.sentence(), words::get))
        .withOrigin(
            found.origin() == Hypothesis.Origin.MEMORY ? Hypothesis.Origin.SEARCH : found.origin());
  }
}
