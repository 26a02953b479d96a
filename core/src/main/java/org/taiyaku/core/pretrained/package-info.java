/** What the plug-in for pretrained models gives to the rest. */
@NullMarked
package org.taiyaku.core.pretrained;

import org.jspecify.annotations.NullMarked;
