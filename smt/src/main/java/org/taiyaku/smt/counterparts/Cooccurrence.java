package org.taiyaku.smt.counterparts;

/**
 * How a marker goes with some of the other language's.
 *
 * @param pairs how many of their pairs have it
 * @param isLinked whether it is often linked to them there
 */
record Cooccurrence(int marker, int pairs, boolean isLinked) {}
