package org.taiyaku;

import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.Translation.Status;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Hypothesis.Origin;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Workers;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.translating.TranslatedText;
import org.taiyaku.translating.Translating;

/** Chooses the engine that the options ask for, and describes its results to the app. */
final class Translations {
  private Translations() {}

  static Engine engine(Model model, TranslateOptions options) {
    Engine usual = Engine.defaultOf(model);
    Engine engine = options.engine().orElse(usual);
    if (!engine.factory.isIn(model)) {
      throw new InputException(
          InputException.Kind.MISSING_PART, "this model cannot use the " + engine + " engine");
    }
    if (!engine.factory.buildsOnMemory() && options.fallback().orElse(false)) {
      model.require(Part.FALLBACK, "fall back, which takes both engines and pairs to tune on");
    }
    return engine;
  }

  static List<Translation> translate(
      Model model,
      Tokenizers tokenizers,
      List<String> texts,
      TranslateOptions options,
      Workers workers) {
    Engine engine = engine(model, options);
    List<TranslatedText> results =
        new Translating(model, tokenizers, engine.factory, options.settings())
            .translate(texts, workers);
    return IntStream.range(0, texts.size())
        .mapToObj(t -> describe(model, engine, texts.get(t), results.get(t)))
        .toList();
  }

  private static Translation describe(
      Model model, Engine engine, String source, TranslatedText result) {
    List<Alternative> nBest =
        result.nBest().stream().map(each -> new Alternative(each.text(), each.score())).toList();
    Engine used = engine;
    if (isWhollyFrom(Origin.FALLBACK, result)) {
      used = Engine.fallbackOf(model);
    } else if (isWhollyFrom(Origin.MEMORY, result) && !engine.factory.buildsOnMemory()) {
      used = Engine.RETRIEVAL;
    }
    return new Translation(
        source,
        nBest.isEmpty() ? List.of(new Alternative("", 0)) : nBest,
        used,
        status(result),
        result.warnings(),
        result.sentences().stream().flatMap(each -> each.explanation().stream()).toList());
  }

  private static Status status(TranslatedText result) {
    if (result.nBest().isEmpty()) {
      return result.warnings().isEmpty() ? Status.BLANK : Status.REFUSED;
    } else if (isWhollyFrom(Origin.MEMORY, result)) {
      return Status.EXACT_MATCH;
    } else if (result.sentences().stream().anyMatch(Hypothesis::truncated)) {
      return Status.TRUNCATED;
    }
    return result.sentences().stream().anyMatch(each -> each.origin() == Origin.FALLBACK)
        ? Status.FALLBACK
        : Status.TRANSLATED;
  }

  private static boolean isWhollyFrom(Origin origin, TranslatedText result) {
    return !result.sentences().isEmpty()
        && result.sentences().stream().allMatch(each -> each.origin() == origin);
  }
}
