package org.taiyaku.storage;

import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.language.Language;

/** The languages that a model translates from and into. Either may be unknown. */
public record LanguagePair(Language source, Language target) {
  private static final String SOURCE = "source language";
  private static final String TARGET = "target language";

  /** What a model's provenance records. */
  public static LanguagePair of(Model model) {
    var entries = model.get(Part.PROVENANCE).entries();
    return of(entries.getOrDefault(SOURCE, ""), entries.getOrDefault(TARGET, ""));
  }

  /** What a corpus says of itself. A side on which it contradicts itself is unknown. */
  public static LanguagePair of(List<Segment> corpus) {
    return new LanguagePair(
        agreed(corpus, Segment.Metadata::sourceLanguage),
        agreed(corpus, Segment.Metadata::targetLanguage));
  }

  private static LanguagePair of(String source, String target) {
    return new LanguagePair(Language.of(source), Language.of(target));
  }

  private static Language agreed(List<Segment> corpus, Function<Segment.Metadata, String> side) {
    List<Language> named =
        corpus.stream()
            .map(Segment::metadata)
            .map(side)
            .distinct()
            .map(Language::of)
            .filter(Language::isKnown)
            .distinct()
            .toList();
    boolean agree = named.stream().allMatch(one -> named.stream().noneMatch(one::conflictsWith));
    return named.isEmpty() || !agree ? Language.UNKNOWN : named.get(0);
  }

  /** Adds the languages that are known. */
  public Provenance addTo(Provenance provenance) {
    Provenance more = source.isKnown() ? provenance.with(SOURCE, source.tag()) : provenance;
    return target.isKnown() ? more.with(TARGET, target.tag()) : more;
  }

  /** These languages, with the other pair's where they are unknown. It must not contradict them. */
  public LanguagePair completedBy(LanguagePair other) {
    if (conflictsWith(other)) {
      throw new InputException(
          InputException.Kind.WRONG_LANGUAGE, "the model translates " + this + ", not " + other);
    }
    return new LanguagePair(
        source.isKnown() ? source : other.source, target.isKnown() ? target : other.target);
  }

  /** Gives a segment these languages where it names none. */
  public Segment label(Segment segment) {
    Segment.Metadata about = segment.metadata();
    return segment.withMetadata(
        about.withLanguages(
            about.sourceLanguage().isEmpty() ? source.tag() : about.sourceLanguage(),
            about.targetLanguage().isEmpty() ? target.tag() : about.targetLanguage()));
  }

  /** Refuses the first segment that names another language than a model of these. */
  public void requireOf(List<Segment> segments) {
    var seen = new HashSet<List<String>>();
    for (Segment segment : segments) {
      String from = segment.metadata().sourceLanguage();
      String into = segment.metadata().targetLanguage();
      if (seen.add(List.of(from, into)) && conflictsWith(of(from, into))) {
        throw new InputException(
            InputException.Kind.WRONG_LANGUAGE,
            segment.file(),
            segment.line(),
            "this is translated " + of(from, into) + ", but the model translates " + this);
      }
    }
  }

  /** Whether either language is known to differ. */
  public boolean conflictsWith(LanguagePair other) {
    return source.conflictsWith(other.source) || target.conflictsWith(other.target);
  }

  /** Whether the targets are known to agree, and the sources do not differ: PO names no source. */
  public boolean isSameAs(LanguagePair other) {
    return target.isSameAs(other.target) && !conflictsWith(other);
  }

  /** As in "from English (en) into German (de)". */
  @Override
  public String toString() {
    return (source.isKnown() ? "from " + named(source) + " " : "") + "into " + named(target);
  }

  private static String named(Language language) {
    return language.name() + (language.isKnown() ? " (" + language.tag() + ")" : "");
  }
}
