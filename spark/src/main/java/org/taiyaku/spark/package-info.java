/**
 * Aligning, checking and translating on Spark. Programs start at {@link
 * org.taiyaku.spark.SparkModel}, and {@code spark-submit} at {@link org.taiyaku.spark.SparkMain}.
 * The algorithms are those of one machine, which {@code SparkShards} runs on a cluster.
 */
@NullMarked
package org.taiyaku.spark;

import org.jspecify.annotations.NullMarked;
