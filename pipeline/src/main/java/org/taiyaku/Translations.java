package org.taiyaku;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.Translation.Status;
import org.taiyaku.confidence.Calibration;
import org.taiyaku.confidence.Estimate;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Hypothesis.Origin;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.translating.TranslatedText;
import org.taiyaku.translating.Translating;

/** Chooses the engine that the options ask for, and describes its results to the app. */
final class Translations {
  // Below this, most translations are of no use even as drafts.
  private static final double LOW_CONFIDENCE = 0.2;
  // The measure behind the confidence hardly notices a lost negation or number, but a reader does.
  private static final double MOST_WITH_A_WARNING = 0.5;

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
      List<Segment> texts,
      TranslateOptions options,
      Workers workers) {
    Engine engine = engine(model, options);
    List<TranslatedText> results =
        new Translating(model, tokenizers, engine.factory, options.settings())
            .translate(texts, workers);
    return IntStream.range(0, texts.size())
        .mapToObj(t -> describe(model, engine, options, texts.get(t).source(), results.get(t)))
        .toList();
  }

  private static Translation describe(
      Model model, Engine engine, TranslateOptions options, String source, TranslatedText result) {
    List<Alternative> nBest =
        result.nBest().stream().map(each -> new Alternative(each.text(), each.score())).toList();
    Engine used = engine;
    if (isWhollyFrom(Origin.FALLBACK, result)) {
      used = Engine.fallbackOf(model);
    } else if (isWhollyFrom(Origin.MEMORY, result) && !engine.factory.buildsOnMemory()) {
      used = Engine.RETRIEVAL;
    }
    double confidence = confidence(model, result);
    List<String> unknown =
        result.estimates().stream()
            .flatMap(each -> each.unknownWords().stream())
            .distinct()
            .toList();
    boolean withheld = !nBest.isEmpty() && confidence < options.minConfidence();
    var warnings = new ArrayList<>(withheld ? List.<String>of() : result.warnings());
    if (!nBest.isEmpty() && !withheld && confidence < LOW_CONFIDENCE) {
      warnings.add(
          String.format(Locale.ROOT, "the confidence is only %.2f", confidence)
              + (unknown.isEmpty() ? "" : "; unknown words: " + String.join(" ", unknown)));
    }
    return new Translation(
        source,
        nBest.isEmpty() || withheld ? List.of(new Alternative("", 0)) : nBest,
        used,
        withheld ? Status.WITHHELD : status(result),
        warnings,
        result.sentences().stream().flatMap(each -> each.explanation().stream()).toList(),
        confidence,
        result.estimates().stream()
            .mapToInt(Estimate::matchPercent)
            .min()
            .orElse(result.sentences().isEmpty() ? 0 : 100),
        unknown);
  }

  private static double confidence(Model model, TranslatedText result) {
    if (result.nBest().isEmpty()) {
      return 0;
    }
    Calibration calibration =
        model.has(Part.CALIBRATION) ? model.get(Part.CALIBRATION) : Calibration.NONE;
    double weakest =
        result.estimates().stream().mapToDouble(calibration::confidence).min().orElse(1);
    return result.warnings().isEmpty() ? weakest : Math.min(weakest, MOST_WITH_A_WARNING);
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
