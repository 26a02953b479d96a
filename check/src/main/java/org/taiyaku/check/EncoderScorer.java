package org.taiyaku.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.taiyaku.check.completeness.SentenceParts;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.pretrained.SentenceEncoder;

/**
 * Scores a paragraph by its worst group of sentences. In the whole, the words of a lost sentence
 * find matches in its neighbours, which are about the same things.
 *
 * @param scorer scores each group
 * @param encoder pairs the sentences
 */
public record EncoderScorer(CompletenessScorer scorer, SentenceEncoder encoder)
    implements CompletenessScorer {
  @Override
  public List<Completeness> score(List<SentencePair> pairs, Workers workers) {
    List<List<SentencePair>> parts = workers.map(pairs, pair -> parts(pair, workers));
    List<Completeness> all = scorer.score(parts.stream().flatMap(List::stream).toList(), workers);
    var results = new ArrayList<Completeness>();
    int done = 0;
    for (List<SentencePair> groups : parts) {
      List<Completeness> own = all.subList(done, done + groups.size());
      done += groups.size();
      results.add(
          new Completeness(
              joined(own.stream().map(Completeness::omission).toList()),
              joined(own.stream().map(Completeness::addition).toList()),
              own.stream().allMatch(Completeness::judged)));
    }
    return results;
  }

  private List<SentencePair> parts(SentencePair pair, Workers workers) {
    var sentences = new SentenceParts(pair);
    if (!sentences.canBeCut()) {
      return List.of(pair);
    }
    // A sentence with no counterpart stays with the group before it, or else with the first.
    List<SentenceGroup> later =
        SentencePairer.DEFAULT
            .withEncoder(encoder)
            .pair(sentences.sources(), sentences.targets(), workers)
            .stream()
            .filter(SentenceGroup::isPaired)
            .skip(1)
            .toList();
    return sentences.cutBefore(
        later.stream().map(group -> group.sources().get(0)).toList(),
        later.stream().map(group -> group.targets().get(0)).toList());
  }

  private static Side joined(List<Side> sides) {
    double[] words = sides.stream().flatMapToDouble(side -> Arrays.stream(side.words())).toArray();
    var content = new boolean[words.length];
    int done = 0;
    for (Side side : sides) {
      System.arraycopy(side.content(), 0, content, done, side.content().length);
      done += side.content().length;
    }
    return new Side(sides.stream().mapToDouble(Side::score).max().orElseThrow(), words, content);
  }
}
