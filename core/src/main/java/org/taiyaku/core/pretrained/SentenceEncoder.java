package org.taiyaku.core.pretrained;

import java.util.List;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;

/** Places sentences of any language in one space, where translations lie close together. */
@FunctionalInterface
public interface SentenceEncoder {
  /** A vector of length 1 for each sentence, which does not depend on the other sentences. */
  float[][] embed(List<Sentence> sentences, Workers workers);
}
