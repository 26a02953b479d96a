/** Bytes on disk: files that are replaced whole or not at all, and the container of a model. */
@NullMarked
package org.taiyaku.core.io;

import org.jspecify.annotations.NullMarked;
