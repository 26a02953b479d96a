/** Finds negations that a translation lost or added. */
@NullMarked
package org.taiyaku.check.negation;

import org.jspecify.annotations.NullMarked;
