/** What the formats share: reading lines, comparing languages and editing text in place. */
@NullMarked
package org.taiyaku.core.formats.base;

import org.jspecify.annotations.NullMarked;
