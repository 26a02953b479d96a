/** Finds the words of raw text, and writes words back with the spaces that a corpus uses. */
@NullMarked
package org.taiyaku.core.tokens;

import org.jspecify.annotations.NullMarked;
