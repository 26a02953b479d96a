package org.taiyaku.core.message;

import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;

/**
 * One way in which the code of a translation differs from its source's.
 *
 * @param source where it is in the source, or null if it was added
 * @param target where it is in the translation, or null if it was lost
 * @param reason a few words for a person, such as "{path} became {pfad}"
 */
public record Mismatch(Kind kind, @Nullable Span source, @Nullable Span target, String reason) {
  /** The kinds of difference. */
  public enum Kind {
    /** A variable was lost, added, renamed or given another type. */
    VARIABLE,
    /** The variable that was lost may be a count, which a singular form may put into words. */
    MISSING_COUNT,
    /** The variable that was added may be a count, which any plural form may show. */
    EXTRA_COUNT,
    /** The program would refuse or misprint the translation, or a branch is missing. */
    SYNTAX,
    /** A tag was lost or added, crosses another, or has lost the text inside it. */
    TAG,
    /** One side has an access key, and the other has none. */
    ACCESS_KEY,
    /** One side starts or ends with a line break, and the other does not. */
    LINE_BREAK,
    /** GCC's quotes or the brackets of {@code <file>} differ in number, which harms no program. */
    QUOTING
  }

  /** Whether a program may fail or show the wrong thing, where the text is no plural form. */
  public boolean breaksMessage() {
    return kind != Kind.ACCESS_KEY && kind != Kind.QUOTING;
  }
}
