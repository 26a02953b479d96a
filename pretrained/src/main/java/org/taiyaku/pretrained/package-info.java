/** The plug-in's entry: the list of architectures that it can run. */
@NullMarked
package org.taiyaku.pretrained;

import org.jspecify.annotations.NullMarked;
