package org.taiyaku.translating;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.Engine;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.StatisticalTranslation;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;

/** The decoders over the translation memory. */
public final class StatisticalEngine {
  private StatisticalEngine() {}

  public static List<List<Draft>> translate(
      Model model,
      List<Sentence> sentences,
      Engine engine,
      TranslateOptions options,
      Tokenizer target,
      Workers workers) {
    StatisticalModel statistical = load(model, engine);
    var usual =
        StatisticalModel.Options.of(StatisticalModel.Engine.valueOf(engine.name()))
            .withWeights(options.weights());
    var search = options.beam().map(usual::withBeam).orElse(usual);
    return workers.map(
        sentences,
        sentence -> drafts(statistical.nbest(sentence, options.nBest(), search, workers), target));
  }

  private static StatisticalModel load(Model model, Engine engine) {
    StatisticalModel statistical = model.get(Part.STATISTICAL);
    return engine == Engine.PHRASE && model.has(Part.PHRASE)
        ? statistical.withPhraseModel(model.get(Part.PHRASE))
        : statistical;
  }

  /** Only the best translation's explanation is ever shown. */
  private static List<Draft> drafts(List<StatisticalTranslation> list, Tokenizer target) {
    return IntStream.range(0, list.size())
        .mapToObj(rank -> draft(list.get(rank), rank == 0, target))
        .toList();
  }

  private static Draft draft(StatisticalTranslation found, boolean explained, Tokenizer target) {
    boolean exact = found.isStored() && found.example().orElseThrow().isExact();
    return new Draft(
        found.words(),
        found.score(),
        exact ? Translation.Status.EXACT_MATCH : Translation.Status.TRANSLATED,
        found.isStored() ? Optional.of(found.text(target)) : Optional.empty(),
        explained ? found.explain(target) : List.of());
  }
}
