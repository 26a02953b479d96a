/** The word {@link Aligner}, the language model, the memory and the {@link StatisticalModel}. */
@NullMarked
package org.taiyaku.smt;

import org.jspecify.annotations.NullMarked;
