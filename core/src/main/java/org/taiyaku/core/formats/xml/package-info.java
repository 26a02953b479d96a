/** XML with its lines and offsets, and the bilingual formats written in it: TMX and XLIFF. */
@NullMarked
package org.taiyaku.core.formats.xml;

import org.jspecify.annotations.NullMarked;
