package org.taiyaku.core;

import java.util.List;

/**
 * What the translation of one sentence must and must not hold. An engine steers its search by these
 * as far as it can, and gives its best translation even if that breaks them.
 *
 * @param copied the places of the source words that must each appear once, unchanged: variables
 * @param required the source's terms that have a prescribed translation, in order and not
 *     overlapping. A term that is not to be translated is prescribed as itself.
 * @param forbidden runs of target words that must not appear, in any case
 * @param hints runs of target words that are likely, which a network is rewarded for following
 */
public record Constraints(
    List<Integer> copied, List<Term> required, List<Sentence> forbidden, List<Hint> hints) {
  /** Leaves the engine free. */
  public static final Constraints NONE = new Constraints(List.of(), List.of(), List.of());

  /**
   * A run of source words with a prescribed translation.
   *
   * @param start the first source word
   * @param end the source word after the last
   * @param translations at least one; any will do, and the first is preferred
   */
  public record Term(int start, int end, List<Sentence> translations) {
    /** Checks the range, and copies the list. */
    public Term {
      if (start < 0 || end <= start || translations.isEmpty()) {
        throw new IllegalArgumentException("a term needs a source word and a translation");
      }
      translations = List.copyOf(translations);
    }
  }

  /**
   * A run of target words that a stored translation suggests.
   *
   * @param weight in nats, what each n-gram of its pieces earns
   */
  public record Hint(Sentence words, double weight) {}

  /** Constraints with no hints. */
  public Constraints(List<Integer> copied, List<Term> required, List<Sentence> forbidden) {
    this(copied, required, forbidden, List.of());
  }

  /** Copies the lists. */
  public Constraints {
    copied = List.copyOf(copied);
    required = List.copyOf(required);
    forbidden = List.copyOf(forbidden);
    hints = List.copyOf(hints);
  }

  /** The same constraints with these hints. */
  public Constraints withHints(List<Hint> others) {
    return new Constraints(copied, required, forbidden, others);
  }

  /** Whether nothing is constrained. Hints do not constrain. */
  public boolean isEmpty() {
    return copied.isEmpty() && required.isEmpty() && forbidden.isEmpty();
  }
}
