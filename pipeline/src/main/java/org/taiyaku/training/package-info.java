/** Trains and tunes the parts of a model. */
@NullMarked
package org.taiyaku.training;

import org.jspecify.annotations.NullMarked;
