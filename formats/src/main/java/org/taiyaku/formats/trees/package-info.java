/** Texts in nested maps and lists: JSON, ARB, YAML and Xcode's string catalogues. */
@NullMarked
package org.taiyaku.formats.trees;

import org.jspecify.annotations.NullMarked;
