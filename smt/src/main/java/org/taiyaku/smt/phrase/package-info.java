/** Extracting phrase pairs, and the models of order and word choice that score them. */
@NullMarked
package org.taiyaku.smt.phrase;

import org.jspecify.annotations.NullMarked;
