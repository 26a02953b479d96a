/** The network of BERT and XLM-R, which turns the ids of pieces into a vector for each. */
@NullMarked
package org.taiyaku.pretrained.bert;

import org.jspecify.annotations.NullMarked;
