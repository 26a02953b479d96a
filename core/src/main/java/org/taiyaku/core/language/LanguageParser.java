package org.taiyaku.core.language;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.text.Words;

/** Reads the many ways in which files name a language. */
final class LanguageParser {
  private static final int MAX_LENGTH = 80;
  private static final Pattern TAG =
      Pattern.compile(
          "(?:values-)?(?:b\\+)?(?<code>[a-z]{2,3})(?:[-_+](?<script>[a-z]{4})\\b)?"
              + "(?:[-_+]r?(?<region>[a-z]{2}|\\d{3})\\b)?(?<rest>(?:-[a-z\\d]{1,12}){0,4})"
              + "(?:\\.(?:lproj|utf-?8|iso[-\\d]+|euc-?[a-z]+))?(?:@(?<modifier>[a-z]+))?");
  private static final Pattern QUALIFIERS = Pattern.compile(" *(?:[(),\\[\\]]| - ) *");
  private static final Set<String> CODES = Set.of(Locale.getISOLanguages());
  private static final Set<String> REGIONS = Set.of(Locale.getISOCountries());
  private static final Set<String> SCRIPTS =
      Set.of(
          "latn", "cyrl", "arab", "hans", "hant", "deva", "guru", "hebr", "grek", "jpan", "kore",
          "thai", "beng", "mong", "tfng", "olck", "adlm", "shaw");
  private static final Map<String, String> OLD_CODES =
      Map.of("iw", "he", "in", "id", "ji", "yi", "mo", "ro", "jp", "ja");
  private static final Map<String, String> SCRIPT_NAMES =
      Map.of(
          "latin", "Latn",
          "latn", "Latn",
          "cyrillic", "Cyrl",
          "devanagari", "Deva",
          "shaw", "Shaw",
          "simplified", "Hans",
          "traditional", "Hant");

  private LanguageParser() {}

  static Language parse(String written) {
    String text = Words.strip(written).toLowerCase(Locale.ROOT);
    if (text.length() < 2 || text.length() > MAX_LENGTH) {
      return Language.UNKNOWN;
    }
    Language tagged = ofTag(text);
    return tagged.isKnown() ? tagged : ofName(text);
  }

  private static Language ofTag(String text) {
    Matcher tag = TAG.matcher(text.replace('_', '-'));
    if (!tag.matches()) {
      return Language.UNKNOWN;
    }
    String code = code(tag.group("code"));
    String script = tag.group("script") == null ? "" : tag.group("script");
    String region = tag.group("region") == null ? "" : region(tag.group("region"));
    // An Android folder adds what it likes. Elsewhere, "id_text" and "no-go" are not languages.
    boolean understood =
        text.startsWith("values-")
            || ((script.isEmpty() || SCRIPTS.contains(script))
                && (tag.group("region") == null || !region.isEmpty())
                && (tag.group("rest").isEmpty() || !text.contains("_")));
    if (code.isEmpty() || !understood) {
      return Language.UNKNOWN;
    }
    String modifier = tag.group("modifier") == null ? "" : tag.group("modifier");
    return new Language(
        code,
        SCRIPTS.contains(script)
            ? Language.UNKNOWN.capitalise(script)
            : SCRIPT_NAMES.getOrDefault(modifier, ""),
        region);
  }

  private static String code(String written) {
    if (written.length() == 2) {
      return OLD_CODES.getOrDefault(written, CODES.contains(written) ? written : "");
    }
    String named = new Locale.Builder().setLanguage(written).build().getDisplayName(Locale.ENGLISH);
    // mul, mis, und and zxx are codes for no one language.
    boolean known =
        !named.equalsIgnoreCase(written) && !List.of("mul", "mis", "und", "zxx").contains(written);
    return Names.LANGUAGES.getOrDefault(written, known ? written : "");
  }

  private static String region(String written) {
    String region = written.equals("uk") ? "GB" : written.toUpperCase(Locale.ROOT);
    return REGIONS.contains(region) || region.matches("\\d{3}") ? region : "";
  }

  /** Reads "Chinese (Simplified, China)", "Simplified Chinese" and "German (de)". */
  private static Language ofName(String text) {
    String[] parts = QUALIFIERS.split(text.replace("brazilian ", "brazil,"), -1);
    if (parts.length == 1 && !Names.LANGUAGES.containsKey(text)) {
      parts = text.split(" ", 2);
    }
    String code = "";
    String script = "";
    String region = "";
    for (String part : parts) {
      Language tagged = ofTag(part);
      if (code.isEmpty() && part.length() > 3 && Names.LANGUAGES.containsKey(part)) {
        code = Names.LANGUAGES.getOrDefault(part, "");
      } else if (parts.length == 1) {
        code = Names.LANGUAGES.getOrDefault(part, "");
      } else if (SCRIPT_NAMES.containsKey(part)) {
        script = SCRIPT_NAMES.getOrDefault(part, "");
      } else if (tagged.isKnown() && tagged.code().equals(code)) {
        return tagged;
      } else if (!part.isEmpty()) {
        region = Names.COUNTRIES.getOrDefault(part, region(part));
        if (region.isEmpty() && (code.isEmpty() || !text.contains("("))) {
          return Language.UNKNOWN;
        }
      }
    }
    return code.isEmpty() ? Language.UNKNOWN : new Language(code, script, region);
  }

  /** The JDK's names, loaded only when a tag is not enough. */
  private static final class Names {
    static final Map<String, String> LANGUAGES = languages();
    static final Map<String, String> COUNTRIES = countries();

    // A language's own name needs its locale data, which is slow to load for them all.
    private static Map<String, String> languages() {
      String named =
          "ar bg ca cs da de el es et fa fi fr he hi hr hu it ja ko lt lv nl no pl pt ro ru sk sv"
              + " th tr uk vi zh";
      var codes = new HashMap<String, String>();
      for (String code : Locale.getISOLanguages()) {
        Locale locale = Locale.forLanguageTag(code);
        String modern = OLD_CODES.getOrDefault(code, code);
        codes.put(locale.getISO3Language(), modern);
        codes.put(locale.getDisplayLanguage(Locale.ENGLISH).toLowerCase(Locale.ROOT), modern);
        if (named.contains(code)) {
          codes.put(locale.getDisplayLanguage(locale).toLowerCase(Locale.ROOT), modern);
        }
      }
      String others =
          "ger de,fre fr,dut nl,chi zh,cze cs,gre el,per fa,rum ro,slo sk,farsi fa,bengali bn,"
              + "filipino fil,slovene sl";
      for (String other : others.split(",", -1)) {
        codes.put(other.substring(0, other.indexOf(' ')), other.substring(other.indexOf(' ') + 1));
      }
      return Map.copyOf(codes);
    }

    private static Map<String, String> countries() {
      var codes = new HashMap<>(Map.of("latin america", "419", "usa", "US", "prc", "CN"));
      for (String region : Locale.getISOCountries()) {
        Locale locale = new Locale.Builder().setRegion(region).build();
        codes.put(locale.getDisplayCountry(Locale.ENGLISH).toLowerCase(Locale.ROOT), region);
      }
      return Map.copyOf(codes);
    }
  }
}
