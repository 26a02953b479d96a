/**
 * The default aligner: two HMMs that share a lexicon and are trained to agree. Start at {@code
 * AgreementModel} and {@code AgreementTrainer}. {@code Trellis}, {@code Jumps} and {@code
 * Emissions} are one HMM, in which {@code e} produces {@code f}; the forward direction exchanges
 * the sides.
 */
@NullMarked
package org.taiyaku.smt.align.agreement;

import org.jspecify.annotations.NullMarked;
