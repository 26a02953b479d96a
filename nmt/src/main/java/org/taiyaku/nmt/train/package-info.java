/**
 * Training: each layer's forward pass beside its backward pass, Adam, the epochs and checkpoints.
 */
@NullMarked
package org.taiyaku.nmt.train;

import org.jspecify.annotations.NullMarked;
