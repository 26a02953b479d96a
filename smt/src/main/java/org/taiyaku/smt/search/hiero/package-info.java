/** The search that parses the input with synchronous rules, which are phrases with gaps. */
@NullMarked
package org.taiyaku.smt.search.hiero;

import org.jspecify.annotations.NullMarked;
