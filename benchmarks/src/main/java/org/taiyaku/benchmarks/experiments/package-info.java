/** The two papers' experiments, each run by one command on any corpus. */
@NullMarked
package org.taiyaku.benchmarks.experiments;

import org.jspecify.annotations.NullMarked;
