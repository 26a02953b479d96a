package org.taiyaku.core.language;

import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which scripts languages are written in. */
final class WritingSystems {
  // A script's first language is the one that it is taken for, unless words say otherwise.
  private static final Map<UnicodeScript, String> LANGUAGES =
      Map.ofEntries(
          Map.entry(
              UnicodeScript.LATIN,
              "en af az bs br ca cs cy da de eo es et eu fi fil fo fr ga gd gl hr hu id is it kk ku lb"
                  + " lt lv ms mt nb nl nn no oc pl pt ro sk sl sq sr sv sw tk tl tr tt uz vi xh zu"),
          Map.entry(UnicodeScript.CYRILLIC, "ru az be bg bs kk ky mk mn sr tg tk tt uk uz"),
          Map.entry(UnicodeScript.ARABIC, "ar az ckb fa ku pa ps ug ur"),
          Map.entry(UnicodeScript.DEVANAGARI, "hi mr ne sa"),
          Map.entry(UnicodeScript.HAN, "zh ja ko yue"),
          Map.entry(UnicodeScript.HIRAGANA, "ja"),
          Map.entry(UnicodeScript.KATAKANA, "ja"),
          Map.entry(UnicodeScript.HANGUL, "ko"),
          Map.entry(UnicodeScript.HEBREW, "he yi"),
          Map.entry(UnicodeScript.GREEK, "el"),
          Map.entry(UnicodeScript.ARMENIAN, "hy"),
          Map.entry(UnicodeScript.GEORGIAN, "ka"),
          Map.entry(UnicodeScript.ETHIOPIC, "am ti"),
          Map.entry(UnicodeScript.BENGALI, "bn as"),
          Map.entry(UnicodeScript.GURMUKHI, "pa"),
          Map.entry(UnicodeScript.GUJARATI, "gu"),
          Map.entry(UnicodeScript.ORIYA, "or"),
          Map.entry(UnicodeScript.TAMIL, "ta"),
          Map.entry(UnicodeScript.TELUGU, "te"),
          Map.entry(UnicodeScript.KANNADA, "kn"),
          Map.entry(UnicodeScript.MALAYALAM, "ml"),
          Map.entry(UnicodeScript.SINHALA, "si"),
          Map.entry(UnicodeScript.THAI, "th"),
          Map.entry(UnicodeScript.LAO, "lo"),
          Map.entry(UnicodeScript.KHMER, "km"),
          Map.entry(UnicodeScript.MYANMAR, "my"),
          Map.entry(UnicodeScript.TIBETAN, "bo dz"));

  private WritingSystems() {}

  /** The scripts that a language may be in; none if that is not known. */
  static Set<UnicodeScript> of(Language language) {
    if (language.script().equals("Latn") || language.script().equals("Cyrl")) {
      return Set.of(UnicodeScript.forName(language.script()));
    }
    var scripts = EnumSet.noneOf(UnicodeScript.class);
    if (language.isKnown()
        && (language.script().isEmpty() || language.script().startsWith("Han"))) {
      String code = " " + language.code() + " ";
      LANGUAGES.forEach(
          (script, codes) ->
              scripts.addAll((" " + codes + " ").contains(code) ? List.of(script) : List.of()));
    }
    return scripts;
  }

  static Language likeliest(UnicodeScript script) {
    return new Language(LANGUAGES.getOrDefault(script, "").split(" ", 2)[0], "", "");
  }
}
