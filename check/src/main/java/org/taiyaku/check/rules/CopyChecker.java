package org.taiyaku.check.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Span;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.language.LanguageEvidence;
import org.taiyaku.core.message.Message.ProsePair;
import org.taiyaku.core.message.Prose;
import org.taiyaku.core.text.Script;
import org.taiyaku.core.text.Words;

/**
 * Finds a source, or a long run of it, that was copied and not translated. Names, code and single
 * words rightly stay as they are, so a copy must read as a phrase.
 */
final class CopyChecker implements RuleChecker {
  private static final double WHOLE = 0.95;
  private static final double PART = 0.7;
  private static final int MIN_RUN = 7;
  // A word, with whatever would make it an option, a path or an identifier.
  private static final Pattern WORD =
      Pattern.compile(
          "["
              + Script.CJK
              + "]|(?:[\\p{L}\\p{M}\\p{N}_=/@$\\\\\\-&&[^"
              + Script.CJK
              + "]]|\\.(?=\\p{L}))++");
  private static final Pattern PLAIN =
      Pattern.compile("\\p{L}[\\p{L}\\p{M}&&[^\\p{Lu}]]*+(?:-[\\p{L}\\p{M}]++){0,9}+|\\p{Lu}++");
  private static final Pattern QUOTED = Pattern.compile("[\"“„«「`][^\"“”„«»「」`]{1,300}+[\"“”»」`]");

  private static final Pattern ARGUMENT = Pattern.compile("<\\p{L}[\\p{L}_-]{0,40}+>");
  private static final Pattern OPTIONAL_ARGUMENT =
      Pattern.compile("\\[[-<(]|[\\[({][\\w-]{1,40}+ ?\\|");

  private record Word(String written, String folded, Span span) {}

  @Override
  public List<Finding> check(ParsedSegment parsed) {
    Language language = parsed.sourceLanguage();
    if (language.isSameAs(parsed.targetLanguage())) {
      return List.of();
    }
    var findings = new ArrayList<Finding>();
    for (ProsePair pair : parsed.prose()) {
      List<Word> source = words(ParsedSegment.withoutCode(pair.source()));
      String translation = ParsedSegment.withoutCode(pair.target());
      List<Word> target = words(translation);
      if (!folded(source).equals(folded(target))) {
        String unquoted =
            QUOTED.matcher(translation).replaceAll(quote -> " ".repeat(quote.group().length()));
        findings.addAll(copiedRuns(pair, source, words(unquoted), language));
      } else if (isPhrase(source, language) && !isSynopsis(pair, source)) {
        findings.add(
            finding(pair, source, target, WHOLE, "the translation is a copy of the source"));
      }
    }
    return findings;
  }

  /** A command's name and arguments stay, and only the words in angle brackets may change. */
  private static boolean isSynopsis(ProsePair pair, List<Word> words) {
    String source = pair.source().text();
    return isSmall(words.get(0))
        && (OPTIONAL_ARGUMENT.matcher(source).find()
            || !arguments(source).equals(arguments(pair.target().text())));
  }

  private static List<String> arguments(String text) {
    return ARGUMENT.matcher(text).results().map(MatchResult::group).toList();
  }

  private static boolean isPhrase(List<Word> words, Language language) {
    if (words.stream().anyMatch(CopyChecker::isUnspaced)) {
      // Japanese and Chinese share short words in ideographs.
      int letters =
          words.stream()
              .filter(CopyChecker::isUnspaced)
              .mapToInt(word -> word.written.length())
              .sum();
      return letters >= 7
          || (letters >= 3
              && words.stream()
                  .anyMatch(word -> Script.of(word.written.codePointAt(0)) != Script.HAN));
    }
    long small = words.stream().filter(CopyChecker::isSmall).count();
    long common = commonWords(words, language);
    return words.size() >= 3
        ? small >= 2 || common >= 1
        : words.size() == 2 && common >= 1 && small + common >= 2;
  }

  private static List<Finding> copiedRuns(
      ProsePair pair, List<Word> source, List<Word> target, Language language) {
    var starts = new HashMap<List<String>, Integer>();
    for (int j = 0; j + MIN_RUN <= source.size() && target.size() >= MIN_RUN; j++) {
      starts.putIfAbsent(folded(source.subList(j, j + MIN_RUN)), j);
    }
    var findings = new ArrayList<Finding>();
    for (int i = 0; i + MIN_RUN <= target.size(); i++) {
      Integer j = starts.get(folded(target.subList(i, i + MIN_RUN)));
      if (j != null) {
        int length = MIN_RUN;
        while (i + length < target.size()
            && j + length < source.size()
            && target.get(i + length).folded.equals(source.get(j + length).folded)) {
          length++;
        }
        List<Word> run = target.subList(i, i + length);
        // A title has capitals, and a list of keywords has few little words.
        List<Word> small = run.stream().filter(CopyChecker::isSmall).toList();
        if (4 * small.size() >= 3 * length && 4 * commonWords(small, language) >= length) {
          findings.add(
              finding(
                  pair,
                  source.subList(j, j + length),
                  run,
                  PART,
                  "some of the source is not translated"));
        }
        i += length - 1;
      }
    }
    return findings;
  }

  private static Finding finding(
      ProsePair pair, List<Word> source, List<Word> target, double score, String reason) {
    return new Finding(
        Finding.Kind.COPY,
        score,
        origin(pair.source(), source),
        origin(pair.target(), target),
        reason);
  }

  private static Span origin(Prose prose, List<Word> words) {
    return prose.origin(
        new Span(words.get(0).span.start(), words.get(words.size() - 1).span.end()));
  }

  private static long commonWords(List<Word> words, Language language) {
    return words.stream()
        .filter(
            word ->
                word.folded.length() > 1
                    && word.written.chars().skip(1).noneMatch(Character::isUpperCase))
        .filter(word -> LanguageEvidence.isCommonWord(word.folded, language))
        .count();
  }

  private static boolean isSmall(Word word) {
    return word.written.length() > 1 && !Character.isUpperCase(word.written.charAt(0));
  }

  private static boolean isUnspaced(Word word) {
    return Script.of(word.written.codePointAt(0)).isUnspaced();
  }

  private static List<String> folded(List<Word> words) {
    return words.stream().map(Word::folded).toList();
  }

  private static List<Word> words(String text) {
    var words = new ArrayList<Word>();
    for (Matcher word = WORD.matcher(text); word.find(); ) {
      if (PLAIN.matcher(word.group()).matches()) {
        words.add(
            new Word(word.group(), Words.fold(word.group()), new Span(word.start(), word.end())));
      }
    }
    return words;
  }
}
