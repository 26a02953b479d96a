/** The {@code Search} interface, and what surrounds any search: cutting and rewording. */
@NullMarked
package org.taiyaku.smt.search;

import org.jspecify.annotations.NullMarked;
