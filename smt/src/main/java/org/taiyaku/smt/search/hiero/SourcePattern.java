package org.taiyaku.smt.search.hiero;

/**
 * A rule's source side. What lies between its words is a gap, and there may be one at either end,
 * of any length.
 *
 * @param words their positions in the input
 */
record SourcePattern(long words, boolean opensWithGap, boolean closesWithGap) {}
