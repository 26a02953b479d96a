package org.taiyaku.translating;

import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

/** Takes a sentence out of all capitals, as engines know it, and puts its translation into them. */
final class Capitals {
  private Capitals() {}

  /** The number of words in capitals; or 0 if any other word but code has letters. */
  static int shoutedWords(Sentence sentence) {
    int count = 0;
    for (String word : sentence.words()) {
      if (!Words.isVerbatim(word)) {
        if (word.codePoints().anyMatch(c -> Character.isLetter(c) && !Character.isUpperCase(c))) {
          return 0;
        }
        count += word.codePoints().filter(Character::isUpperCase).count() > 1 ? 1 : 0;
      }
    }
    return count;
  }

  /** In small letters, but for the first. */
  static Sentence lower(Sentence sentence, Language language) {
    return capitalise(recase(sentence, language::lower), language);
  }

  static Sentence upper(Sentence sentence, Language language) {
    return recase(sentence, language::upper);
  }

  static Sentence capitalise(Sentence sentence, Language language) {
    return respell(
        sentence,
        j ->
            j == 0 && !Words.isVerbatim(sentence.word(j))
                ? language.capitalise(sentence.surface(j))
                : sentence.surface(j));
  }

  /** Whether two sentences of one length have the same identifiers, in which case matters. */
  static boolean haveTheSameCode(Sentence one, Sentence other) {
    return IntStream.range(0, one.size())
        .allMatch(j -> !Words.isVerbatim(one.word(j)) || one.word(j).equals(other.word(j)));
  }

  /** Whether two sentences differ at most in the case of their words' first letters. */
  static boolean differOnlyInInitials(Sentence one, Sentence other) {
    return IntStream.range(0, one.size())
        .allMatch(j -> one.word(j).substring(1).equals(other.word(j).substring(1)));
  }

  private static Sentence recase(Sentence sentence, UnaryOperator<String> change) {
    return respell(
        sentence,
        j ->
            Words.isVerbatim(sentence.word(j))
                ? sentence.surface(j)
                : change.apply(sentence.surface(j)));
  }

  static Sentence respell(Sentence sentence, IntFunction<String> spelling) {
    var text = new StringBuilder();
    var bounds = new int[2 * sentence.size()];
    for (int j = 0; j < sentence.size(); j++) {
      bounds[2 * j] = text.append(sentence.gapBefore(j)).length();
      bounds[2 * j + 1] = text.append(spelling.apply(j)).length();
    }
    return new Sentence(text.append(sentence.gapBefore(sentence.size())).toString(), bounds);
  }
}
