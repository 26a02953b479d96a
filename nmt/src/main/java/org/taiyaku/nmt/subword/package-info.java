/** The pieces that words are spelled with, and how a corpus chooses them. */
@NullMarked
package org.taiyaku.nmt.subword;

import org.jspecify.annotations.NullMarked;
