package org.taiyaku.core.message;

import java.util.List;
import org.taiyaku.core.Span;

/** What a parsed message is a list of. */
sealed interface MessageNode {
  /**
   * A stretch of a message that is all text or all code.
   *
   * @param raw as the message writes it
   * @param shown as the prose has it
   * @param name a tag's name, or the argument that a count stands for
   */
  record Fragment(Role role, Span span, String raw, String shown, String name)
      implements MessageNode {
    boolean is(Role wanted) {
      return role == wanted;
    }

    boolean isTag() {
      return role == Role.OPENING_TAG || role == Role.CLOSING_TAG || role == Role.LONE_TAG;
    }
  }

  /** What a fragment is. */
  enum Role {
    /** Prose. Its raw form may be escaped. */
    TEXT,
    /** The program puts a value here. */
    VARIABLE,
    /** The {@code #} of an ICU plural. */
    COUNT,
    /** It looks like a variable, but the syntax says that it is none. It is copied all the same. */
    LOOKALIKE,
    /** A sign that is written as code, and may come and go: an entity, {@code %%}, a GCC quote. */
    SIGN,
    OPENING_TAG,
    CLOSING_TAG,
    /** A tag that has no partner by its nature, such as {@code <br>}. */
    LONE_TAG,
    /** The mark before an access key. */
    KEY_MARK,
    /** A mark of direction, or a hint for breaking a word. */
    INVISIBLE
  }

  /**
   * An ICU {@code plural}, {@code selectordinal} or {@code select}.
   *
   * @param header what stands before the first branch, as in <code>{n, plural, offset:1</code>
   */
  record Selection(Span span, String header, String argument, String type, List<Branch> branches)
      implements MessageNode {
    boolean hasCount() {
      return !type.equals("select");
    }
  }

  /** One branch of a selection. */
  record Branch(String key, List<MessageNode> nodes) {}
}
