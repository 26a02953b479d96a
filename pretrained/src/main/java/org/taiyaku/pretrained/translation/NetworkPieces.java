package org.taiyaku.pretrained.translation;

import org.taiyaku.core.search.Markers;

/**
 * The pieces that a network reads and writes.
 *
 * @param sourceEnd the piece that ends a source
 * @param markers the target's
 */
record NetworkPieces(PieceTable source, PieceTable target, int sourceEnd, Markers markers) {}
