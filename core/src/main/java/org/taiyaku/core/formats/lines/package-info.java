/** Plain text: parallel lines, TSV and {@code source ||| target}. */
@NullMarked
package org.taiyaku.core.formats.lines;

import org.jspecify.annotations.NullMarked;
