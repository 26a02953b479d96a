package org.taiyaku.core.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.project.Project.Part;

/** A source that a language lacks, although it translates others of that folder and kind. */
record MissingFile(Path source, Language language) {
  /** The sources in one folder that have one extension. */
  private record Shelf(Path folder, String extension) {
    static Shelf of(Path file) {
      String name = String.valueOf(file.getFileName());
      return new Shelf(file.resolveSibling(""), name.substring(name.lastIndexOf('.') + 1));
    }
  }

  /** Those that the translations in a directory show. */
  static List<MissingFile> among(List<Part> parts) throws IOException {
    Map<Shelf, List<Part>> shelves = new LinkedHashMap<>();
    parts.stream()
        .filter(part -> !part.source().equals(part.target()) && part.language().isKnown())
        .forEach(
            part ->
                shelves.computeIfAbsent(Shelf.of(part.source()), s -> new ArrayList<>()).add(part));
    var missing = new ArrayList<MissingFile>();
    for (var shelf : shelves.entrySet()) {
      var translated = new LinkedHashMap<Path, List<Language>>();
      var languages = new LinkedHashSet<Language>();
      for (Part part : shelf.getValue()) {
        Language language = part.language();
        translated.computeIfAbsent(part.source(), s -> new ArrayList<>()).add(language);
        if (languages.stream().noneMatch(language::isSameAs)) {
          languages.add(language);
        }
      }
      for (Path source : sources(shelf.getKey(), shelf.getValue())) {
        List<Language> present = translated.getOrDefault(source, List.of());
        languages.stream()
            .filter(language -> present.stream().noneMatch(language::isSameAs))
            .forEach(language -> missing.add(new MissingFile(source, language)));
      }
    }
    return missing;
  }

  /**
   * A folder such as {@code en} or {@code values}, which stands beside those of the other
   * languages, holds only sources. Elsewhere, a source is known by having a translation.
   */
  private static TreeSet<Path> sources(Shelf shelf, List<Part> parts) throws IOException {
    var sources = new TreeSet<>(parts.stream().map(Part::source).toList());
    Path folder = shelf.folder.toAbsolutePath().normalize();
    if (parts.stream()
        .noneMatch(part -> part.target().toAbsolutePath().normalize().startsWith(folder))) {
      try (Stream<Path> files = Files.list(shelf.folder)) {
        files
            .filter(file -> Files.isRegularFile(file) && !PartFinder.isHidden(file))
            .filter(file -> Shelf.of(file).equals(shelf))
            .forEach(sources::add);
      }
    }
    return sources;
  }

  /** Each of the source's texts, as untranslated. */
  List<Segment> segments(Corpus.Options options) throws IOException {
    var languages =
        Segment.Metadata.NONE.withLanguages(Language.of(options.from()).tag(), language.tag());
    return Corpus.texts(source, options).readAll().stream()
        .map(text -> text.withId("no file in " + language.name()).withMetadata(languages))
        .toList();
  }
}
