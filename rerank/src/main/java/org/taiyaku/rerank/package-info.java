/** The {@link OmissionDetector} and the {@link Reranker}, for any engine's translations. */
@NullMarked
package org.taiyaku.rerank;

import org.jspecify.annotations.NullMarked;
