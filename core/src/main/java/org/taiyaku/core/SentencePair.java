package org.taiyaku.core;

/** A sentence beside its translation. */
public record SentencePair(Sentence source, Sentence target) {
  /** Takes the tokens between spaces on each side as they are. */
  public static SentencePair ofTokens(String source, String target) {
    return new SentencePair(Sentence.ofTokens(source), Sentence.ofTokens(target));
  }

  /** The same pair, read from target to source. */
  public SentencePair reversed() {
    return new SentencePair(target, source);
  }

  /** Whether the pair can be learned from or aligned: no side is empty or overlong. */
  public boolean isUsable() {
    return !hasEmptySide() && !isOverlong();
  }

  /** Whether a side has no words. */
  public boolean hasEmptySide() {
    return source.isEmpty() || target.isEmpty();
  }

  /** Whether a side has more than {@link Sentence#MAX_WORDS} words. */
  public boolean isOverlong() {
    return Math.max(source.size(), target.size()) > Sentence.MAX_WORDS;
  }
}
