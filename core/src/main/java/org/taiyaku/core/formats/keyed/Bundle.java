package org.taiyaku.core.formats.keyed;

import java.util.Map;
import org.taiyaku.core.language.Language;

/** One language's texts by key. A format's own bundle also knows where in its file each lies. */
public interface Bundle {
  /**
   * One text.
   *
   * @param text with the format's escapes resolved
   * @param line where it starts, from 1
   * @param syntax as {@link org.taiyaku.core.Segment.Metadata#syntax} names it, or empty
   * @param needsReview whether the file marks it so
   */
  record Entry(String text, long line, String syntax, boolean needsReview) {
    /** A text of which nothing else is known. */
    public static Entry of(String text, long line) {
      return new Entry(text, line, "", false);
    }
  }

  /** What messages call the file. */
  String file();

  /** The texts that are to be translated, in order. A plural form's key ends in its category. */
  Map<String, Entry> entries();

  /**
   * Whether a key has a value that is no text, such as a number or a reference, and must keep it.
   */
  default boolean holdsOther(String key) {
    return false;
  }

  /** The language that the file itself names. */
  default Language language() {
    return Language.UNKNOWN;
  }
}
