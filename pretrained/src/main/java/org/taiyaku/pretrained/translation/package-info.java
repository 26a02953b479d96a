/**
 * Marian and T5 models as translators of text: their vocabularies and languages, and the way from a
 * sentence's words to a network's pieces and back.
 */
@NullMarked
package org.taiyaku.pretrained.translation;

import org.jspecify.annotations.NullMarked;
