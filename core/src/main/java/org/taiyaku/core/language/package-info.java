/** Languages: their tags, casing and plural categories, and which one a text is in. */
@NullMarked
package org.taiyaku.core.language;

import org.jspecify.annotations.NullMarked;
