/** A model's folder: its settings and its weight files, none of which is trusted. */
@NullMarked
package org.taiyaku.pretrained.folder;

import org.jspecify.annotations.NullMarked;
