/**
 * What an aligned corpus teaches about words, in counts from which any one pair can be taken back.
 * A source word is f, at position j, and a target word is e, at position i.
 *
 * <p>Saved models hold the hashes of {@code Token}. A change to them needs a new version number in
 * {@code OmissionDetector}.
 */
@NullMarked
package org.taiyaku.rerank.counts;

import org.jspecify.annotations.NullMarked;
