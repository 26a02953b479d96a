/** The arithmetic of BLEU, chrF and the error rates, and the test of a difference. */
@NullMarked
package org.taiyaku.core.metrics;

import org.jspecify.annotations.NullMarked;
