package org.taiyaku.core.formats;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.taiyaku.core.InputException;

/** Compares language tags. */
final class Languages {
  private Languages() {}

  /** One spelling for EN-us, en_US and en-US. */
  static String tag(String written) {
    return written.strip().replace('_', '-').toLowerCase(Locale.ROOT);
  }

  /** Whether one tag is the other or narrows it: fr and fr-ca are related, fr-fr and fr-ca not. */
  static boolean related(String a, String b) {
    return !a.isEmpty() && (a.equals(b) || a.startsWith(b + "-") || b.startsWith(a + "-"));
  }

  /** The tag itself if it is there, or else its relatives. */
  static List<String> matches(String wanted, Collection<String> tags) {
    return tags.contains(wanted)
        ? List.of(wanted)
        : tags.stream().filter(tag -> related(tag, wanted)).toList();
  }

  static InputException unclear(String file, String problem, Collection<String> tags) {
    return new InputException(
        (file + ": " + problem + "; it has " + String.join(", ", tags))
            + "; choose with --from and --to");
  }
}
