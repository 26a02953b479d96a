/** The choice of a coverage model, which both the options and the network read. */
@NullMarked
package org.taiyaku.nmt.coverage;

import org.jspecify.annotations.NullMarked;
