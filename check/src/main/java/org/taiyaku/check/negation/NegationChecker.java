package org.taiyaku.check.negation;

import java.util.List;
import java.util.Optional;
import org.taiyaku.core.Checker;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.language.LanguageEvidence;

/**
 * Finds a pair of which one side is negated and nothing on the other side answers that.
 *
 * @param source the language of sources that name none; if it is unknown, each is guessed
 * @param target the same for translations
 * @param ofSource how the source's negations are answered
 * @param ofTarget how the translation's are
 */
public record NegationChecker(
    Language source, Language target, NegationHabits ofSource, NegationHabits ofTarget)
    implements Checker {
  // Where fewer negations are answered, the language's ways are not known. A language with a list
  // gets the benefit of the doubt, so that a file with many lost negations does not silence it.
  private static final double LEAST_RELIABILITY = 0.85;
  private static final double LEAST_IF_LISTED = 0.6;

  /** The share of negations that are taken to be faulty, against those that are put another way. */
  private static final double FAULTY = 0.02;

  // A long text that is freely translated has room to say no in some way that no list knows.
  private static final double USUAL_WORDS = 20;
  private static final double MOST_RISK = 0.2;

  private record Unanswered(Span negator, double score) {}

  @Override
  public List<Finding> check(Segment segment, SentencePair words) {
    Negators from = negators(segment.metadata().sourceLanguage(), source, words.source());
    Negators to = negators(segment.metadata().targetLanguage(), target, words.target());
    return unanswered(words, from, to, ofSource)
        .map(
            lost ->
                new Finding(
                    Finding.Kind.NEGATION,
                    lost.score,
                    lost.negator,
                    null,
                    "the translation lacks this negation"))
        .or(
            () ->
                unanswered(words.reversed(), to, from, ofTarget)
                    .map(
                        added ->
                            new Finding(
                                Finding.Kind.NEGATION,
                                added.score,
                                null,
                                added.negator,
                                "the source lacks this negation")))
        .stream()
        .toList();
  }

  private static Negators negators(String named, Language usual, Sentence text) {
    Language language = Language.of(named);
    return Negators.of(
        language.isKnown()
            ? language
            : usual.isKnown() ? usual : LanguageEvidence.of(text.text()).language());
  }

  private static Optional<Unanswered> unanswered(
      SentencePair pair, Negators here, Negators there, NegationHabits habits) {
    double reliability = habits.reliability(there.isListed());
    int words = pair.source().size();
    if (words > USUAL_WORDS && (1 - reliability) * words / USUAL_WORDS > MOST_RISK) {
      return Optional.empty();
    }
    if (reliability < (there.isListed() ? LEAST_IF_LISTED : LEAST_RELIABILITY)) {
      return Optional.empty();
    }
    return lost(pair, here, there, habits.possible())
        .filter(
            negator ->
                !isKeyword(negator.in(pair.source().text()), pair.target())
                    && !habits.excuses(pair))
        .map(
            negator -> new Unanswered(negator, Math.max(0.5, FAULTY / (FAULTY + 1 - reliability))));
  }

  private static Optional<Span> lost(
      SentencePair pair, Negators here, Negators there, PossibleNegators possible) {
    Optional<Span> sure = here.sure(pair.source().text());
    return sure.isEmpty()
        ? possible.unanswered(pair, here, there)
        : sure.filter(negator -> !NegationHabits.isAnsweredByList(pair, here, there, possible));
  }

  /** The NOT of a query language stands in the translation as it is. */
  private static boolean isKeyword(String negator, Sentence other) {
    return negator.length() > 1
        && negator.chars().allMatch(Character::isUpperCase)
        && other.words().contains(negator);
  }
}
