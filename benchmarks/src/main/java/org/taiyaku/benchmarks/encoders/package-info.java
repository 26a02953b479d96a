/** The commands that choose a pretrained encoder's layer, fit its coefficients and time it. */
@NullMarked
package org.taiyaku.benchmarks.encoders;

import org.jspecify.annotations.NullMarked;
