package org.taiyaku.check.rules;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.taiyaku.core.Checker;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.language.LanguageEvidence;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.MessageSyntax;

/** The checks that need no model: code, numbers, addresses, terms, copies and language. */
public final class Rules implements Checker {
  private static final int SAMPLE = 300;

  private final MessageSyntax syntax;
  private final Language source;
  private final Language target;
  private final List<RuleChecker> checkers;

  private Rules(Glossary glossary, MessageSyntax syntax, Language source, Language target) {
    this.syntax = syntax;
    this.source = source;
    this.target = target;
    checkers =
        List.of(
            new CopyChecker(),
            new LanguageChecker(),
            new CodeChecker(),
            new NumberChecker(),
            new AddressChecker(),
            new TermChecker(glossary));
  }

  /** The rules for two languages, which may be unknown. A segment that names its own has those. */
  public static Rules of(
      Glossary glossary, MessageSyntax syntax, Language source, Language target) {
    return new Rules(glossary, syntax, source, target);
  }

  /** The same, where a language that is unknown is taken to be that of most of these segments. */
  public static Rules of(
      Glossary glossary,
      MessageSyntax syntax,
      Language source,
      Language target,
      List<Segment> segments) {
    Language from = source.isKnown() ? source : guess(segments, Segment::source);
    Language to = target.isKnown() ? target : guess(segments, Segment::target);
    // A file that is mostly copies must not teach that they are in the right language.
    boolean untranslated = !target.isKnown() && to.isSameAs(from);
    return new Rules(glossary, syntax, from, untranslated ? Language.UNKNOWN : to);
  }

  private static Language guess(List<Segment> segments, Function<Segment, String> side) {
    int stride = 1 + segments.size() / SAMPLE;
    String sample =
        IntStream.range(0, segments.size())
            .filter(n -> n % stride == 0)
            .mapToObj(
                n -> ParsedSegment.withoutCode(Message.parse(side.apply(segments.get(n))).prose()))
            .collect(Collectors.joining("\n"));
    return LanguageEvidence.of(sample).language();
  }

  /** The language of a source that names none. */
  public Language source() {
    return source;
  }

  /** The language of a translation that names none. */
  public Language target() {
    return target;
  }

  /** The findings of a segment with text on both sides. */
  public List<Finding> check(Segment segment) {
    Language from = own(segment.metadata().sourceLanguage(), source);
    Language to = own(segment.metadata().targetLanguage(), target);
    var parsed = ParsedSegment.of(segment, syntax, from, to);
    return checkers.stream().flatMap(checker -> checker.check(parsed).stream()).distinct().toList();
  }

  @Override
  public List<Finding> check(Segment segment, SentencePair words) {
    return check(segment);
  }

  private static Language own(String tag, Language fallback) {
    Language language = Language.of(tag);
    return language.isKnown() ? language : fallback;
  }
}
