/** The zip file that holds an Office document's parts. */
@NullMarked
package org.taiyaku.formats.office;

import org.jspecify.annotations.NullMarked;
