/** What a model holds: its parts, and how each is read and written. */
@NullMarked
package org.taiyaku.storage;

import org.jspecify.annotations.NullMarked;
