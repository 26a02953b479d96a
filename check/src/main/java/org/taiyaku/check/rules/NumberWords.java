package org.taiyaku.check.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.taiyaku.core.language.Language;

/** Tells whether a text may say a number in words, or as the name of a month or a day. */
final class NumberWords {
  private static final int LARGER = 13;
  // The word in "5 million" is a part of that number, and no other.
  private static final String WORD_START = "(?<!\\p{L}|\\d\\h)";
  private static final Map<String, List<Pattern>> BY_LANGUAGE = load();
  // Portuguese and Vietnamese number the days of the week.
  private static final Pattern WEEKDAY =
      Pattern.compile("\\b(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\\b");
  private static final Pattern ROMAN = Pattern.compile("(?<!\\p{L})[IVX]{2,6}(?:e|er)?(?!\\p{L})");

  private final String text;
  private final Language language;
  private final BitSet searched = new BitSet();
  private final BitSet found = new BitSet();

  NumberWords(String text, Language language) {
    this.text = text;
    this.language = language;
  }

  /** Whether the language's number words are known, so that their absence means something. */
  boolean areKnown() {
    return BY_LANGUAGE.containsKey(language.code());
  }

  /** Whether the text has a word for this number or, above twelve, for any larger number. */
  boolean has(int number) {
    int slot = Math.min(number, LARGER);
    if (!searched.get(slot)) {
      searched.set(slot);
      List<Pattern> own = BY_LANGUAGE.get(language.code());
      Stream<List<Pattern>> lists = own == null ? BY_LANGUAGE.values().stream() : Stream.of(own);
      found.set(
          slot,
          lists.anyMatch(words -> words.get(slot).matcher(text).find())
              || (slot > 1 && ROMAN.matcher(text).find())
              || (slot > 0 && slot <= 7 && WEEKDAY.matcher(text).find())
              || (slot > 0 && slot < LARGER && hasMonth(Month.of(slot))));
    }
    return found.get(slot);
  }

  private boolean hasMonth(Month month) {
    Locale locale = language.isKnown() ? Locale.forLanguageTag(language.code()) : Locale.ENGLISH;
    String name = month.getDisplayName(TextStyle.FULL, locale);
    // Three letters cover its short and inflected forms, but start too many English words.
    String start = Pattern.quote(name.substring(0, Math.min(3, name.length())));
    String forms = locale.getLanguage().equals("en") ? start + "|(?i)" + name : "(?iu)" + start;
    return Character.isLetter(name.charAt(0))
        && Pattern.compile("(?<!\\p{L})(?:" + forms + ")").matcher(text).find();
  }

  private static Map<String, List<Pattern>> load() {
    var patterns = new HashMap<String, List<Pattern>>();
    try (InputStream in = NumberWords.class.getResourceAsStream("number-words.txt")) {
      for (String line :
          new String(Objects.requireNonNull(in).readAllBytes(), UTF_8).lines().toList()) {
        if (!line.startsWith("#")) {
          var slots = new ArrayList<Pattern>();
          for (String words : line.substring(line.indexOf(':') + 1).split(";", -1)) {
            slots.add(pattern(words));
          }
          patterns.put(line.substring(0, line.indexOf(':')), List.copyOf(slots));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Map.copyOf(patterns);
  }

  private static Pattern pattern(String words) {
    return Pattern.compile(
        Stream.of(words.strip().split(" ", -1))
            .map(
                word ->
                    (word.startsWith("-") ? "" : WORD_START)
                        + word.replace("-", "")
                        + (word.endsWith("-") ? "" : "(?!\\p{L})"))
            .collect(Collectors.joining("|", "(?iu)", "")));
  }
}
