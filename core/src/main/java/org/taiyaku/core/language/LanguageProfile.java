package org.taiyaku.core.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The common words, endings and letters that tell a language from the others of its script.
 *
 * @param group shared by languages that are easily taken for one another
 */
record LanguageProfile(
    Language language,
    UnicodeScript script,
    String group,
    String letters,
    Set<String> words,
    List<String> endings) {
  static final List<LanguageProfile> ALL = load();

  private static final String ALL_LETTERS =
      String.join("", ALL.stream().map(LanguageProfile::letters).toList());

  /** How much a word in small letters speaks for the language: from −1 to 1. */
  double evidence(String word) {
    if (UnicodeScript.of(word.codePointAt(0)) != script) {
      return 0;
    } else if (words.contains(word)) {
      return word.length() == 1 ? 0.5 : 1;
    }
    for (int at = 0; at < word.length(); at++) {
      char letter = word.charAt(at);
      if (letter >= 0x80 && letters.indexOf(letter) < 0 && ALL_LETTERS.indexOf(letter) >= 0) {
        return -1;
      }
    }
    for (String ending : endings) {
      if (word.length() > ending.length() + 2 && word.endsWith(ending)) {
        return 0.5;
      }
    }
    return 0;
  }

  private static List<LanguageProfile> load() {
    String text;
    try (InputStream in = LanguageProfile.class.getResourceAsStream("common-words.txt")) {
      text = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var profiles = new ArrayList<LanguageProfile>();
    for (String entry : text.substring(text.indexOf("\n[") + 2).split("\n\\[", -1)) {
      String[] lines = entry.strip().split("\\R", 2);
      String[] heading = (lines[0] + " ").split("\\]? ", -1);
      List<String> items = List.of(lines[1].split("\\s+", -1));
      profiles.add(
          new LanguageProfile(
              new Language(heading[0], "", ""),
              UnicodeScript.of(items.get(0).charAt(0)),
              heading[1],
              heading[2],
              Set.copyOf(items.stream().filter(item -> !item.startsWith("-")).toList()),
              items.stream()
                  .filter(item -> item.startsWith("-"))
                  .map(item -> item.substring(1))
                  .toList()));
    }
    return List.copyOf(profiles);
  }
}
