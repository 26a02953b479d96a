/**
 * Words that a translation cannot do without, such as negations, learned from the stored pairs. A
 * <i>marker</i> is one word or two in a row. Its <i>counterparts</i> are the markers of the other
 * language of which its pairs nearly always have one: "not" has "pas", "non" and "aucun". {@code
 * MarkerFamily} finds the markers that mean alike, and {@code RuleLearner} makes a rule for each.
 */
@NullMarked
package org.taiyaku.smt.counterparts;

import org.jspecify.annotations.NullMarked;
