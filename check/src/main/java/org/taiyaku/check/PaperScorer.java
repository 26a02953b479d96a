package org.taiyaku.check;

import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Omissions;

/**
 * One of the scores of Goto and Tanaka (2017), as they define it. It is no probability, says
 * nothing of additions, and also scores an empty translation.
 *
 * @param models those that the detector was fitted to
 */
public record PaperScorer(
    OmissionDetector detector, OmissionDetector.Models models, OmissionDetector.Score score)
    implements CompletenessScorer {
  @Override
  public List<Completeness> score(List<SentencePair> pairs, Workers workers) {
    List<Omissions> found = detector.detect(models, pairs, score, workers);
    return IntStream.range(0, pairs.size())
        .mapToObj(
            n ->
                new Completeness(
                    side(found.get(n)), Side.clear(pairs.get(n).target().size()), true))
        .toList();
  }

  private static Side side(Omissions found) {
    var words = new double[found.size()];
    var content = new boolean[found.size()];
    for (int j = 0; j < words.length; j++) {
      words[j] = found.wordScore(j);
      content[j] = found.isContent(j);
    }
    return new Side(found.score(), words, content);
  }
}
