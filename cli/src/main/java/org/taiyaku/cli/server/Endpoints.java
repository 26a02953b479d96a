package org.taiyaku.cli.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.server.Batcher.Job;
import org.taiyaku.cli.server.Routes.Route;
import org.taiyaku.core.Segment;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.language.LanguageEvidence;

/** Answers one request's fields, with the models of that moment. */
record Endpoints(Routes routes, Batcher batcher, TranslateOptions options, Fields fields) {
  private static final int MAX_ALTERNATIVES = 20;
  private static final int MAX_MATCHES = 100;
  private static final String AUTO = "auto";
  private static final List<String> OUR_FIELDS =
      List.of("confidence", "status", "findings", "unknown_words", "warnings");
  // Elements that hold no prose. Each search ends at the next such tag, so the time is linear.
  private static final Pattern CODE_ELEMENT =
      Pattern.compile(
          "(?i)<(?<name>script|style|code|pre|kbd|samp)\\b[^<]*+(?:<(?!/?\\k<name>\\b)[^<]*+)*+</\\k<name>>");
  private static final Pattern CODE_OR_BARE_SIGN =
      Pattern.compile(CODE_ELEMENT + "|&(?!#?\\w++;)|<(?![a-z/!?])");

  /** A language, and from 0 to 100 how clearly a text is in it. */
  private record Detected(Language language, int confidence) {
    /** 100 if it stands out from all known languages, 50 if only from these, 0 for a guess. */
    static Detected among(List<Language> candidates, String text) {
      var evidence = LanguageEvidence.of(text);
      Language best = evidence.languageAmong(candidates);
      Language ofAll = evidence.language();
      return best.isKnown()
          ? new Detected(best, ofAll.isSameAs(best) ? 100 : ofAll.isKnown() ? 0 : 50)
          : new Detected(candidates.get(0), 0);
    }

    JsonObject toJson() {
      var json = new JsonObject();
      json.addProperty("language", language.tag());
      json.addProperty("confidence", confidence);
      return json;
    }
  }

  JsonElement translate() {
    List<String> texts = fields.texts();
    Language source = language(fields.required("source"));
    Language target = language(fields.required("target"));
    String format = fields.text("format", "text");
    if (!target.isKnown() || !List.of("", "text", "html").contains(format)) {
      throw new Refusal(
          Refusal.BAD_REQUEST,
          (target.isKnown() ? format + " format" : AUTO) + " is not supported");
    }
    int alternatives = fields.number("alternatives", 0, 0, MAX_ALTERNATIVES);
    routes.find(source, target, "translate", Route::translates);
    List<Language> sources =
        routes.all().stream()
            .filter(route -> route.translates() && !route.target().conflictsWith(target))
            .map(Route::source)
            .toList();
    List<Detected> detected =
        texts.stream()
            .map(
                text ->
                    source.isKnown() ? new Detected(source, 100) : Detected.among(sources, text))
            .toList();
    TranslateOptions asked =
        options
            .withNBest(1 + alternatives)
            .withSyntax(
                format.equals("html")
                    ? options.syntax().withVariable(CODE_ELEMENT)
                    : options.syntax());
    var jobs = new ArrayList<Job>();
    for (int n = 0; n < texts.size(); n++) {
      Route route = routes.find(detected.get(n).language, target, "translate", Route::translates);
      var task = new Tasks.Translate(route.model(), asked);
      jobs.add(new Job(task, segment(n, texts.get(n), "", route.source(), route.target())));
    }
    List<JsonObject> results = batcher.run(jobs);
    Function<JsonElement, JsonElement> written =
        format.equals("html") ? Endpoints::asHtml : text -> text;
    var reply = new JsonObject();
    reply.add(
        "translatedText", shaped(results, result -> written.apply(result.get("translation"))));
    if (!source.isKnown()) {
      reply.add("detectedLanguage", shaped(detected, Detected::toJson));
    }
    if (alternatives > 0) {
      reply.add(
          "alternatives", shaped(results, result -> written.apply(result.get("alternatives"))));
    }
    OUR_FIELDS.forEach(name -> reply.add(name, shaped(results, result -> result.get(name))));
    return reply;
  }

  /** Tags and entities came through as code; a lone sign from the memory must stay text. */
  private static JsonElement asHtml(JsonElement text) {
    if (text instanceof JsonArray texts) {
      return array(texts.asList(), Endpoints::asHtml);
    }
    return new JsonPrimitive(
        CODE_OR_BARE_SIGN
            .matcher(text.getAsString())
            .replaceAll(
                found ->
                    switch (found.group()) {
                      case "&" -> "&amp;";
                      case "<" -> "&lt;";
                      default -> "$0";
                    }));
  }

  JsonElement languages() {
    return Json.objects(
        routes.languages(),
        (language, json) -> {
          json.addProperty("code", language.tag());
          json.addProperty("name", language.name());
          json.add(
              "targets",
              Json.strings(
                  routes.all().stream()
                      .filter(route -> route.translates() && route.source().equals(language))
                      .map(route -> route.target().tag())
                      .distinct()
                      .toList()));
        });
  }

  JsonElement detect() {
    String text = String.join("\n", fields.texts());
    List<Language> loaded = routes.languages();
    Language any = LanguageEvidence.of(text).language();
    List<Language> candidates = loaded.isEmpty() && any.isKnown() ? List.of(any) : loaded;
    return array(
        candidates.isEmpty() ? List.of() : List.of(Detected.among(candidates, text)),
        Detected::toJson);
  }

  JsonElement check() {
    CheckOptions checking =
        CheckOptions.DEFAULT.withGlossary(options.glossary()).withSyntax(options.syntax());
    return each(
        "check",
        model -> true,
        model -> new Tasks.CheckPairs(model, checking),
        fields.beside("translation"));
  }

  JsonElement align() {
    return each("align", Taiyaku::canAlign, Tasks.Align::new, fields.beside("translation"));
  }

  JsonElement search() {
    int top = fields.number("top", 5, 1, MAX_MATCHES);
    return each(
        "search",
        Taiyaku::hasMemory,
        model -> new Tasks.Search(model, top),
        fields.texts().stream().map(text -> "").toList());
  }

  private JsonElement each(
      String name,
      Predicate<Taiyaku> able,
      Function<Taiyaku, Batcher.Task> task,
      List<String> translations) {
    List<String> texts = fields.texts();
    Language source = language(fields.text("source", ""));
    Language target = language(fields.text("target", ""));
    // A trained model that was merely listed first would judge another language's text as damaged.
    if (!(source.isKnown() && target.isKnown())
        && routes.all().stream()
                .filter(route -> able.test(route.model()))
                .map(Route::toString)
                .distinct()
                .count()
            > 1) {
      throw Refusal.invalid("missing source or target parameter, which chooses among the models");
    }
    Batcher.Task chosen =
        task.apply(routes.find(source, target, name, route -> able.test(route.model())).model());
    List<Job> jobs =
        IntStream.range(0, texts.size())
            .mapToObj(
                n -> new Job(chosen, segment(n, texts.get(n), translations.get(n), source, target)))
            .toList();
    return shaped(batcher.run(jobs), result -> result);
  }

  private static Segment segment(
      int n, String text, String translation, Language source, Language target) {
    return Segment.of("request", n + 1L, "", text, translation)
        .withMetadata(Segment.Metadata.NONE.withLanguages(source.tag(), target.tag()));
  }

  private static Language language(String code) {
    boolean open = code.isEmpty() || code.equalsIgnoreCase(AUTO);
    Language language = open ? Language.UNKNOWN : Language.of(code);
    if (!open && !language.isKnown()) {
      throw new Refusal(Refusal.BAD_REQUEST, code + " is not supported");
    }
    return language;
  }

  /** An array for a batch, and otherwise its one value. */
  private <T> JsonElement shaped(List<T> items, Function<T, JsonElement> value) {
    return fields.isBatch() ? array(items, value) : value.apply(items.get(0));
  }

  private static <T> JsonArray array(List<T> items, Function<T, JsonElement> value) {
    var array = new JsonArray();
    items.stream().map(value).forEach(array::add);
    return array;
  }
}
