/** The attentional LSTM. {@link NeuralTrainer} makes a {@link NeuralModel} for each direction. */
@NullMarked
package org.taiyaku.nmt;

import org.jspecify.annotations.NullMarked;
