package org.taiyaku.core.formats.base;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;

/** Compares language tags. */
public final class LanguageTags {
  private LanguageTags() {}

  /** One spelling for EN-us, en_US and en-US. */
  public static String tag(String written) {
    return written.strip().replace('_', '-').toLowerCase(Locale.ROOT);
  }

  /** A tag in its usual case, as in zh-Hant-TW; empty for "und", which says that it is unknown. */
  public static String canonical(String written) {
    String usual = Locale.forLanguageTag(tag(written)).toLanguageTag();
    return usual.equals("und") ? "" : usual;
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
