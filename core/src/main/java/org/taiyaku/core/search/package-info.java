/**
 * Beam search and forced decoding for any network that writes a translation one piece at a time.
 * The network is a {@link StepFunction}, and {@link Batching} runs many sentences through it.
 */
@NullMarked
package org.taiyaku.core.search;

import org.jspecify.annotations.NullMarked;
