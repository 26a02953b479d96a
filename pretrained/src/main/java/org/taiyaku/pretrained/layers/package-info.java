/** The layers that Transformers share, with their weights packed for the kernels. */
@NullMarked
package org.taiyaku.pretrained.layers;

import org.jspecify.annotations.NullMarked;
