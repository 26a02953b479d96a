/** Estimates how likely a translation is to be close to what a person would write. */
@NullMarked
package org.taiyaku.confidence;

import org.jspecify.annotations.NullMarked;
