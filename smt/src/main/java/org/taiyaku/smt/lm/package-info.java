/** The n-gram language model: Kneser-Ney estimation, look-up and ARPA files. */
@NullMarked
package org.taiyaku.smt.lm;

import org.jspecify.annotations.NullMarked;
