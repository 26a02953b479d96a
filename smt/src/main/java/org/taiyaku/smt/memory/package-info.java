/** Indexes over stored sentences: the closest ones to an input, and where a phrase occurs. */
@NullMarked
package org.taiyaku.smt.memory;

import org.jspecify.annotations.NullMarked;
