package org.taiyaku.core.formats.base;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.language.Language;

/** Compares the languages that the user chose with those that a file has. */
public final class LanguageChoice {
  private LanguageChoice() {}

  /** One spelling for EN-us, en_US and en-US, and for sr@latin and sr-Latn. */
  public static String tag(String written) {
    String known = written.contains("@") || written.contains(".") ? canonical(written) : "";
    return (known.isEmpty() ? written.strip() : known).replace('_', '-').toLowerCase(Locale.ROOT);
  }

  /** A tag as segments carry it, such as zh-Hant-TW; empty if it names no known language. */
  public static String canonical(String written) {
    return Language.of(written.replaceFirst("-x-(source|target)$", "")).tag();
  }

  /** The language that a file declares or, if it has none, the one that the user chose. */
  public static String firstKnown(String declared, String chosen) {
    return canonical(canonical(declared).isEmpty() ? chosen : declared);
  }

  /** Whether one tag is the other or narrows it: fr and fr-ca are related, fr-fr and fr-ca not. */
  public static boolean related(String a, String b) {
    return !a.isEmpty() && (a.equals(b) || a.startsWith(b + "-") || b.startsWith(a + "-"));
  }

  /** The tag itself if it is there, or else its relatives. */
  public static List<String> matches(String wanted, Collection<String> tags) {
    return tags.contains(wanted)
        ? List.of(wanted)
        : tags.stream().filter(tag -> related(tag, wanted)).toList();
  }

  /** The error for a file in which the languages must be chosen from these. */
  public static InputException unclear(
      String file, long line, String problem, Collection<String> tags) {
    return new InputException(
        Kind.LANGUAGE_CHOICE, file, line, problem + "; it has " + String.join(", ", tags));
  }

  /** The same, for the file as a whole. */
  public static InputException unclear(String file, String problem, Collection<String> tags) {
    return unclear(file, 0, problem, tags);
  }

  /** The error for filling a file whose source language was chosen as the target. */
  public static InputException reversed(String file) {
    return new InputException(
        Kind.LANGUAGE_CHOICE, file, "the chosen languages are the reverse of its own");
  }
}
