/** Files that hold one language's texts by key, and how two of them are joined. */
@NullMarked
package org.taiyaku.core.formats.keyed;

import org.jspecify.annotations.NullMarked;
