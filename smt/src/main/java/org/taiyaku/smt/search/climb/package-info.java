/** The searches that improve a whole draft by edits: example, greedy and seeded. */
@NullMarked
package org.taiyaku.smt.search.climb;

import org.jspecify.annotations.NullMarked;
