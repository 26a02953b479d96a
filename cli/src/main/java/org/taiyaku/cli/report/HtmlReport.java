package org.taiyaku.cli.report;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.taiyaku.AlignedPair;
import org.taiyaku.Check;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.output.Resources;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;

/** One self-contained page. The findings go into it as JSON, and its script draws them as text. */
public final class HtmlReport implements CheckReport {
  // Gson escapes < and &, so no segment can close the script element or open a comment.
  private static final Gson GSON = new Gson();
  // Aligning costs as much as checking, so of the sound segments only the worst have links.
  private static final int LINKED_SEGMENTS = 5_000;

  /** What the page says of the check as a whole. */
  public record Heading(String title, double threshold, boolean probabilities) {}

  private record Origin(String file, String language) {}

  private final Terminal terminal;
  private final Heading heading;
  private final boolean worstOnly;
  private final @Nullable BiFunction<String, String, AlignedPair> aligner;
  private final Ranking ranking;
  private final Map<Origin, Integer> origins = new LinkedHashMap<>();

  public HtmlReport(
      Terminal terminal,
      @Nullable Integer top,
      Heading heading,
      @Nullable BiFunction<String, String, AlignedPair> aligner) {
    this.terminal = terminal;
    this.heading = heading;
    this.aligner = aligner;
    worstOnly = top != null;
    ranking = new Ranking(top);
  }

  @Override
  public void add(CheckedSegment checked) {
    if (!worstOnly || checked.isRanked()) {
      ranking.add(checked);
    }
  }

  @Override
  public void finish(CheckSummary summary) throws IOException {
    terminal.println(Resources.page("report.html"));
    terminal.println("<script type=\"application/json\" id=\"data\">{\"segments\": [");
    List<CheckedSegment> segments = ranking.worstFirst();
    for (int n = 0; n < segments.size(); n++) {
      boolean linked = n < LINKED_SEGMENTS || segments.get(n).isFlagged();
      terminal.println((n > 0 ? "," : "") + GSON.toJson(row(segments.get(n), linked)));
    }
    JsonObject whole = GSON.toJsonTree(heading).getAsJsonObject();
    whole.addProperty("top", worstOnly);
    whole.addProperty("flagged", summary.flagged);
    // The page counts the flagged ones again when its threshold moves.
    whole.addProperty("summary", summary.toString().replaceFirst("^\\d+", ""));
    whole.add("origins", GSON.toJsonTree(origins.keySet()));
    terminal.println("], " + GSON.toJson(whole).substring(1) + "</script>");
    terminal.println(Resources.script("texts.js", "decisions.js", "report.js"));
  }

  /** A bare array keeps a large page small. report.js names its items. */
  private List<Object> row(CheckedSegment checked, boolean linked) {
    Segment segment = checked.segment();
    var origin = new Origin(segment.file(), segment.metadata().targetLanguage());
    JsonArray findings =
        checked.isUntranslated() || checked.whyUnchecked().isPresent()
            ? new JsonArray()
            : checked.findingsJson();
    return List.of(
        origins.computeIfAbsent(origin, first -> origins.size()),
        segment.line(),
        segment.id(),
        segment.source(),
        segment.target(),
        checked.whyUnchecked().isPresent() ? "unchecked" : Json.name(checked.check().status()),
        note(checked),
        findings,
        findings.isEmpty() && checked.isRanked() ? doubt(checked.check()) : List.of(),
        linked ? links(segment) : "");
  }

  private static String note(CheckedSegment checked) {
    if (checked.whyUnchecked().isPresent()) {
      return "not checked: " + checked.whyUnchecked().orElseThrow();
    } else if (checked.isUntranslated() || checked.isUnjudged()) {
      return Json.name(checked.check().status());
    }
    return checked.segment().state() == Segment.State.NEEDS_REVIEW ? "marked for review" : "";
  }

  /** The score, and the place of the likeliest word to be missing. */
  private static List<Number> doubt(Check check) {
    Check.Word word =
        check.words().stream().max(Comparator.comparingDouble(Check.Word::score)).orElseThrow();
    return List.of(Math.floor(1000 * check.score()) / 1000, word.start(), word.end());
  }

  /** One string, which the page takes apart only if it draws the segment. */
  private String links(Segment segment) {
    if (aligner == null) {
      return "";
    }
    AlignedPair aligned = aligner.apply(segment.source(), segment.target());
    Sentence source = aligned.pair().source();
    Sentence target = aligned.pair().target();
    return aligned.alignment().links().stream()
        .map(
            link ->
                source.start(link.source())
                    + ","
                    + source.end(link.source())
                    + ","
                    + target.start(link.target())
                    + ","
                    + target.end(link.target()))
        .collect(joining(";"));
  }
}
