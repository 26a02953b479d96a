package org.taiyaku.smt.phrase;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.lm.KneserNey;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.model.Example;

/**
 * A language model of the target's word classes (Wuebker et al. 2013). There are few classes, so a
 * small memory supports long n-grams of them.
 */
public record ClassModel(NgramModel ngrams) {
  private static final int ORDER = 6;

  /** Learns from the examples' targets, given each word's class. */
  public static ClassModel train(
      List<Example> examples, IntUnaryOperator classes, Workers workers) {
    List<int[]> sentences =
        examples.stream()
            .map(e -> Arrays.stream(e.target).map(classes).map(c -> NgramModel.RESERVED + c))
            .map(ids -> ids.toArray())
            .toList();
    int highest = sentences.stream().flatMapToInt(Arrays::stream).max().orElseThrow();
    return new ClassModel(KneserNey.estimate(workers.watched(sentences), highest + 1, ORDER));
  }

  /** As {@link NgramModel#step}, for a class. */
  public long step(int state, int wordClass) {
    int id = NgramModel.RESERVED + wordClass;
    return ngrams.step(state, id < ngrams.vocabularySize() ? id : NgramModel.UNKNOWN);
  }

  void write(ModelFile.Output out) {
    ngrams.write(out);
  }

  static ClassModel read(ModelFile.Input in) {
    return new ClassModel(NgramModel.read(in));
  }
}
