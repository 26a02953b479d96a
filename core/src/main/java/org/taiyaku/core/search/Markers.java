package org.taiyaku.core.search;

import java.util.Set;

/**
 * The pieces that mean something to a search.
 *
 * @param start what the decoder reads before a translation's first piece
 * @param end what ends a translation
 * @param banned what a search never writes, such as padding
 */
public record Markers(int start, int end, Set<Integer> banned) {}
