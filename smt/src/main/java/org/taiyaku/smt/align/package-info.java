/**
 * What the two families of word aligners share: vocabularies, tables, word classes, and {@code
 * Directions}, which turns two directions into links. {@code f} and {@code j} are the source, and
 * {@code e} and {@code i} the target. Sentences are arrays of word ids. Id 0 is NULL and appears in
 * no sentence, and an id outside the vocabulary is an unknown word.
 */
@NullMarked
package org.taiyaku.smt.align;

import org.jspecify.annotations.NullMarked;
