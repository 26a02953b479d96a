package org.taiyaku.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.taiyaku.check.completeness.Marks;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Finding.Kind;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;

/**
 * Puts what the checkers and the scorers say of a segment together, so that a fault is told once.
 */
final class VerdictBuilder {
  private final SentencePair words;
  private final double threshold;
  private final List<Finding> ofCheckers;
  private final List<Finding> findings = new ArrayList<>();
  private final double[] wordScores;
  private final boolean[] omitted;
  private final int[] wordEnds;
  private double omission = Double.NEGATIVE_INFINITY;
  private double addition;
  private boolean judged = true;

  /** Text that was never translated lacks words and negations too, which need no telling. */
  private final boolean neverTranslated;

  VerdictBuilder(SentencePair words, List<Finding> ofCheckers, double threshold) {
    this.words = words;
    this.threshold = threshold;
    neverTranslated = ofCheckers.stream().anyMatch(VerdictBuilder::isNoTranslation);
    this.ofCheckers =
        ofCheckers.stream()
            .filter(f -> !neverTranslated || f.kind() != Kind.NEGATION)
            .distinct()
            .toList();
    wordScores = new double[words.source().size()];
    omitted = new boolean[wordScores.length];
    wordEnds = new int[wordScores.length];
    Arrays.setAll(wordEnds, words.source()::end);
  }

  private static boolean isNoTranslation(Finding finding) {
    return finding.kind() == Kind.COPY || finding.kind() == Kind.LANGUAGE;
  }

  /** Adds the scores of some of the segment's prose. */
  void add(PlainPair prose, Completeness scores) {
    judged &= scores.judged();
    double score = Marks.score(scores.omission());
    omission = Math.max(omission, score);
    addition = Math.max(addition, Marks.score(scores.addition()));
    boolean[] missing = Marks.words(scores.omission(), threshold);
    for (int j = 0; j < missing.length; j++) {
      double ofWord = scores.omission().words()[j];
      forWords(
          prose.sourceWord(j),
          k -> wordScores[k] = wordScores[k] == 0 ? ofWord : Math.max(wordScores[k], ofWord));
    }
    for (Span span : Marks.passages(prose.words().source(), scores.omission(), missing)) {
      if (!report(
          prose.inSegment(
              new Finding(Kind.OMISSION, score, span, null, "not in the translation")))) {
        continue;
      }
      for (int j = 0; j < missing.length; j++) {
        int start = prose.words().source().start(j);
        if (missing[j] && start >= span.start() && start < span.end()) {
          forWords(prose.sourceWord(j), k -> omitted[k] = true);
        }
      }
    }
    boolean[] extra = Marks.words(scores.addition(), threshold);
    for (Span span : Marks.passages(prose.words().target(), scores.addition(), extra)) {
      report(
          prose.inSegment(
              new Finding(
                  Kind.ADDITION, scores.addition().score(), null, span, "not in the source")));
    }
  }

  private boolean report(Finding found) {
    return !neverTranslated
        && ofCheckers.stream().noneMatch(other -> explains(other, found))
        && findings.add(found);
  }

  /** "30 became 60" says more than that 30 is missing and 60 is new. */
  private static boolean explains(Finding other, Finding found) {
    return found.source() != null
        ? covers(other.source(), found.source()) && (other.isOmission() || other.target() != null)
        : covers(other.target(), found.target());
  }

  private static boolean covers(@Nullable Span outer, @Nullable Span inner) {
    return outer != null
        && inner != null
        && outer.start() <= inner.start()
        && inner.end() <= outer.end();
  }

  /** Acts on each of the segment's source words that a span touches. */
  private void forWords(Span span, IntConsumer action) {
    Sentence source = words.source();
    int found = Arrays.binarySearch(wordEnds, span.start());
    for (int k = found >= 0 ? found + 1 : -found - 1;
        k < source.size() && source.start(k) < span.end();
        k++) {
      action.accept(k);
    }
  }

  /**
   * The verdict.
   *
   * @param probabilities whether the scores are on the checkers' scale, so that a finding raises
   *     them
   */
  Verdict build(boolean probabilities) {
    omission = omission == Double.NEGATIVE_INFINITY ? 0 : omission;
    for (Finding finding : ofCheckers) {
      if (finding.isOmission()) {
        omission = probabilities ? Math.max(omission, finding.score()) : omission;
        forWords(
            finding.source() == null
                ? new Span(0, words.source().text().length())
                : finding.source(),
            k -> {
              omitted[k] = true;
              wordScores[k] =
                  probabilities ? Math.max(wordScores[k], finding.score()) : wordScores[k];
            });
      } else if (finding.kind() == Kind.ADDITION) {
        addition = Math.max(addition, finding.score());
      }
    }
    findings.addAll(0, ofCheckers);
    findings.sort(Comparator.comparingDouble(finding -> -finding.score()));
    return new Verdict(
        words,
        findings.stream().distinct().toList(),
        omission,
        addition,
        wordScores,
        omitted,
        judged);
  }
}
