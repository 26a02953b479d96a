package org.taiyaku.translating;

import java.util.function.Predicate;
import org.taiyaku.adapting.AdaptedTranslator;
import org.taiyaku.core.InputException;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.smt.StatisticalModel.Weights;
import org.taiyaku.storage.Base;
import org.taiyaku.storage.FallbackRule;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Networks;
import org.taiyaku.storage.Part;

/** A network's search, reranked by the omission scores, with the statistical fallback. */
public record NeuralEngine() implements EngineFactory {
  @Override
  public boolean isIn(Model model) {
    return new Networks(model).hasForward() || model.has(Part.BASE);
  }

  @Override
  public Translator open(Model model, Settings settings) {
    var networks = new Networks(model);
    if (model.has(Part.BASE)) {
      return new Reranked(
          adapted(model, model.get(Part.BASE)), networks, settings.reranking(), pair -> false);
    }
    boolean own = !networks.isHandedOver();
    // Only a network that learned from the memory can be held to its habits.
    Predicate<SentencePair> changesMeaning =
        pair ->
            own
                && model.has(Part.STATISTICAL)
                && !model.get(Part.STATISTICAL).unmatchedWords(pair).isEmpty();
    Translator forward =
        own && settings.shortlist()
            ? model.get(Part.FORWARD).withShortlist(model.get(Part.SHORTLIST)::of)
            : networks.forward();
    Translator engine = new Reranked(forward, networks, settings.reranking(), changesMeaning);
    if (own && settings.fallback() && model.has(Part.FALLBACK)) {
      FallbackRule rule = model.get(Part.FALLBACK);
      Translator standIn = new StatisticalEngine(rule.engine()).open(model, Weights.TUNED);
      engine =
          new Fallback(engine, standIn, model.get(Part.BACKWARD), rule.threshold(), changesMeaning);
    }
    return engine;
  }

  /** The model's memory over the network that was handed to it. */
  public static AdaptedTranslator adapted(Model model, Base base) {
    if (!model.has(Part.GIVEN_FORWARD)) {
      throw new InputException(
          "this model translates over " + base.name() + ", which has not been loaded");
    }
    return new AdaptedTranslator(
        model.get(Part.GIVEN_FORWARD),
        new StatisticalEngine(base.decoder()).open(model, Weights.TUNED),
        model.get(Part.MEMORY),
        model.get(Part.ALIGNER),
        base.trust());
  }

  @Override
  public boolean buildsOnMemory() {
    return false;
  }
}
