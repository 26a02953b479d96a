package org.taiyaku;

import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.Alignment;

/**
 * A pair with its words linked.
 *
 * @param pair the two texts, with each word's offsets
 * @param alignment the links, which are none if a side is empty or overlong
 */
public record AlignedPair(SentencePair pair, Alignment alignment) {}
