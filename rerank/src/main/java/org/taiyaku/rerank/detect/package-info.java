/**
 * The inside of the omission detector. As in the paper, j is a source position and i a target
 * position; e is a source word and f a target word.
 *
 * <p>{@code Counts} holds what a corpus teaches, and can forget one pair. {@code Reading} aligns a
 * pair by those counts, and {@code LexicalFeatures} and {@code NeuralFeatures} describe it in
 * numbers. {@code Damage} makes omissions, from which a {@code Judge} learns to weigh the numbers.
 *
 * <p>Saved models hold hashes and the weights of features. A change to either needs a new version
 * number in {@code OmissionDetector}.
 */
package org.taiyaku.rerank.detect;
