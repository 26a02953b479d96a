/** A small perceptron, and its training from labels that miss some positive examples. */
@NullMarked
package org.taiyaku.rerank.learn;

import org.jspecify.annotations.NullMarked;
