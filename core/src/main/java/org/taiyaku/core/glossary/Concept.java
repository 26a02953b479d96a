package org.taiyaku.core.glossary;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

/**
 * One thing that a glossary names, with its terms in each language.
 *
 * @param untranslated whether its terms stay as they are in every language
 */
record Concept(List<Wording> wordings, boolean untranslated) {
  /**
   * One term.
   *
   * @param language its place among the glossary's languages
   */
  record Wording(int language, String text, Status status) {}

  /**
   * A file's concepts, and its languages in their order. Those that it does not name are unknown.
   */
  record All(List<Language> languages, List<Concept> concepts) {}

  /** A header or a status in small letters of the ordinary width. */
  static String name(String written) {
    return Words.normalise(written, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  /** What files say of a term, best first. */
  enum Status {
    PREFERRED("preferred.*|required|approved"),
    ALLOWED(""),
    UNTRANSLATED(
        "dnt|donottranslate|donttranslate|notranslate|(?:non|un)translatable|keep|readonly"),
    FORBIDDEN(
        "forbidden|(?:deprecated|superseded)(?:term.*)?|notrecommended|obsolete|rejected|banned"
            + "|donotuse|dontuse|avoid");

    private final Pattern names;

    Status(String names) {
      this.names = Pattern.compile(names);
    }

    /** Any word that is no status, such as a note, leaves the term allowed. */
    static Status of(String written) {
      String name = Concept.name(written).replaceAll("[^\\p{L}]", "");
      for (Status status : values()) {
        if (status.names.matcher(name).matches()) {
          return status;
        }
      }
      return ALLOWED;
    }
  }
}
