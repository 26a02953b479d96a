/**
 * The encoder-decoder Transformer, in Marian's form and in T5's, as a step function for beam
 * search. It reads and writes ids of pieces. Source positions are j, and target positions i.
 */
@NullMarked
package org.taiyaku.pretrained.transformer;

import org.jspecify.annotations.NullMarked;
