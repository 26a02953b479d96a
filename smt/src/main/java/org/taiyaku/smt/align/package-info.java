/**
 * Word alignment models, in the letters of Brown et al. (1993): a sentence {@code e} of {@code l}
 * words produces a sentence {@code f} of {@code m} words.
 *
 * <ul>
 *   <li>Sentences are arrays of word ids. Id 0 is NULL and appears in no sentence. An id outside
 *       the vocabulary is an unknown word.
 *   <li>{@code j} runs over {@code f} from 0. {@code i} runs from 0 to {@code l}: 0 is NULL, and
 *       any other is the word {@code e[i - 1]}. An alignment {@code a} gives an i for each j.
 *   <li>A pair's lexical probabilities {@code t} and its posteriors are matrices {@code [j][i]}.
 * </ul>
 *
 * <p>To read the textbook models, start at {@code Textbook} for the schedules, {@code Em} for the
 * training loop and {@code Structure} for what each model supplies. The decoders use {@code
 * Model4}. The default aligner starts at {@code AgreementModel} and {@code AgreementTrainer}. Both
 * kinds end in {@code Directions}, which turns two directions into links.
 */
package org.taiyaku.smt.align;
