/**
 * The LSTM as a step function for beam search and forced decoding, and its pieces turned back into
 * words.
 */
@NullMarked
package org.taiyaku.nmt.search;

import org.jspecify.annotations.NullMarked;
