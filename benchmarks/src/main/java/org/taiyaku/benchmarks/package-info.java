/** The timings under JMH, and the programs that measure whole jobs. */
package org.taiyaku.benchmarks;
