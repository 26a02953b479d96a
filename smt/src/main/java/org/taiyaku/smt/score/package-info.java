/**
 * The score that the searches share: the evidence for one piece of input, and the features of a
 * translation, both as equations ({@code PlainScore}) and in parts that add up ({@code Scorer}).
 */
@NullMarked
package org.taiyaku.smt.score;

import org.jspecify.annotations.NullMarked;
