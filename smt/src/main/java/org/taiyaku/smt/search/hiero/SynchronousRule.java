package org.taiyaku.smt.search.hiero;

import java.util.List;
import java.util.Map;
import org.taiyaku.smt.search.phrase.Phrase;

/**
 * A rule X → ⟨f, e⟩ at one place in the input. Each side has words and up to two gaps, and a gap is
 * filled on both sides at once, by a shorter span and its translation.
 *
 * @param features the rule's own; its runs' phrases hold those of the phrase-based decoder
 */
record SynchronousRule(
    Kind kind, SourcePattern source, List<Symbol> target, Map<HieroFeature, Double> features) {
  /** Where a rule comes from. Only the first two kinds have words. */
  enum Kind {
    /** One of the phrase-based decoder's phrases or skips. */
    PHRASE,
    /** A stored phrase with one or two shorter ones taken out. */
    GAPPED,
    /** X → ⟨X1 X2, X1 X2⟩. */
    JOIN,
    /** X → ⟨X1 X2, X2 X1⟩. */
    SWAP,
    /** S → ⟨S X, S X⟩, where S is a translation of the input's first words. */
    GLUE,
    /** S → ⟨⟩, the translation of no words. */
    START
  }

  /** One part of a rule's target side. */
  sealed interface Symbol {}

  /** Target words in a row, with the source words that they account for. */
  record Run(Phrase phrase) implements Symbol {}

  /** A gap, by its place among those of the source side. */
  enum Gap implements Symbol {
    X1,
    X2
  }

  static final SynchronousRule JOIN = wordless(Kind.JOIN, Map.of(), Gap.X1, Gap.X2);
  static final SynchronousRule SWAP =
      wordless(Kind.SWAP, Map.of(HieroFeature.SWAPS, 1.0), Gap.X2, Gap.X1);
  static final SynchronousRule GLUE = wordless(Kind.GLUE, Map.of(), Gap.X1, Gap.X2);
  static final SynchronousRule START = wordless(Kind.START, Map.of());

  /** The rule that has no gaps. */
  static SynchronousRule of(Phrase phrase) {
    var source = new SourcePattern(phrase.span(), false, false);
    return new SynchronousRule(Kind.PHRASE, source, List.of(new Run(phrase)), Map.of());
  }

  private static SynchronousRule wordless(
      Kind kind, Map<HieroFeature, Double> features, Symbol... target) {
    return new SynchronousRule(kind, new SourcePattern(0, true, true), List.of(target), features);
  }

  /** Whether the rule only passes over a source word. */
  boolean isSkip() {
    return kind == Kind.PHRASE && ((Run) target.get(0)).phrase.isSkip();
  }
}
