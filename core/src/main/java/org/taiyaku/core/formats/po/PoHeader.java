package org.taiyaku.core.formats.po;

import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.base.PluralRule;
import org.taiyaku.core.language.Language;

/**
 * What a catalogue's header says: its languages and plural rule, by which entries become segments.
 */
final class PoHeader {
  private static final Pattern LANGUAGE = Pattern.compile("(?m)^Language: *([\\w.@-]+)");
  private static final Pattern SOURCE_LANGUAGE =
      Pattern.compile("(?m)^X-Source-Language: *([\\w.@-]+)");
  // Java gives these names to IBM's code pages, and gettext to Microsoft's.
  private static final Pattern WINDOWS_PAGE = Pattern.compile("(?i)^CP(874|932|936|949|950)$");

  /** An entry, whether written or compiled. It has one translation for each plural form. */
  record Unit(
      long line,
      String context,
      String singular,
      @Nullable String plural,
      List<String> translations) {}

  private final String file;
  private final PluralRule plurals;
  private final Segment.Metadata languages;
  private final boolean reversed;

  PoHeader(String text, String file, Corpus.Options options) {
    this.file = file;
    String language = LanguageChoice.tag(field(LANGUAGE, text));
    plurals = PluralRule.of(text, language);
    reversed = LanguageChoice.isReversed(file, language, options);
    languages =
        Segment.Metadata.NONE.withLanguages(
            LanguageChoice.firstKnown(
                field(SOURCE_LANGUAGE, text), reversed ? options.to() : options.from()),
            LanguageChoice.firstKnown(language, options.to()));
  }

  private static String field(Pattern field, String text) {
    Matcher found = field.matcher(text);
    return found.find() ? found.group(1) : "";
  }

  static Charset charset(String declared, String file) {
    try {
      return Charset.forName(WINDOWS_PAGE.matcher(declared).replaceFirst("MS$1"));
    } catch (IllegalArgumentException e) {
      throw new InputException(
          Kind.INVALID, file, 0, "its header declares an unknown charset, " + declared, e);
    }
  }

  /** Whether the options ask for the catalogue's own language as the source. */
  boolean isReversed() {
    return reversed;
  }

  /**
   * A template's header with the fields that a catalogue of a language needs, as msginit sets them.
   */
  static String started(String text, Language language) {
    String forms =
        "nplurals="
            + PluralRule.formsOf(language).size()
            + "; plural=("
            + language.pluralFormula()
            + ");";
    String named = with(text, "Language", language.tag().replace('-', '_'));
    return with(with(named, "Content-Type", "text/plain; charset=UTF-8"), "Plural-Forms", forms);
  }

  private static String with(String text, String name, String value) {
    String line = name + ": " + value + "\n";
    Matcher old = Pattern.compile("(?m)^" + name + ":.*\n?").matcher(text);
    return old.find()
        ? old.replaceFirst(Matcher.quoteReplacement(line))
        : (text.isEmpty() || text.endsWith("\n") ? text : text + "\n") + line;
  }

  static boolean namesLanguage(String text) {
    return !field(LANGUAGE, text).isEmpty();
  }

  Segment segment(Unit unit, int form, String syntax, boolean fuzzy) {
    String source = unit.singular;
    Segment.Plural plural = Segment.Plural.NONE;
    if (unit.plural != null) {
      int forms = unit.translations.size();
      plural = plurals.form(form, forms);
      source =
          forms > 1 && PluralRule.takesSingular(plural, source, unit.plural) ? source : unit.plural;
    }
    String id = unit.context + (unit.plural == null ? "" : "[" + form + "]");
    Segment segment =
        Segment.of(file, unit.line, id, source, unit.translations.get(form))
            .withReview(fuzzy)
            .withMetadata(
                languages.withContext(unit.context).withPlural(plural).withSyntax(syntax));
    return reversed ? segment.reversed() : segment;
  }
}
