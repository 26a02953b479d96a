/** Choosing a search's weights on a development set. */
@NullMarked
package org.taiyaku.smt.tune;

import org.jspecify.annotations.NullMarked;
