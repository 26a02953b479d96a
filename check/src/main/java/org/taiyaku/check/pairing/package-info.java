/** Finds which sentences of two texts translate each other: the evidence, and the search. */
@NullMarked
package org.taiyaku.check.pairing;

import org.jspecify.annotations.NullMarked;
