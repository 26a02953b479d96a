/** Aligns, checks and pairs any two languages by the vectors of a multilingual encoder. */
@NullMarked
package org.taiyaku.pretrained.encoder;

import org.jspecify.annotations.NullMarked;
