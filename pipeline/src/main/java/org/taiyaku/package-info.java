/** Trains, translates, checks and aligns. Start at {@link Taiyaku}. */
/** The facade {@link org.taiyaku.Taiyaku}, with its options and results. */
@NullMarked
package org.taiyaku;

import org.jspecify.annotations.NullMarked;
