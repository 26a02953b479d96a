package org.taiyaku.core.formats.base;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Metadata;

/** A segment's id and metadata as named strings, which every export format can hold. */
public final class Annotations {
  /** The names, in the order of an exported table's columns. */
  public static final List<String> NAMES =
      List.of(
          "id", "context", "plural", "syntax", "author", "date", "origin", "review", "correction");

  private static final Pattern PLURAL = Pattern.compile("([a-z]*)((?: \\d{1,9}){0,3})");
  private static final String YES = "yes";

  private Annotations() {}

  /** The values that are not empty, by name. A plural form is written as in "one 1 21 31". */
  public static Map<String, String> of(Segment segment) {
    Metadata metadata = segment.metadata();
    String counts = metadata.plural().counts().stream().map(n -> " " + n).collect(joining());
    List<String> values =
        List.of(
            segment.id(),
            metadata.context(),
            metadata.plural().category() + counts,
            metadata.syntax(),
            metadata.author(),
            metadata.date(),
            metadata.origin(),
            segment.state() == Segment.State.NEEDS_REVIEW ? YES : "",
            metadata.correction() ? YES : "");
    var named = new LinkedHashMap<String, String>();
    for (int n = 0; n < NAMES.size(); n++) {
      if (!values.get(n).isEmpty()) {
        named.put(NAMES.get(n), values.get(n));
      }
    }
    return named;
  }

  /** The segment with these values in place of its own. Its languages stay. */
  public static Segment apply(Segment segment, UnaryOperator<String> values) {
    return segment
        .withId(values.apply("id"))
        .withReview(values.apply("review").equals(YES))
        .withMetadata(
            segment
                .metadata()
                .withContext(values.apply("context"))
                .withPlural(plural(values.apply("plural")))
                .withSyntax(values.apply("syntax"))
                .withProvenance(
                    values.apply("author"), values.apply("date"), values.apply("origin"))
                .withCorrection(values.apply("correction").equals(YES)));
  }

  private static Segment.Plural plural(String written) {
    Matcher form = PLURAL.matcher(written);
    if (written.isEmpty() || !form.matches()) {
      return Segment.Plural.NONE;
    }
    return new Segment.Plural(
        form.group(1),
        Stream.of(form.group(2).split(" ", -1)).skip(1).map(Integer::valueOf).toList());
  }

  /** The first source language that any of the segments names, or empty. */
  public static String sourceLanguage(List<Segment> segments) {
    return first(segments, Metadata::sourceLanguage);
  }

  /** The same for the target. */
  public static String targetLanguage(List<Segment> segments) {
    return first(segments, Metadata::targetLanguage);
  }

  private static String first(List<Segment> segments, Function<Metadata, String> language) {
    return segments.stream()
        .map(segment -> language.apply(segment.metadata()))
        .filter(tag -> !tag.isEmpty())
        .findFirst()
        .map(LanguageChoice::canonical)
        .orElse("");
  }
}
