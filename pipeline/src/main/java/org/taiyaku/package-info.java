/** Trains, translates, checks and aligns. Start at {@link Taiyaku}. */
@NullMarked
package org.taiyaku;

import org.jspecify.annotations.NullMarked;
