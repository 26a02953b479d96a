/**
 * Tensors and kernels. A vector is a {@code float[]} and a matrix is a {@code float[][]} of rows,
 * so selecting, repeating or reordering rows copies references and no numbers.
 *
 * <p>{@link org.taiyaku.core.tensor.Kernels} holds the few loops that take nearly all the time, in
 * two forms: plain Java, and the Vector API. The layers are written once over it: {@code Lstm} and
 * {@code Attention} for a recurrent network; {@code LayerNorm}, {@code Activation} and {@code
 * MultiHeadAttention} for a Transformer; {@code Softmax} for both.
 *
 * <p>Arguments whose shapes do not fit give an {@link java.lang.IllegalArgumentException}, and a
 * range outside its array an {@link java.lang.IndexOutOfBoundsException}.
 */
@NullMarked
package org.taiyaku.core.tensor;

import org.jspecify.annotations.NullMarked;
