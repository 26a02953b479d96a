package org.taiyaku.storage;

import java.util.List;
import java.util.Map;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.pretrained.PretrainedModel;

/** Models that have learned nothing from a corpus, and work with what they are given. */
public final class Untrained {
  private Untrained() {}

  /** A model that can only find words. */
  public static Model empty() {
    Tokenizer tokenizer = Tokenizer.learn(List.of());
    return new Tokenizers(tokenizer, tokenizer)
        .addTo(Model.EMPTY)
        .with(Part.PROVENANCE, Provenance.EMPTY);
  }

  /** A model that does whatever a pretrained one can. */
  public static Model around(PretrainedModel pretrained) {
    Provenance provenance = Provenance.EMPTY;
    for (Map.Entry<String, String> fact : pretrained.info().entrySet()) {
      provenance = provenance.with(fact.getKey(), fact.getValue());
    }
    Model model = empty().with(Part.PROVENANCE, provenance);
    if (pretrained instanceof Translator translator) {
      model = model.with(Part.GIVEN_FORWARD, translator);
    }
    if (pretrained instanceof PretrainedModel.Encoder encoder) {
      model = model.with(Part.GIVEN_ENCODER, encoder);
    }
    return PretrainedParts.into(model, Language.UNKNOWN);
  }
}
