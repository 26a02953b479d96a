/** Kinds of character and word, sentence ends, vocabularies and edit distance. */
@NullMarked
package org.taiyaku.core.text;

import org.jspecify.annotations.NullMarked;
