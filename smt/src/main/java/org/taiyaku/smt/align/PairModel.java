package org.taiyaku.smt.align;

import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;

/** An alignment model in both directions. Immutable. */
public interface PairModel {
  /** Aligns any pair without an empty side. */
  Directions align(Word[] source, Word[] target);

  /** The numbers of the target words that often translate a source word, if the model can say. */
  default IntStream translationsOf(Word source) {
    return IntStream.empty();
  }

  /** Writes the parameters, without the vocabularies. */
  void write(ModelFile.Output out);
}
