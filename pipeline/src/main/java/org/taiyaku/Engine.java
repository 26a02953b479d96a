package org.taiyaku;

import java.util.Arrays;
import java.util.Locale;
import org.taiyaku.core.InputException;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Networks;
import org.taiyaku.storage.Part;
import org.taiyaku.translating.EngineFactory;
import org.taiyaku.translating.NeuralEngine;
import org.taiyaku.translating.StatisticalEngine;

/** A way to translate. */
public enum Engine {
  /** The model's network: its attentional LSTM, or the translator that was handed to it. */
  NEURAL(new NeuralEngine()),
  /** Repairs the translations of the closest stored examples. */
  EXAMPLE(new StatisticalEngine(StatisticalModel.Engine.EXAMPLE)),
  /** Returns the closest stored example's translation unrepaired. */
  RETRIEVAL(new StatisticalEngine(StatisticalModel.Engine.RETRIEVAL)),
  /** Improves a word-for-word gloss, with the example engine's models. */
  GREEDY(new StatisticalEngine(StatisticalModel.Engine.GREEDY)),
  /** Builds the translation word by word, with the example engine's models. */
  BEAM(new StatisticalEngine(StatisticalModel.Engine.BEAM)),
  /** Improves stored phrases put end to end, with the example engine's models. */
  SEEDED(new StatisticalEngine(StatisticalModel.Engine.SEEDED)),
  /** Builds the translation out of the memory's phrases. */
  PHRASE(new StatisticalEngine(StatisticalModel.Engine.PHRASE)),
  /** Parses the input with phrases of the memory that have gaps: hierarchical translation. */
  HIERO(new StatisticalEngine(StatisticalModel.Engine.HIERO));

  @SuppressWarnings("ImmutableEnumChecker") // Each factory is a record of constants.
  final EngineFactory factory;

  Engine(EngineFactory factory) {
    this.factory = factory;
  }

  /** The engine that the model translates with unless told otherwise. */
  static Engine defaultOf(Model model) {
    if (new Networks(model).isHandedOver()) {
      return NEURAL;
    }
    model.require(Part.BEST_ENGINE, "translate");
    String stored = model.get(Part.BEST_ENGINE);
    return Arrays.stream(values())
        .filter(engine -> engine.name().equals(stored))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.DAMAGED_MODEL,
                    "the model is damaged: its default engine is unknown"));
  }

  /** The engine that stands in for the model's network. */
  static Engine fallbackOf(Model model) {
    var standIn = new StatisticalEngine(model.get(Part.FALLBACK).engine());
    return Arrays.stream(values())
        .filter(engine -> engine.factory.equals(standIn))
        .findFirst()
        .orElseThrow();
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
