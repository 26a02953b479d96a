/**
 * Learning from a corpus that does not fit in memory. An algorithm is written once against {@link
 * org.taiyaku.core.shards.Shards}, and runs in memory, from temporary files or on a cluster.
 */
@NullMarked
package org.taiyaku.core.shards;

import org.jspecify.annotations.NullMarked;
