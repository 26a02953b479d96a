package org.taiyaku.translating;

import org.taiyaku.core.Translator;
import org.taiyaku.smt.StatisticalModel.Weights;
import org.taiyaku.storage.FallbackRule;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Networks;
import org.taiyaku.storage.Part;

/** A network's search, reranked by the omission scores, with the statistical fallback. */
public record NeuralEngine() implements EngineFactory {
  @Override
  public boolean isIn(Model model) {
    return new Networks(model).hasForward();
  }

  @Override
  public Translator open(Model model, Settings settings) {
    var networks = new Networks(model);
    boolean own = !networks.isHandedOver();
    Translator forward =
        own && settings.shortlist()
            ? model.get(Part.FORWARD).withShortlist(model.get(Part.SHORTLIST)::of)
            : networks.forward();
    Translator engine = new Reranked(forward, networks, settings.reranking());
    if (own && settings.fallback() && model.has(Part.FALLBACK)) {
      FallbackRule rule = model.get(Part.FALLBACK);
      Translator standIn = new StatisticalEngine(rule.engine()).open(model, Weights.TUNED);
      engine = new Fallback(engine, standIn, model.get(Part.BACKWARD), rule.threshold());
    }
    return engine;
  }

  @Override
  public boolean buildsOnMemory() {
    return false;
  }
}
