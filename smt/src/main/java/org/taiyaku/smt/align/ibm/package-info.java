/**
 * IBM Models 1 to 5 and the HMM, written in the direction of Brown et al. (1993): a target {@code
 * e} of {@code l} words produces a source {@code f} of {@code m} words. {@code IbmAligner} gets the
 * other direction by exchanging the sides.
 *
 * <ul>
 *   <li>{@code j} runs over {@code f} from 0. {@code i} runs from 0 to {@code l}: 0 is NULL, and
 *       any other is the word {@code e[i - 1]}. An alignment {@code a} gives an i for each j.
 *   <li>A word's <i>cept</i> is the words that it produces, and its <i>fertility</i> their number.
 *   <li>A pair's lexical probabilities {@code t} and its posteriors are matrices {@code [j][i]}.
 * </ul>
 *
 * <p>Start at {@code IbmDirection} for the schedules, {@code Em} for the training loop and {@code
 * AlignmentModel} for what each model supplies. The decoders use {@code Model4}.
 */
@NullMarked
package org.taiyaku.smt.align.ibm;

import org.jspecify.annotations.NullMarked;
