package org.taiyaku.check;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.check.completeness.LengthNorm;
import org.taiyaku.check.completeness.RivalFaults;
import org.taiyaku.check.completeness.SentenceParts;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.rerank.Omissions;
import org.taiyaku.rerank.WordMatches;

/**
 * Scores a pair by what a parallel corpus taught: the detector looks for small cuts in each group
 * of sentences, and {@link RivalFaults} sets them beside larger faults of the whole.
 *
 * @param models those that the detector was fitted to
 * @param score {@link Score#BEST} or {@link Score#LEXICAL}
 * @param pairer groups the sentences of a paragraph
 */
public record CorpusScorer(
    OmissionDetector detector, Models models, Score score, CorpusNorms norms, SentencePairer pairer)
    implements CompletenessScorer {
  /** With fewer of its words known, the source is in another language. */
  private static final double LEAST_KNOWN = 1 / 3.0;

  /** With this share more of unknown words than is usual, it is about other things. */
  private static final double UNFAMILIAR = 0.12;

  @Override
  public List<Completeness> score(List<SentencePair> pairs, Workers workers) {
    List<List<SentencePair>> parts = workers.map(pairs, this::parts);
    List<WordMatches> matches = detector.match(models, parts, workers);
    List<List<Omissions>> cuts = cuts(parts, workers);
    return workers.map(
        IntStream.range(0, pairs.size()).boxed().toList(),
        n -> weigh(pairs.get(n), matches.get(n), cuts.get(n)));
  }

  /** A detector that was fitted to a handful of pairs knows them by heart, and no others. */
  private List<List<Omissions>> cuts(List<List<SentencePair>> parts, Workers workers) {
    if (norms.isSmall()) {
      return Collections.nCopies(parts.size(), List.of());
    }
    Iterator<Omissions> all =
        detector
            .detect(models, parts.stream().flatMap(List::stream).toList(), score, workers)
            .iterator();
    return parts.stream().map(groups -> groups.stream().map(group -> all.next()).toList()).toList();
  }

  /** What was learned from is cut as it was then, so that the detector can leave it out. */
  private List<SentencePair> parts(SentencePair pair) {
    var sentences = new SentenceParts(pair);
    if (!sentences.canBeCut() || detector.hasSeen(List.of(pair)).get(0)) {
      return List.of(pair);
    }
    List<SentencePair> plain = sentences.oneToOne(norms.lengths);
    if (!detector.hasSeen(plain).contains(false)) {
      return plain;
    }
    // A sentence with no counterpart stays with the group before it, or else with the first.
    List<SentenceGroup> later =
        pairer.pair(sentences.sources(), sentences.targets(), Workers.CALLER).stream()
            .filter(SentenceGroup::isPaired)
            .skip(1)
            .toList();
    return sentences.cutBefore(
        later.stream().map(group -> group.sources().get(0)).toList(),
        later.stream().map(group -> group.targets().get(0)).toList());
  }

  private Completeness weigh(SentencePair pair, WordMatches matches, List<Omissions> cuts) {
    double known = matches.source().known();
    if (norms.isSmall()) {
      return new RivalFaults(pair, matches, norms.lengths, 1).result(List.of(), false);
    } else if (known < LEAST_KNOWN) {
      return new RivalFaults(pair, matches, LengthNorm.ANY, 0).result(List.of(), false);
    }
    // About other things, even the known words are translated in ways that the corpus never saw.
    boolean familiar = 1 - known < 2 * norms.novelty + UNFAMILIAR + 1.0 / pair.source().size();
    return new RivalFaults(pair, matches, norms.lengths, familiar ? 1 : 0.5)
        .result(familiar ? cuts : List.of(), familiar);
  }
}
