/** The search that builds a translation from left to right out of stored phrases. */
@NullMarked
package org.taiyaku.smt.search.phrase;

import org.jspecify.annotations.NullMarked;
