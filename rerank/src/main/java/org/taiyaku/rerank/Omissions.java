package org.taiyaku.rerank;

import java.util.stream.IntStream;

/**
 * What one translation may have left out. A higher score means more likely untranslated. Scores are
 * finite, and those of one {@link OmissionDetector.Score} compare across segments.
 *
 * <p>A segment is flagged exactly when one of its words is omitted. Instances are immutable.
 */
public final class Omissions {
  /** What was known of the pair before it was scored. */
  enum Status {
    NEW,
    SEEN,
    UNTRANSLATED,
    OVERLONG
  }

  private final double score;
  private final double[] wordScores;
  private final boolean[] content;
  private final double threshold;
  private final Status status;

  /** The content word with the highest score, or -1. */
  private final int likeliest;

  Omissions(double score, double[] wordScores, boolean[] content, double threshold, Status status) {
    this.score = score;
    this.wordScores = wordScores;
    this.content = content;
    this.threshold = threshold;
    this.status = status;
    int best = -1;
    for (int j = 0; j < content.length; j++) {
      if (content[j] && (best < 0 || wordScores[j] > wordScores[best])) {
        best = j;
      }
    }
    likeliest = best;
  }

  /** The segment's score. */
  public double score() {
    return score;
  }

  /** The number of source words. */
  public int size() {
    return wordScores.length;
  }

  /** The score of a source word, counted from 0. */
  public double wordScore(int word) {
    return wordScores[word];
  }

  /** Whether a source word is one that translations usually render. */
  public boolean isContent(int word) {
    return content[word];
  }

  /** Whether the segment has a content word and reaches the threshold, or has no translation. */
  public boolean flagged() {
    return status == Status.UNTRANSLATED || (likeliest >= 0 && score >= threshold);
  }

  /**
   * Whether to mark a source word. In a flagged segment these are the content words that reach the
   * threshold, or else the one that comes closest. With no translation, they are all the words.
   */
  public boolean omitted(int word) {
    boolean suspect = content[word] && (word == likeliest || wordScores[word] >= threshold);
    return status == Status.UNTRANSLATED || (suspect && flagged());
  }

  /** The score from which a segment is flagged. */
  public double threshold() {
    return threshold;
  }

  /** The same scores, judged by another threshold. */
  public Omissions withThreshold(double threshold) {
    if (Double.isNaN(threshold)) {
      throw new IllegalArgumentException("the threshold is not a number");
    }
    return new Omissions(score, wordScores, content, threshold, status);
  }

  /** False for a pair that is too long to check. Its scores are zero, and it is never flagged. */
  public boolean checked() {
    return status != Status.OVERLONG;
  }

  /**
   * Whether the models were trained on this pair. The best and lexical scores then leave it out of
   * account. The paper's scores cannot, and will tend to miss its omissions.
   */
  public boolean seenInTraining() {
    return status == Status.SEEN;
  }

  @Override
  public String toString() {
    return score + ", omitted " + IntStream.range(0, size()).filter(this::omitted).boxed().toList();
  }
}
