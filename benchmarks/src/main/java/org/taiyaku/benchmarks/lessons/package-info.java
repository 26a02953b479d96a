/** Draws the pictures in docs/lessons by running the product. Start at {@code Pictures}. */
package org.taiyaku.benchmarks.lessons;
