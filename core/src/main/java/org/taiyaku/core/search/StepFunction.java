package org.taiyaku.core.search;

import java.util.List;

/**
 * A network, as a search sees it. An instance may hold scratch memory, and belongs to one thread.
 * No row's result may depend on the rows beside it.
 *
 * @param <S> what the network remembers of a source and a prefix. Hypotheses share states, so a
 *     step must leave the ones that it reads alone.
 */
public interface StepFunction<S> {
  /**
   * A hypothesis on its way through a step.
   *
   * @param state from before the prefix's last piece, which this step reads
   * @param next takes the logits of the piece that follows
   */
  record Row<S>(S state, Prefix prefix, NextPieces next) {}

  /**
   * What a step made of a row.
   *
   * @param attention α over the source pieces, in any layout: a search only keeps it in the prefix
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Outcome<S>(S state, float[] attention) {}

  /** Encodes sentences of pieces, and returns the state of each before its first step. */
  List<S> start(List<int[]> sources);

  /** Advances every row. The rows of one sentence lie together. */
  List<Outcome<S>> step(List<Row<S>> rows);
}
