package org.taiyaku.rerank.detect;

/** The scores of a segment and of its source words, and which of those are content words. */
@SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
public record PairScores(double segment, double[] words, boolean[] content) {}
