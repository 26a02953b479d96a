package org.taiyaku.cli.server;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.AlignedPair;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.cli.output.Json;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/** The work behind the endpoints. Each gives the records that its command gives as JSON. */
final class Tasks {
  private Tasks() {}

  record Translate(Taiyaku model, TranslateOptions options) implements Batcher.Task {
    @Override
    public List<JsonObject> run(List<Segment> texts, Workers workers) {
      List<Translation> translations = model.translateSegments(texts, options, workers);
      CheckOptions checking =
          CheckOptions.MACHINE_TRANSLATION
              .withGlossary(options.glossary())
              .withSyntax(options.syntax());
      List<Check> checks = model.checkTranslations(translations, checking, workers);
      return IntStream.range(0, texts.size())
          .mapToObj(
              n -> {
                Translation translation = translations.get(n);
                if (translation.status() == Translation.Status.REFUSED) {
                  throw Refusal.invalid(String.join("; ", translation.warnings()));
                }
                JsonObject json = Json.translation(texts.get(n), translation, checks.get(n));
                json.add(
                    "alternatives",
                    Json.strings(
                        translation.nBest().stream()
                            .skip(1)
                            .map(Translation.Alternative::text)
                            .toList()));
                return json;
              })
          .toList();
    }
  }

  record CheckPairs(Taiyaku model, CheckOptions options) implements Batcher.Task {
    @Override
    public List<JsonObject> run(List<Segment> texts, Workers workers) {
      List<Check> checks = model.check(texts, options, workers);
      return IntStream.range(0, texts.size())
          .mapToObj(n -> Json.check(texts.get(n), checks.get(n)))
          .toList();
    }
  }

  record Align(Taiyaku model) implements Batcher.Task {
    @Override
    public List<JsonObject> run(List<Segment> texts, Workers workers) {
      List<AlignedPair> pairs = model.align(texts, workers);
      return IntStream.range(0, texts.size())
          .mapToObj(n -> Json.alignment(texts.get(n), pairs.get(n)))
          .toList();
    }
  }

  record Search(Taiyaku model, int top) implements Batcher.Task {
    @Override
    public List<JsonObject> run(List<Segment> texts, Workers workers) {
      return workers.map(
          texts,
          text -> {
            JsonObject json = Json.record(text);
            json.add(
                "matches", Json.objects(model.search(text.source(), top), Json::describeMatch));
            return json;
          });
    }
  }
}
