package org.taiyaku;

import java.util.List;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.Aligner;
import org.taiyaku.storage.Tokenizers;

/** A corpus checked against itself, with no model. */
public final class Audit {
  private final List<Check> checks;
  private final double threshold;
  private final Tokenizers tokenizers;
  private final Aligner aligner;
  private final boolean small;

  Audit(List<Check> checks, Taiyaku model, CheckOptions options) {
    this.checks = checks;
    threshold = model.threshold(options);
    tokenizers = model.tokenizers();
    aligner = model.aligner();
    small = ShardedLearning.isSmall(model);
  }

  /** One check for each segment, in order. */
  public List<Check> checks() {
    return checks;
  }

  /** The score from which a segment was flagged. */
  public double threshold() {
    return threshold;
  }

  /** Whether the corpus was too small to vouch for any segment. */
  public boolean isSmall() {
    return small;
  }

  /** Links the words of a pair, by what was learned from the corpus. */
  public AlignedPair align(String source, String target) {
    SentencePair pair = tokenizers.pair(source, target);
    return new AlignedPair(pair, aligner.align(pair));
  }
}
