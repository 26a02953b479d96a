/**
 * Tensors and kernels. A vector is a {@code float[]} and a matrix is a {@code float[][]} of rows,
 * so selecting, repeating or reordering rows copies references and no numbers.
 *
 * <p>{@link org.taiyaku.core.tensor.Kernels} holds the few loops that take nearly all the time, in
 * two forms. The layers ({@code Lstm}, {@code Attention}, {@code Softmax}) are written once over
 * it.
 */
package org.taiyaku.core.tensor;
