/**
 * Parses a message into prose and code, puts the code back into a translation, and compares two.
 */
@NullMarked
package org.taiyaku.core.message;

import org.jspecify.annotations.NullMarked;
