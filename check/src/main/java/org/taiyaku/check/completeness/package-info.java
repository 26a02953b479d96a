/** Weighs whether two texts say as much as each other: by length, by words and by sentences. */
@NullMarked
package org.taiyaku.check.completeness;

import org.jspecify.annotations.NullMarked;
