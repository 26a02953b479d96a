package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.StatisticalTranslation;
import org.taiyaku.storage.LanguagePair;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;

/**
 * One of the decoders over the translation memory.
 *
 * @param search which of them
 */
public record StatisticalEngine(StatisticalModel.Engine search) implements EngineFactory {
  @Override
  public boolean isIn(Model model) {
    return model.has(Part.STATISTICAL);
  }

  @Override
  public Translator open(Model model, Settings settings) {
    return open(model, settings.weights());
  }

  /** The decoder under the given score. Its parts are read when it first translates. */
  public Translator open(Model model, StatisticalModel.Weights weights) {
    return new Decoding(model, StatisticalModel.Options.of(search).withWeights(weights));
  }

  @Override
  public boolean buildsOnMemory() {
    return true;
  }

  private record Decoding(Model model, StatisticalModel.Options usual)
      implements Translator.OfText {
    @Override
    public int defaultBeam() {
      return usual.beam();
    }

    @Override
    public List<List<Hypothesis>> search(
        List<Request> requests, SearchOptions options, Workers workers) {
      StatisticalModel statistical = load();
      StatisticalModel.Options search = usual.withBeam(options.beam());
      return workers.map(
          requests,
          request ->
              hypotheses(
                  statistical.nbest(
                      request.source(), options.count(), search, request.constraints(), workers),
                  options.target()));
    }

    private StatisticalModel load() {
      StatisticalModel statistical =
          model.get(Part.STATISTICAL).withTargetLanguage(LanguagePair.of(model).target());
      return usual.engine().usesPhraseModel() && model.has(Part.PHRASE)
          ? statistical.withPhraseModel(model.get(Part.PHRASE))
          : statistical;
    }
  }

  /** Only the best translation's explanation is ever shown. */
  private static List<Hypothesis> hypotheses(List<StatisticalTranslation> list, Tokenizer target) {
    var hypotheses = new ArrayList<>(list.stream().map(each -> hypothesis(each, target)).toList());
    hypotheses.set(0, hypotheses.get(0).withExplanation(list.get(0).explain(target)));
    return hypotheses;
  }

  private static Hypothesis hypothesis(StatisticalTranslation found, Tokenizer target) {
    Hypothesis hypothesis = Hypothesis.of(found.words(), found.score());
    if (!found.isStored()) {
      return hypothesis;
    }
    boolean exact = found.example().orElseThrow().isExact();
    return hypothesis
        .withText(found.text(target))
        .withOrigin(exact ? Hypothesis.Origin.MEMORY : Hypothesis.Origin.SEARCH);
  }
}
