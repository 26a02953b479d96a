package org.taiyaku.check;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.core.Checker;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Omissions;

/**
 * Reports each run of source words that the omission detector marks.
 *
 * @param models those that the detector was fitted to
 */
public record OmissionChecker(OmissionDetector detector, OmissionDetector.Models models)
    implements Checker {
  @Override
  public List<Finding> check(Segment segment, SentencePair words) {
    return findings(
        words.source(),
        detector
            .detect(models, List.of(words), OmissionDetector.Score.BEST, Workers.CALLER)
            .get(0));
  }

  /** The findings in a result that the detector has already given. */
  public static List<Finding> findings(Sentence source, Omissions omissions) {
    var findings = new ArrayList<Finding>();
    for (int j = 0; j < source.size(); j++) {
      if (omissions.omitted(j)) {
        int first = j;
        while (j + 1 < source.size() && omissions.omitted(j + 1)) {
          j++;
        }
        var span = new Span(source.start(first), source.end(j));
        findings.add(
            new Finding(
                Finding.Kind.OMISSION, omissions.score(), span, null, "not in the translation"));
      }
    }
    return findings;
  }
}
