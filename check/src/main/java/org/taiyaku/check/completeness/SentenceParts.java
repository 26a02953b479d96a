package org.taiyaku.check.completeness;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;

/** A pair's sentences, which can be regrouped into shorter pairs that hold every word in order. */
public final class SentenceParts {
  private final SentencePair whole;
  private final List<Integer> sourceStarts;
  private final List<Integer> targetStarts;

  /** Finds the sentences of a pair with no empty side. */
  public SentenceParts(SentencePair whole) {
    this.whole = whole;
    sourceStarts = MeasuredText.sentenceStarts(whole.source());
    targetStarts = MeasuredText.sentenceStarts(whole.target());
  }

  /** Whether both sides have several sentences. */
  public boolean canBeCut() {
    return sourceStarts.size() > 2 && targetStarts.size() > 2;
  }

  /** The source's sentences. */
  public List<Sentence> sources() {
    return slices(whole.source(), sourceStarts);
  }

  /** The translation's sentences. */
  public List<Sentence> targets() {
    return slices(whole.target(), targetStarts);
  }

  private static List<Sentence> slices(Sentence text, List<Integer> starts) {
    return IntStream.range(1, starts.size())
        .mapToObj(s -> text.slice(starts.get(s - 1), starts.get(s)))
        .toList();
  }

  /** Each sentence with its like, if their numbers and their lengths agree; and else the whole. */
  public List<SentencePair> oneToOne(LengthNorm norm) {
    if (!canBeCut() || sourceStarts.size() != targetStarts.size()) {
      return List.of(whole);
    }
    List<Integer> all = IntStream.range(1, sourceStarts.size() - 1).boxed().toList();
    List<SentencePair> parts = cutBefore(all, all);
    boolean agree =
        parts.stream()
            .allMatch(
                part ->
                    norm.unrelated(
                            LengthNorm.letters(part.source()), LengthNorm.letters(part.target()))
                        < 1);
    return agree ? parts : List.of(whole);
  }

  /** Cuts before these sentences of either side, which rise and are not the first. */
  public List<SentencePair> cutBefore(List<Integer> sources, List<Integer> targets) {
    var parts = new ArrayList<SentencePair>();
    int j = 0;
    int i = 0;
    for (int cut = 0; cut <= sources.size(); cut++) {
      int nextJ = cut < sources.size() ? sourceStarts.get(sources.get(cut)) : whole.source().size();
      int nextI = cut < sources.size() ? targetStarts.get(targets.get(cut)) : whole.target().size();
      parts.add(new SentencePair(whole.source().slice(j, nextJ), whole.target().slice(i, nextI)));
      j = nextJ;
      i = nextI;
    }
    return parts;
  }
}
