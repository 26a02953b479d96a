package org.taiyaku.cli.output;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Check;
import org.taiyaku.Translation;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Span;
import org.taiyaku.smt.TranslationMemory.Difference;
import org.taiyaku.smt.TranslationMemory.Match;

/** The JSON records that the commands write, one to a line. */
public final class Json {
  /** The choice that most commands offer. */
  public enum Format {
    TEXT,
    JSON
  }

  private Json() {}

  /** Where a record came from, and its source text. */
  public static JsonObject record(Segment segment) {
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

  public static JsonObject check(Segment segment, Check check) {
    JsonObject json = record(segment);
    json.addProperty("translation", check.translation());
    json.addProperty("score", check.score());
    json.addProperty("addition_score", check.additionScore());
    json.addProperty("status", segment.hasProblem() ? "unreadable" : name(check.status()));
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

  public static String name(Check.Status status) {
    return status.name().toLowerCase(Locale.ROOT);
  }

  public static JsonObject translation(Segment line, Translation translation, Check check) {
    JsonObject json = check(line, check);
    json.addProperty("engine", translation.engine().toString());
    json.addProperty("exact_match", translation.status() == Translation.Status.EXACT_MATCH);
    json.addProperty("truncated", translation.status() == Translation.Status.TRUNCATED);
    json.addProperty("fallback", translation.status() == Translation.Status.FALLBACK);
    json.addProperty("confidence", translation.confidence());
    json.addProperty("match", translation.matchPercent());
    json.add("unknown_words", strings(translation.unknownWords()));
    json.add("warnings", strings(translation.warnings()));
    return json;
  }

  public static JsonArray findings(List<Finding> findings) {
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

  public static JsonObject alignment(Segment segment, AlignedPair aligned) {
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

  /** What is known of an entry besides its text. */
  public static Map<String, String> facts(Segment entry) {
    Segment.Metadata about = entry.metadata();
    var facts = new LinkedHashMap<String, String>();
    // A PO entry has no id but its context and the number of its plural form.
    boolean ownId = !entry.id().replaceFirst("\\[\\d+]$", "").equals(about.context());
    facts.put("id", ownId ? entry.id() : "");
    facts.put("context", about.context());
    facts.put("plural", about.plural().category());
    facts.put("author", about.author());
    facts.put("date", about.date());
    facts.put("origin", about.origin());
    facts.values().removeIf(String::isEmpty);
    return facts;
  }

  public static void describeEntry(Segment entry, JsonObject json) {
    json.addProperty("source", entry.source());
    json.addProperty("translation", entry.target());
    json.addProperty("correction", entry.metadata().correction());
    facts(entry).forEach(json::addProperty);
  }

  public static void describeMatch(Match match, JsonObject json) {
    json.addProperty("percent", match.percent());
    json.addProperty("score", match.score());
    describeEntry(match.entry(), json);
    json.add(
        "differences",
        objects(
            match.differences(),
            (Difference difference, JsonObject object) -> {
              object.addProperty("stored", difference.stored());
              object.addProperty("input", difference.input());
            }));
  }

  public static JsonArray alternatives(List<Translation.Alternative> alternatives) {
    return objects(
        alternatives,
        (alternative, object) -> {
          object.addProperty("translation", alternative.text());
          object.addProperty("score", alternative.score());
        });
  }

  public static <T> JsonArray objects(List<T> items, BiConsumer<T, JsonObject> describe) {
    var array = new JsonArray();
    for (T item : items) {
      var object = new JsonObject();
      describe.accept(item, object);
      array.add(object);
    }
    return array;
  }

  public static JsonArray strings(List<String> strings) {
    var array = new JsonArray();
    strings.forEach(array::add);
    return array;
  }
}
