/** The catalogues of gettext. */
@NullMarked
package org.taiyaku.core.formats.po;

import org.jspecify.annotations.NullMarked;
