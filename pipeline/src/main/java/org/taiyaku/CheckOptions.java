package org.taiyaku;

import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.OmissionDetector.Score;

/** How to check translations. Immutable: each {@code with} method returns a changed copy. */
public final class CheckOptions {
  /** The calibrated probability from all that the model holds, at its own threshold. */
  public static final CheckOptions DEFAULT =
      new CheckOptions(Score.BEST, OptionalDouble.empty(), 1, Glossary.EMPTY, MessageSyntax.ANY);

  /** The same, flagging sooner, for a reader who would rather see every doubt about a draft. */
  public static final CheckOptions MACHINE_TRANSLATION =
      DEFAULT.withThreshold(OmissionDetector.MACHINE_THRESHOLD);

  private final Score score;
  private final OptionalDouble threshold;
  private final long seed;
  private final Glossary glossary;
  private final MessageSyntax syntax;

  private CheckOptions(
      Score score, OptionalDouble threshold, long seed, Glossary glossary, MessageSyntax syntax) {
    this.glossary = glossary;
    this.syntax = syntax;
    this.seed = seed;
    this.score = score;
    this.threshold = threshold;
  }

  /** The score in use. */
  public Score score() {
    return score;
  }

  /** The threshold, unless it is left to the score. */
  public OptionalDouble threshold() {
    return threshold;
  }

  /** The seed of a check with no model. */
  public long seed() {
    return seed;
  }

  /** The terms that translations must follow. */
  public Glossary glossary() {
    return glossary;
  }

  /** How the texts write their variables. */
  public MessageSyntax syntax() {
    return syntax;
  }

  /** Reports the translations that do not follow a glossary. */
  public CheckOptions withGlossary(Glossary glossary) {
    return new CheckOptions(score, threshold, seed, Objects.requireNonNull(glossary), syntax);
  }

  /** Says how the texts write their variables, where that is not one of the common ways. */
  public CheckOptions withSyntax(MessageSyntax syntax) {
    return new CheckOptions(score, threshold, seed, glossary, Objects.requireNonNull(syntax));
  }

  /** Chooses the score. */
  public CheckOptions withScore(Score score) {
    Objects.requireNonNull(score, "score");
    return new CheckOptions(score, threshold, seed, glossary, syntax);
  }

  /** Sets the seed of the omissions that a check with no model makes in order to learn. */
  public CheckOptions withSeed(long seed) {
    return new CheckOptions(score, threshold, seed, glossary, syntax);
  }

  /** Flags the segments that score at least this much. */
  public CheckOptions withThreshold(double threshold) {
    if (!Double.isFinite(threshold)) {
      throw new IllegalArgumentException("the threshold must be a number");
    }
    return new CheckOptions(score, OptionalDouble.of(threshold), seed, glossary, syntax);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CheckOptions that
        && score == that.score
        && threshold.equals(that.threshold)
        && seed == that.seed
        && glossary.equals(that.glossary)
        && syntax.equals(that.syntax);
  }

  @Override
  public int hashCode() {
    return Objects.hash(score, threshold, seed, glossary, syntax);
  }

  @Override
  public String toString() {
    return "CheckOptions[score="
        + score
        + ", threshold="
        + threshold
        + ", seed="
        + seed
        + ", glossary="
        + glossary
        + ", syntax="
        + syntax
        + "]";
  }
}
