package org.taiyaku.core.formats.keyed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.NamedFormat;
import org.taiyaku.core.formats.base.Targets;
import org.taiyaku.core.language.Language;

/**
 * A format that has a file for each language. A subclass parses and edits one file; joining two,
 * and choosing what to fill, is done here.
 *
 * @param <B> the parsed file
 */
public abstract class KeyedFormat<B extends Bundle> extends NamedFormat {
  /** See {@link NamedFormat}. */
  protected KeyedFormat(String name, String... extensions) {
    super(name, Layout.KEYED, extensions);
  }

  /** Parses a file's bytes. */
  protected abstract B parse(byte[] bytes, InputFile file) throws IOException;

  /** A file like the source, for another language, that has no entries yet. */
  protected abstract byte[] empty(B source, Language language);

  /** The target with these texts set by key: in place if it has the key, and otherwise added. */
  protected abstract byte[] filled(B source, B target, Map<String, String> texts);

  /** See {@link KeyJoin#of}. */
  protected List<String> pluralKeys() {
    return List.of();
  }

  @Override
  public final boolean canFill() {
    return true;
  }

  private B read(InputFile file) throws IOException {
    return parse(file.bytes(), file);
  }

  @Override
  public final Records texts(InputFile file) throws IOException {
    var texts = new ArrayList<Segment>();
    read(file)
        .entries()
        .forEach((key, e) -> texts.add(Segment.of(file.name(), e.line(), key, e.text(), "")));
    return Records.of(texts);
  }

  /** A translation's file is enough if its name leads to its source. */
  @Override
  public final Records pairs(InputFile file) throws IOException {
    Path source = LocalisedPath.sourceOf(file.path(), Language.of(file.options().from()));
    if (source == null) {
      read(file);
      return super.pairs(file);
    }
    return pairs(new InputFile(source, file.options()), file);
  }

  @Override
  public final Records pairs(InputFile source, InputFile target) throws IOException {
    B sources = read(source);
    B targets = read(target);
    Corpus.Options options = source.options();
    List<Segment> segments =
        KeyJoin.of(
            sources,
            targets,
            pluralKeys(),
            language(sources, source.path(), target.path(), options.from()),
            language(targets, target.path(), source.path(), options.to()));
    boolean disjoint = segments.stream().noneMatch(segment -> segment.file().equals(target.name()));
    if (disjoint
        && !segments.isEmpty()
        && !targets.entries().isEmpty()
        && LocalisedPath.sourceOf(target.path(), Language.UNKNOWN) == null) {
      throw new InputException(target.name(), 0, "has none of the keys of " + source.name());
    }
    return Records.of(segments);
  }

  /** The language that a file names, inside or by its path, or else the one that was chosen. */
  private static Language language(Bundle bundle, Path path, Path partner, String chosen) {
    Language own =
        bundle.language().isKnown() ? bundle.language() : LocalisedPath.language(path, partner);
    Language wanted = Language.of(chosen);
    if (own.conflictsWith(wanted)) {
      throw new InputException(
          Kind.LANGUAGE_CHOICE, bundle.file(), "is in " + own.name() + ", not " + wanted.name());
    }
    return own.isKnown() ? own : wanted;
  }

  /**
   * An input that is a translation is completed from its source. Any other is the source, and the
   * output is completed or, if there is none yet, made.
   */
  @Override
  public final Template template(InputFile input, InputFile output) throws IOException {
    Corpus.Options options = input.options();
    Language wanted =
        options.to().isEmpty()
            ? LocalisedPath.language(output.path(), input.path())
            : Language.of(options.to());
    Path partner = LocalisedPath.sourceOf(input.path(), Language.of(options.from()));
    if (partner != null && !LocalisedPath.language(input.path(), partner).conflictsWith(wanted)) {
      return new Completion(read(new InputFile(partner, options)), partner, read(input), input);
    } else if (output.isRegular() && Files.isSameFile(input.path(), output.path())) {
      throw input.unsupported("is a source, which its translation would replace");
    }
    B source = read(input);
    boolean begun = output.isRegular() && Files.size(output.path()) > 0;
    return new Completion(
        source, input.path(), begun ? read(output) : parse(empty(source, wanted), output), output);
  }

  private final class Completion implements Template {
    private final B source;
    private final B target;
    private final Path sourcePath;
    private final InputFile targetFile;
    private final List<Segment> open;

    Completion(B source, Path sourcePath, B target, InputFile targetFile) {
      this.source = source;
      this.target = target;
      this.sourcePath = sourcePath;
      this.targetFile = targetFile;
      Corpus.Options options = targetFile.options();
      Language from = language(source, sourcePath, targetFile.path(), options.from());
      Language to = language(target, targetFile.path(), sourcePath, options.to());
      open = Targets.missing(KeyJoin.of(source, target, pluralKeys(), from, to));
    }

    @Override
    public List<Segment> untranslated() {
      return open;
    }

    @Override
    public byte[] filled(List<Filler.Draft> drafts) throws IOException {
      var texts = new LinkedHashMap<String, String>();
      Targets.drafted(open, drafts)
          .forEach((segment, draft) -> texts.put(segment.id(), draft.text()));
      byte[] filled = KeyedFormat.this.filled(source, target, texts);
      Map<String, Bundle.Entry> written = parse(filled, targetFile).entries();
      for (String key : texts.keySet()) {
        if (written.getOrDefault(key, Bundle.Entry.of("", 0)).text().isEmpty()) {
          throw targetFile.unsupported(
              key + " cannot be filled, because the source has another structure there");
        }
      }
      return filled;
    }

    @Override
    public List<Path> otherInputs() {
      return List.of(sourcePath);
    }

    @Override
    public boolean marksForReview() {
      return false;
    }

    @Override
    public List<Segment> lostFrom(InputFile output) throws IOException {
      return Targets.finishedOnlyIn(asTargets(read(output)), asTargets(target));
    }
  }

  private static List<Segment> asTargets(Bundle bundle) {
    return bundle.entries().entrySet().stream()
        .map(
            e ->
                Segment.of(bundle.file(), e.getValue().line(), e.getKey(), "", e.getValue().text()))
        .toList();
  }
}
