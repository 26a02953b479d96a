package org.taiyaku.smt.align;

import org.taiyaku.core.ModelFile;

/** An alignment model in both directions. Immutable. */
public interface PairModel {
  /** Aligns any pair without an empty side. */
  Directions align(Word[] source, Word[] target);

  /** Writes the parameters, without the vocabularies. */
  void write(ModelFile.Output out);
}
