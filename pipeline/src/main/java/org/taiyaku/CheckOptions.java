package org.taiyaku;

import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.OmissionDetector.Score;

/** How to check for omissions. Immutable: each {@code with} method returns a changed copy. */
public final class CheckOptions {
  /** The calibrated probability from all that the model holds, at its own threshold. */
  public static final CheckOptions DEFAULT =
      new CheckOptions(Score.BEST, OptionalDouble.empty(), 1);

  /** The same for raw machine translation, which omits more often and so is flagged sooner. */
  public static final CheckOptions MACHINE_TRANSLATION =
      DEFAULT.withThreshold(OmissionDetector.MACHINE_THRESHOLD);

  private final Score score;
  private final OptionalDouble threshold;
  private final long seed;

  private CheckOptions(Score score, OptionalDouble threshold, long seed) {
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

  /** Chooses the score. */
  public CheckOptions withScore(Score score) {
    Objects.requireNonNull(score, "score");
    return new CheckOptions(score, threshold, seed);
  }

  /** Sets the seed of the omissions that a check with no model makes in order to learn. */
  public CheckOptions withSeed(long seed) {
    return new CheckOptions(score, threshold, seed);
  }

  /** Flags the segments that score at least this much. */
  public CheckOptions withThreshold(double threshold) {
    if (!Double.isFinite(threshold)) {
      throw new IllegalArgumentException("the threshold must be a number");
    }
    return new CheckOptions(score, OptionalDouble.of(threshold), seed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CheckOptions that
        && score == that.score
        && threshold.equals(that.threshold)
        && seed == that.seed;
  }

  @Override
  public int hashCode() {
    return Objects.hash(score, threshold, seed);
  }

  @Override
  public String toString() {
    return "CheckOptions[score=" + score + ", threshold=" + threshold + ", seed=" + seed + "]";
  }
}
