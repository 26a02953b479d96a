/** Cuts text into the pieces (subwords) of a model's vocabulary, keeping their offsets. */
@NullMarked
package org.taiyaku.pretrained.pieces;

import org.jspecify.annotations.NullMarked;
