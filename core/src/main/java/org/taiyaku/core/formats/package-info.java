/** The list of the file formats that need no plug-in. */
@NullMarked
package org.taiyaku.core.formats;

import org.jspecify.annotations.NullMarked;
