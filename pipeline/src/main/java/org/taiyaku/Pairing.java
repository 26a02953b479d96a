package org.taiyaku;

import java.util.List;
import org.taiyaku.check.Document;
import org.taiyaku.check.Passage;
import org.taiyaku.check.SentencePairer;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;

/** Gives the sentence pairer whatever a model has that helps it. */
final class Pairing {
  private Pairing() {}

  static List<Passage> alone(Document source, Document target, boolean tokenized, Workers workers) {
    Tokenizers tokenizers =
        tokenized
            ? Tokenizers.SPACES
            : new Tokenizers(
                Tokenizer.learn(source.paragraphs(), workers),
                Tokenizer.learn(target.paragraphs(), workers));
    return withModel(Model.EMPTY, tokenizers, source, target, workers);
  }

  static List<Passage> withModel(
      Model model, Tokenizers tokenizers, Document source, Document target, Workers workers) {
    SentencePairer pairer = SentencePairer.DEFAULT;
    if (model.has(Part.ALIGNER)) {
      pairer = pairer.withDictionary(model.get(Part.ALIGNER)::translationsOf);
    }
    if (model.has(Part.GIVEN_ENCODER)) {
      pairer = pairer.withEncoder(model.get(Part.GIVEN_ENCODER));
    }
    return Passage.of(pairer, source, tokenizers.source(), target, tokenizers.target(), workers);
  }
}
