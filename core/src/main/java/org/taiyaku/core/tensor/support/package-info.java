/** What the two kernel paths share: polynomial approximations, and checks of shapes. */
@NullMarked
package org.taiyaku.core.tensor.support;

import org.jspecify.annotations.NullMarked;
