package org.taiyaku.core.glossary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.xml.Tbx;
import org.taiyaku.core.glossary.Concept.Status;
import org.taiyaku.core.glossary.Concept.Wording;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

/**
 * Required, forbidden and do-not-translate terms, in two languages or more. {@link #between} gives
 * those for one direction. It is immutable and safe to share.
 */
public final class Glossary {
  /** No terms. */
  public static final Glossary EMPTY = of(List.of());

  private final String name;
  private final Concept.All all;
  private final Map<List<Language>, Terminology> directions = new ConcurrentHashMap<>();

  /** What a glossary asks of a term. */
  public enum Rule {
    /** Where the source has the term, the translation has this or another that is required. */
    REQUIRED,
    /**
     * The translation does not have this: where the source has the term or, with none, anywhere.
     */
    FORBIDDEN,
    /** The term is copied. */
    DO_NOT_TRANSLATE
  }

  /**
   * A term and what becomes of it.
   *
   * @param source the term; empty for a translation that is forbidden everywhere
   * @param target its translation; not used for a term that is not translated
   */
  public record Entry(String source, String target, Rule rule) {}

  private Glossary(String name, Concept.All all) {
    this.name = name;
    this.all = all;
  }

  /** A glossary for whatever two languages it is used with. */
  public static Glossary of(List<Entry> entries) {
    var concepts = new ArrayList<Concept>();
    for (Entry entry : entries) {
      Status status = entry.rule == Rule.FORBIDDEN ? Status.FORBIDDEN : Status.ALLOWED;
      var wordings =
          List.of(
              new Wording(0, entry.source, Status.ALLOWED), new Wording(1, entry.target, status));
      concepts.add(new Concept(wordings, entry.rule == Rule.DO_NOT_TRANSLATE));
    }
    return new Glossary(
        "the glossary", new Concept.All(List.of(Language.UNKNOWN, Language.UNKNOWN), concepts));
  }

  /** Reads a TBX file, or a TSV or CSV table in UTF-8. */
  public static Glossary read(Path file) throws IOException {
    return read(file, UTF_8);
  }

  /** The same, for a table in another encoding. */
  public static Glossary read(Path file, Charset charset) throws IOException {
    var input = new InputFile(file, Corpus.Options.DEFAULT);
    Concept.All all =
        List.of("tbx", "xml").contains(input.extension())
            ? ofTbx(Tbx.entries(input))
            : TermTable.read(input.name(), Corpus.readLines(file, charset));
    if (all.concepts().stream().allMatch(concept -> concept.wordings().isEmpty())) {
      throw new InputException(Kind.INVALID, input.name(), "the glossary has no terms");
    }
    return new Glossary(input.name(), all);
  }

  private static Concept.All ofTbx(List<List<Tbx.TbxTerm>> entries) {
    var languages = new ArrayList<Language>();
    var concepts = new ArrayList<Concept>();
    for (List<Tbx.TbxTerm> entry : entries) {
      var wordings = new ArrayList<Wording>();
      for (Tbx.TbxTerm term : entry) {
        Language language = Language.of(term.language());
        if (!languages.contains(language)) {
          languages.add(language);
        }
        wordings.add(
            new Wording(
                languages.indexOf(language), Words.strip(term.text()), Status.of(term.status())));
      }
      concepts.add(new Concept(wordings, entry.stream().anyMatch(term -> !term.translatable())));
    }
    return new Concept.All(languages, concepts);
  }

  /** Whether there are no terms. */
  public boolean isEmpty() {
    return all.concepts().isEmpty();
  }

  /** Whether {@link #between} has terms for this direction, or else would refuse it. */
  public boolean covers(Language source, Language target) {
    return !choose(source, target).isEmpty();
  }

  /**
   * The terms for translating from one language into another. Where the file names its languages,
   * an unknown source is its first, and an unknown target is the only other.
   *
   * @throws InputException if the file lacks one of the two, or it is unclear which is meant
   */
  public Terminology between(Language source, Language target) {
    return directions.computeIfAbsent(
        List.of(source, target),
        direction -> {
          List<Integer> columns = choose(source, target);
          if (columns.isEmpty()) {
            throw refusal(source, target);
          }
          int from = columns.get(0);
          int to = columns.get(1);
          return new Terminology(all.concepts(), from, to, known(source, from), known(target, to));
        });
  }

  private Language known(Language given, int column) {
    return given.isKnown() || column >= all.languages().size()
        ? given
        : all.languages().get(column);
  }

  /** The places of the source's language and the target's, or none. */
  private List<Integer> choose(Language source, Language target) {
    List<Language> languages = all.languages();
    if (languages.stream().noneMatch(Language::isKnown)) {
      return List.of(0, 1);
    }
    int to = target.isKnown() ? find(target, -1) : -1;
    int from = source.isKnown() ? find(source, to) : first(n -> n != to);
    if (from >= 0 && languages.size() == 1) {
      // Terms in one language can only be names that stay.
      return List.of(from, 1);
    }
    int chosen = target.isKnown() || languages.size() > 2 ? to : 1 - from;
    return from < 0 || chosen < 0 ? List.of() : List.of(from, chosen);
  }

  /** The very language, or else the same with no region, or else with another. */
  private int find(Language wanted, int taken) {
    List<Language> languages = all.languages();
    for (int leeway = 0; leeway < 3; leeway++) {
      for (int n = 0; n < languages.size(); n++) {
        Language language = languages.get(n);
        int needed = language.equals(wanted) ? 0 : language.region().isEmpty() ? 1 : 2;
        if (n != taken && needed == leeway && language.isSameAs(wanted)) {
          return n;
        }
      }
    }
    return -1;
  }

  private int first(IntPredicate wanted) {
    return IntStream.range(0, all.languages().size()).filter(wanted).findFirst().orElse(-1);
  }

  private InputException refusal(Language source, Language target) {
    String has =
        "; it has " + String.join(", ", all.languages().stream().map(Language::tag).toList());
    for (Language wanted : List.of(source, target)) {
      if (wanted.isKnown() && find(wanted, -1) < 0) {
        return new InputException(
            Kind.LANGUAGE_CHOICE, name, "there are no terms in " + wanted.name() + has);
      }
    }
    return new InputException(Kind.LANGUAGE_CHOICE, name, "the target language is unclear" + has);
  }

  /** The file's name and its number of entries. */
  @Override
  public String toString() {
    return name + " (" + all.concepts().size() + " entries)";
  }
}
