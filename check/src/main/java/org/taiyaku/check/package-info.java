/** Runs every checker on a translation, and remembers the findings that a reviewer accepted. */
@NullMarked
package org.taiyaku.check;

import org.jspecify.annotations.NullMarked;
