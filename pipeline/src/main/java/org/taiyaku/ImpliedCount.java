package org.taiyaku;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.text.Placeholders;

/**
 * The directive of a plural form's count, where the translation says the number in words or by its
 * grammar: "%d file" as "un fichier". The detector is not shown it, and it scores 0.
 *
 * @param word its place among the source's words, or −1 if the pair has no such directive
 */
record ImpliedCount(SentencePair pair, int word) {
  private static final Predicate<String> COUNT =
      Pattern.compile(
              "%(?:\\d+\\$|\\(\\w+\\))?[-+#'\\d]*+(?:hh|ll|[hlwzjt])?[diu]"
                  + "|(?:%\\(|[%$]?\\{\\{? ?)(?:n|num|number|count)\\b.*")
          .asMatchPredicate();

  static ImpliedCount of(Segment segment, SentencePair pair) {
    if (!segment.impliesCount() || !pair.isUsable() || pair.source().size() == 1) {
      return new ImpliedCount(pair, -1);
    }
    List<String> source = pair.source().words();
    return new ImpliedCount(
        pair,
        Placeholders.compare(source, pair.target().words()).missing().stream()
            .filter(COUNT)
            .findFirst()
            .map(source::indexOf)
            .orElse(-1));
  }

  /** The pair that the detector should judge. */
  SentencePair hidden() {
    if (word < 0) {
      return pair;
    }
    Sentence source = pair.source();
    int[] bounds =
        IntStream.range(0, source.size())
            .filter(j -> j != word)
            .flatMap(j -> IntStream.of(source.start(j), source.end(j)))
            .toArray();
    return new SentencePair(new Sentence(source.text(), bounds), pair.target());
  }

  /** The check of {@link #hidden}, with the directive back among its words. */
  Check restore(Check check) {
    if (word < 0) {
      return check;
    }
    Sentence source = pair.source();
    var words = new ArrayList<>(check.words());
    words.add(
        word, new Check.Word(source.surface(word), source.start(word), source.end(word), 0, false));
    return new Check(
        check.source(),
        check.translation(),
        check.status(),
        check.score(),
        words,
        check.findings(),
        check.seenInTraining());
  }
}
