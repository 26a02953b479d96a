/**
 * The learned omission detector. {@code OmissionMaker} damages sound pairs, the three enums of
 * features describe a pair in numbers, and an {@code OmissionClassifier} learns to weigh them.
 *
 * <p>Saved models hold a weight for each feature, in order. A change to the features needs a new
 * version number in {@code OmissionDetector}.
 */
@NullMarked
package org.taiyaku.rerank.detect;

import org.jspecify.annotations.NullMarked;
