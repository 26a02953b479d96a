/** The search that builds a translation from left to right, word by word. */
@NullMarked
package org.taiyaku.smt.search.beam;

import org.jspecify.annotations.NullMarked;
