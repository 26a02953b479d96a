package org.taiyaku.cli;

import com.google.gson.Gson;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Check;
import org.taiyaku.core.Sentence;
import org.taiyaku.smt.Alignment;

/** One self-contained page. The findings go into it as JSON, and its script draws them as text. */
final class HtmlReport implements CheckReport {
  private static final Gson GSON = new Gson();

  private final Terminal terminal;
  private final double threshold;
  private final String scoreName;
  private final BiFunction<String, String, AlignedPair> aligner;
  private final Ranking ranking;
  private final List<CheckedSegment> untranslated = new ArrayList<>();

  HtmlReport(
      Terminal terminal,
      @Nullable Integer top,
      double threshold,
      String scoreName,
      BiFunction<String, String, AlignedPair> aligner) {
    this.terminal = terminal;
    this.threshold = threshold;
    this.scoreName = scoreName;
    this.aligner = aligner;
    ranking = new Ranking(top);
  }

  @Override
  public void add(CheckedSegment checked) {
    if (checked.isRanked()) {
      ranking.add(checked);
    } else if (checked.isUntranslated()) {
      untranslated.add(checked);
    }
  }

  @Override
  public void finish(CheckSummary summary) throws IOException {
    terminal.println(
        Resources.text("report.html").replace("/* style */", Resources.text("report.css")));
    terminal.println(
        "<script type=\"application/json\" id=\"data\">" + data(summary) + "</script>");
    terminal.println("<script>\n" + Resources.text("report.js") + "</script>");
  }

  private String data(CheckSummary summary) throws IOException {
    var text = new StringWriter();
    try (var json = new JsonWriter(text)) {
      // Escapes < and &, so that no segment can close the script element or open a comment.
      json.setHtmlSafe(true);
      json.beginObject();
      json.name("summary").value(summary.toString());
      json.name("scoreName").value(scoreName);
      json.name("threshold").value(threshold);
      json.name("segments").beginArray();
      for (CheckedSegment checked : ranking.worstFirst()) {
        writeSegment(json, checked);
      }
      json.endArray().name("untranslated").beginArray();
      for (CheckedSegment checked : untranslated) {
        json.beginObject().name("place").value(checked.place());
        json.name("source").value(checked.check().source()).endObject();
      }
      json.endArray().endObject();
    }
    return text.toString();
  }

  /** Words and links are bare arrays, which keeps a large page small. */
  private void writeSegment(JsonWriter json, CheckedSegment checked) throws IOException {
    Check check = checked.check();
    json.beginObject().name("place").value(checked.place()).name("score").value(checked.score());
    json.name("findings");
    GSON.toJson(Json.findings(checked.open()), json);
    json.name("source").value(check.source()).name("translation").value(check.translation());
    json.name("words").beginArray();
    for (Check.Word word : check.words()) {
      json.beginArray().value(word.start()).value(word.end());
      json.value(rounded(word.score())).value(word.omitted() ? 1 : 0).endArray();
    }
    AlignedPair aligned = aligner.apply(check.source(), check.translation());
    Sentence target = aligned.pair().target();
    json.endArray().name("targetWords").beginArray();
    for (int i = 0; i < target.size(); i++) {
      json.beginArray().value(target.start(i)).value(target.end(i)).endArray();
    }
    json.endArray().name("links").beginArray();
    for (Alignment.Link link : aligned.alignment().links()) {
      json.beginArray()
          .value(link.source())
          .value(link.target())
          .value(rounded(link.confidence()))
          .endArray();
    }
    json.endArray().endObject();
  }

  private static double rounded(double value) {
    return Math.rint(100 * value) / 100;
  }
}
