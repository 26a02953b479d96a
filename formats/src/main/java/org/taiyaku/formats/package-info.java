/** The list of the plug-in's formats. */
@NullMarked
package org.taiyaku.formats;

import org.jspecify.annotations.NullMarked;
