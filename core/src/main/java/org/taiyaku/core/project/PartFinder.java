package org.taiyaku.core.project;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format;
import org.taiyaku.core.Format.Layout;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.keyed.LocalisedPath;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.project.Project.Part;

/** Walks a project's directories, and tells its translations from its other files. */
final class PartFinder {
  // These hold copies, or other people's files.
  private static final Set<String> NOT_SEARCHED =
      Set.of(
          "node_modules",
          "vendor",
          "Pods",
          "build",
          "target",
          "dist",
          "obj",
          "__pycache__",
          "venv");
  // Only the start of such a file tells its format.
  private static final Set<String> SHARED_EXTENSIONS = Set.of("xml", "ts");

  private final Corpus.Options options;
  private final Language from;
  private final Set<MissingFile> missing = new LinkedHashSet<>();

  PartFinder(Corpus.Options options) {
    this.options = options;
    from = Language.of(options.from());
  }

  List<Part> find(List<Path> paths) throws IOException {
    var parts = new LinkedHashMap<List<Object>, Part>();
    var alone = new ArrayList<Path>();
    for (Path path : paths) {
      List<Part> found = Files.isDirectory(path) ? search(path) : partsOf(path);
      found.forEach(part -> parts.putIfAbsent(List.of(whole(part.target()), part.options()), part));
      if (found.isEmpty() && !Files.isDirectory(path)) {
        alone.add(path);
      }
    }
    Set<Path> sources = parts.values().stream().map(part -> whole(part.source())).collect(toSet());
    for (Path path : alone) {
      if (!sources.contains(whole(path))) {
        var file = new InputFile(path, options);
        file.open().close();
        throw file.unsupported("holds one language, and no source was found beside it");
      }
    }
    return parts.values().stream().filter(this::isWanted).toList();
  }

  /** The files that the directories given to {@link #find} lack. */
  List<MissingFile> missing() {
    return missing.stream().filter(file -> isWanted(file.language())).toList();
  }

  private static Path whole(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private boolean isWanted(Part part) {
    return part.source().equals(part.target()) || isWanted(part.language());
  }

  private boolean isWanted(Language language) {
    String to = LanguageChoice.tag(Language.of(options.to()).tag());
    return to.isEmpty() || LanguageChoice.related(to, LanguageChoice.tag(language.tag()));
  }

  /**
   * Tables and compiled catalogues are usually exports, so they count only if nothing else does.
   */
  private List<Part> search(Path directory) throws IOException {
    var parts = new ArrayList<Part>();
    var exports = new ArrayList<Part>();
    for (Path path : files(directory)) {
      var file = new InputFile(path, options);
      String extension = file.extension();
      if (!extension.equals("pot")
          && (file.hasKnownExtension() || SHARED_EXTENSIONS.contains(extension))) {
        Layout layout = file.format().layout();
        if (layout == Layout.TABLE || extension.matches("tsv|g?mo")) {
          exports.addAll(partsOf(path));
        } else if (layout != Layout.LINES && layout != Layout.UNREADABLE) {
          parts.addAll(partsOf(path));
        }
      }
    }
    missing.addAll(MissingFile.among(parts));
    return parts.isEmpty() ? exports : parts;
  }

  /** In a fixed order. Links to directories are not followed, but for the first. */
  private static List<Path> files(Path directory) throws IOException {
    var files = new ArrayList<Path>();
    Path start = directory.toRealPath();
    Files.walkFileTree(
        start,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes unused) {
            boolean skipped =
                isHidden(inner) || NOT_SEARCHED.contains(String.valueOf(inner.getFileName()));
            return skipped && !inner.equals(start)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused) {
            if (!isHidden(file) && Files.isRegularFile(file)) {
              files.add(directory.resolve(start.relativize(file)).normalize());
            }
            return FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(files);
    return files;
  }

  /** Office marks an open document with a file whose name starts with ~$. */
  static boolean isHidden(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith(".") || name.startsWith("~$");
  }

  /** None for a file in one language that translates no other. */
  private List<Part> partsOf(Path path) throws IOException {
    var file = new InputFile(path, options);
    Format format = file.format();
    if (holdsOneLanguage(format)) {
      Path source = LocalisedPath.sourceOf(path, from);
      boolean isDocument = format.layout() == Layout.DOCUMENT;
      return source == null ? List.of() : List.of(new Part(source, path, options, isDocument));
    }
    List<String> languages = options.to().isEmpty() ? format.targetLanguages(file) : List.of();
    return languages.isEmpty()
        ? List.of(new Part(path, path, options, false))
        : languages.stream()
            .map(to -> new Part(path, path, options.withLanguages(options.from(), to), false))
            .toList();
  }

  private static boolean holdsOneLanguage(Format format) {
    return format.layout() == Layout.KEYED || format.layout() == Layout.DOCUMENT;
  }

  /** Whether a file is a corpus without any other being named. Plain text may be only a side. */
  boolean isTranslation(Path path) throws IOException {
    Layout layout = new InputFile(path, options).format().layout();
    return layout != Layout.LINES && layout != Layout.UNREADABLE && !partsOf(path).isEmpty();
  }

  boolean isDocument(Path path) throws IOException {
    return new InputFile(path, options).format().layout() == Layout.DOCUMENT;
  }

  /** Whether a lone file has several target languages, or is read together with its source. */
  boolean needsProject(Path path) throws IOException {
    List<Part> parts = Files.isRegularFile(path) ? partsOf(path) : List.of();
    return parts.size() > 1 || parts.stream().anyMatch(part -> !part.source().equals(path));
  }
}
