package org.taiyaku.check.pairing;

import java.util.List;
import org.taiyaku.core.Sentence;

/** A translation is about as long as its source, times a ratio that belongs to the two texts. */
public final class LengthEvidence implements GroupEvidence {
  // Lengths are in Latin letters. These many are taken to have a ratio of 1 before any are seen.
  private static final double PRIOR_LETTERS = 100;
  // x = log(target / expected) is Laplace, with a scale of √(BASE² + SCATTER / letters) ...
  private static final double BASE = 0.06;
  private static final double SCATTER = 1.5;
  // ... but for this share of groups, which are as free as unrelated sentences are.
  private static final double FREE = 0.002;
  private static final double UNRELATED_SCALE = 0.7;

  // The length of the sentences before each one.
  private final double[] sourceBefore;
  private final double[] targetBefore;
  private final double ratio;

  /** Takes the ratio from the groups found so far, or from the whole texts if there are none. */
  public LengthEvidence(List<Sentence> source, List<Sentence> target, List<Group> paired) {
    sourceBefore = runningLengths(source);
    targetBefore = runningLengths(target);
    List<Group> sample =
        paired.isEmpty() ? List.of(new Group(0, source.size(), 0, target.size())) : paired;
    double ofTotals =
        (PRIOR_LETTERS + sample.stream().mapToDouble(this::targetLength).sum())
            / (PRIOR_LETTERS + sample.stream().mapToDouble(this::sourceLength).sum());
    // More sentences on one side may have been split or added; until that is known, go half way.
    double counts = (source.size() + 1.0) / (target.size() + 1.0);
    ratio = paired.isEmpty() ? ofTotals * Math.sqrt(counts) : ofTotals;
  }

  private static double[] runningLengths(List<Sentence> sentences) {
    var before = new double[sentences.size() + 1];
    for (int s = 0; s < sentences.size(); s++) {
      before[s + 1] =
          before[s] + sentences.get(s).text().codePoints().map(LengthEvidence::letters).sum();
    }
    return before;
  }

  /** About how many Latin letters say as much as this character. */
  private static int letters(int character) {
    return Sentence.isSpace(character) ? 0 : Character.isIdeographic(character) ? 3 : 1;
  }

  private double sourceLength(Group group) {
    return sourceBefore[group.sourceEnd()] - sourceBefore[group.sourceStart()];
  }

  private double targetLength(Group group) {
    return targetBefore[group.targetEnd()] - targetBefore[group.targetStart()];
  }

  @Override
  public double logRatio(Group group) {
    double expected = ratio * sourceLength(group) + 1;
    double actual = targetLength(group) + 1;
    double x = Math.abs(Math.log(actual / expected));
    double scale = Math.sqrt(BASE * BASE + 2 * SCATTER / (expected + actual));
    double densities = UNRELATED_SCALE / scale * Math.exp(x / UNRELATED_SCALE - x / scale);
    return Math.log((1 - FREE) * densities + FREE);
  }
}
