package org.taiyaku;

import java.util.List;
import java.util.Optional;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.StatisticalTranslation;

/** The decoders over the translation memory. */
final class StatisticalEngine {
  private StatisticalEngine() {}

  static List<List<Draft>> translate(
      Model model,
      List<Sentence> sentences,
      Engine engine,
      TranslateOptions options,
      Tokenizer target,
      Workers workers) {
    StatisticalModel statistical = model.get(Part.STATISTICAL);
    var usual =
        StatisticalModel.Options.of(StatisticalModel.Engine.valueOf(engine.name()))
            .withWeights(options.weights);
    var search = options.beam == null ? usual : usual.withBeam(options.beam);
    return workers.map(
        sentences,
        sentence ->
            statistical.nbest(sentence, options.nBest, search, workers).stream()
                .map(found -> draft(found, target))
                .toList());
  }

  /** A stored pair's white space at either end gives way where the input's differs from it. */
  private static String withEndsOf(Sentence input, SentencePair stored) {
    Sentence target = stored.target();
    String before = input.gapBefore(0);
    String after = input.gapBefore(input.size());
    return (before.equals(stored.source().gapBefore(0)) ? target.gapBefore(0) : before)
        + target.text().substring(target.start(0), target.end(target.size() - 1))
        + (after.equals(stored.source().gapBefore(stored.source().size()))
            ? target.gapBefore(target.size())
            : after);
  }

  private static Draft draft(StatisticalTranslation found, Tokenizer target) {
    boolean exact = found.isStored() && found.example().orElseThrow().isExact();
    return new Draft(
        found.words(),
        found.score(),
        exact ? Translation.Status.EXACT_MATCH : Translation.Status.TRANSLATED,
        found.isStored()
            ? Optional.of(withEndsOf(found.source(), found.example().orElseThrow().pair()))
            : Optional.empty(),
        found.explain(target));
  }
}
