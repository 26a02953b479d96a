package org.taiyaku.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Check;
import org.taiyaku.Translation;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Span;

/** The JSON records that the commands write, one to a line. */
final class Json {
  /** The choice that most commands offer. */
  enum Format {
    TEXT,
    JSON
  }

  private Json() {}

  /** Where a record came from, and its source text. */
  static JsonObject record(Segment segment) {
    var json = new JsonObject();
    json.addProperty("line", segment.line());
    json.addProperty("file", segment.file());
    if (!segment.id().isEmpty()) {
      json.addProperty("id", segment.id());
    }
    json.addProperty("source", segment.source());
    if (segment.hasProblem()) {
      json.addProperty("problem", segment.problem());
    }
    return json;
  }

  static JsonObject check(Segment segment, Check check) {
    JsonObject json = record(segment);
    json.addProperty("translation", check.translation());
    json.addProperty("score", check.score());
    json.addProperty("addition_score", check.additionScore());
    json.addProperty(
        "status",
        segment.hasProblem() ? "unreadable" : check.status().name().toLowerCase(Locale.ROOT));
    if (segment.state() == Segment.State.NEEDS_REVIEW) {
      json.addProperty("needs_review", true);
    }
    json.add("findings", findings(check.findings()));
    json.add(
        "words",
        objects(
            check.words(),
            (word, object) -> {
              addSpan(object, word.text(), word.start(), word.end());
              object.addProperty("score", word.score());
              object.addProperty("omitted", word.omitted());
            }));
    return json;
  }

  static JsonArray findings(List<Finding> findings) {
    return objects(
        findings,
        (finding, json) -> {
          json.addProperty("kind", finding.kind().toString());
          json.addProperty("score", finding.score());
          json.add("source", span(finding.source()));
          json.add("target", span(finding.target()));
          json.addProperty("reason", finding.reason());
        });
  }

  private static JsonElement span(@Nullable Span span) {
    if (span == null) {
      return JsonNull.INSTANCE;
    }
    var json = new JsonArray();
    json.add(span.start());
    json.add(span.end());
    return json;
  }

  static JsonObject alignment(Segment segment, AlignedPair aligned) {
    JsonObject json = record(segment);
    json.addProperty("target", segment.target());
    json.add(
        "links",
        objects(
            aligned.alignment().links(),
            (link, object) -> {
              object.add("source", word(aligned.pair().source(), link.source()));
              object.add("target", word(aligned.pair().target(), link.target()));
              object.addProperty("confidence", (float) link.confidence());
            }));
    return json;
  }

  private static JsonObject word(Sentence sentence, int index) {
    var json = new JsonObject();
    json.addProperty("index", index);
    addSpan(json, sentence.surface(index), sentence.start(index), sentence.end(index));
    return json;
  }

  private static void addSpan(JsonObject json, String text, int start, int end) {
    json.addProperty("text", text);
    json.addProperty("start", start);
    json.addProperty("end", end);
  }

  static JsonArray alternatives(List<Translation.Alternative> alternatives) {
    return objects(
        alternatives,
        (alternative, object) -> {
          object.addProperty("translation", alternative.text());
          object.addProperty("score", alternative.score());
        });
  }

  static <T> JsonArray objects(List<T> items, BiConsumer<T, JsonObject> describe) {
    var array = new JsonArray();
    for (T item : items) {
      var object = new JsonObject();
      describe.accept(item, object);
      array.add(object);
    }
    return array;
  }

  static JsonArray strings(List<String> strings) {
    var array = new JsonArray();
    strings.forEach(array::add);
    return array;
  }
}
