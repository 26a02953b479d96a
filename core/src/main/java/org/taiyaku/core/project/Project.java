package org.taiyaku.core.project;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.keyed.LocalisedPath;
import org.taiyaku.core.language.Language;

/**
 * The translations in some files and directories. A file in one language is matched with its source
 * by its platform's convention, such as {@code values-de}, {@code de.lproj} or {@code de.json}.
 */
public final class Project {
  /**
   * One translation.
   *
   * @param source the file that it translates, or the same file if that holds both languages
   * @param target the file that holds it
   * @param options how to read it
   * @param isDocument whether the files are running text, whose sentences may have to be paired
   */
  public record Part(Path source, Path target, Corpus.Options options, boolean isDocument) {
    /** Its segments. */
    public Corpus corpus() {
      return source.equals(target)
          ? Corpus.of(target, options)
          : Corpus.of(source, target, options);
    }

    /** The language that the translation's path names. */
    public Language language() {
      return source.equals(target)
          ? LocalisedPath.language(target)
          : LocalisedPath.language(target, source);
    }
  }

  /** Reads a part. Give one to pair the sentences of documents that are not built alike. */
  @FunctionalInterface
  public interface PartReader {
    /** The part's segments. */
    List<Segment> read(Part part) throws IOException;
  }

  private final List<Part> parts;
  private final List<MissingFile> missing;
  private final String name;
  private final Corpus.Options options;

  private Project(
      List<Part> parts, List<MissingFile> missing, String name, Corpus.Options options) {
    this.missing = missing;
    this.parts = parts;
    this.name = name;
    this.options = options;
  }

  /** Searches the paths. A target language in the options leaves the other languages out. */
  public static Project of(List<Path> paths, Corpus.Options options) throws IOException {
    String name = paths.stream().map(Path::toString).collect(joining(", "));
    var finder = new PartFinder(options);
    List<Part> parts = finder.find(paths);
    return new Project(parts, finder.missing(), name, options);
  }

  /** A text and its translation, as running text whatever their format. */
  public static Project ofDocuments(Path source, Path target, Corpus.Options options) {
    return new Project(
        List.of(new Part(source, target, options, true)), List.of(), target.toString(), options);
  }

  /**
   * The project that some paths are, unless they are one {@link Corpus}: a bilingual file, or a
   * source and its translation. Two files are that unless each is a translation of its own, or they
   * are documents.
   */
  public static Optional<Project> find(List<Path> paths, Corpus.Options options)
      throws IOException {
    var finder = new PartFinder(options);
    if (paths.size() > 2
        || paths.stream().anyMatch(Files::isDirectory)
        || (paths.size() == 2
            && finder.isTranslation(paths.get(0))
            && finder.isTranslation(paths.get(1)))
        || (paths.size() == 1 && finder.needsProject(paths.get(0)))) {
      return Optional.of(of(paths, options));
    }
    boolean documents =
        paths.size() == 2 && finder.isDocument(paths.get(0)) && finder.isDocument(paths.get(1));
    return documents
        ? Optional.of(ofDocuments(paths.get(0), paths.get(1), options))
        : Optional.empty();
  }

  /** Its translations, in the order of their paths. */
  public List<Part> parts() {
    return parts;
  }

  /** Every file that reading it opens. */
  public List<Path> files() {
    return Stream.concat(
            parts.stream().flatMap(part -> Stream.of(part.source, part.target)),
            missing.stream().map(MissingFile::source))
        .distinct()
        .toList();
  }

  /**
   * Its segments by target language. Regions of one language are together, under the first. The
   * texts of a file that a language lacks are untranslated segments.
   */
  public Map<Language, List<Segment>> byLanguage() throws IOException {
    return byLanguage(part -> part.corpus().readAll());
  }

  /** The same, with one's own way to read a part. */
  public Map<Language, List<Segment>> byLanguage(PartReader reader) throws IOException {
    var groups = new LinkedHashMap<Language, List<Segment>>();
    for (Part part : parts) {
      List<Segment> segments = read(part, reader);
      if (segments.isEmpty()) {
        continue;
      }
      Language own = Language.of(segments.get(0).metadata().targetLanguage());
      groupOf(own.isKnown() ? own : part.language(), groups).addAll(segments);
    }
    for (MissingFile file : missing) {
      groupOf(file.language(), groups).addAll(file.segments(options));
    }
    if (groups.isEmpty()) {
      String wanted = options.to().isEmpty() ? "" : " into " + options.to();
      throw new InputException(
          Kind.UNSUPPORTED,
          name,
          "no translations"
              + wanted
              + " were found; a file in one language needs its source beside it, as de.json needs en.json");
    }
    return groups;
  }

  private static List<Segment> groupOf(Language language, Map<Language, List<Segment>> groups) {
    Language group =
        groups.keySet().stream().filter(language::isSameAs).findFirst().orElse(language);
    return groups.computeIfAbsent(group, unused -> new ArrayList<>());
  }

  /** Only a bilingual file's contents tell whether it is in the chosen language. */
  private List<Segment> read(Part part, PartReader reader) throws IOException {
    try {
      return reader.read(part);
    } catch (InputException e) {
      if (e.kind() == Kind.LANGUAGE_CHOICE && !options.to().isEmpty() && parts.size() > 1) {
        return List.of();
      }
      throw e;
    }
  }

  /** All of its segments, which must be in one target language, as a model's are. */
  public List<Segment> inOneLanguage(PartReader reader) throws IOException {
    Map<Language, List<Segment>> groups = byLanguage(reader);
    List<Language> known = groups.keySet().stream().filter(Language::isKnown).toList();
    if (known.size() > 1) {
      throw LanguageChoice.unclear(
          name, "the target language is unclear", known.stream().map(Language::tag).toList());
    }
    return groups.values().stream().flatMap(List::stream).toList();
  }
}
