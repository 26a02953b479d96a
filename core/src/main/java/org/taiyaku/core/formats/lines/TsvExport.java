package org.taiyaku.core.formats.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.Annotations;
import org.taiyaku.core.formats.base.ControlCodes;

/** The table that export writes. A spreadsheet opens it as text, and it reads back exactly. */
final class TsvExport {
  private static final Pattern FORMULA = Pattern.compile("'*+\\s*+[-=+@]");
  // A reader looks only so far for the end of a cell.
  private static final int MAX_LINES = Lookahead.SAMPLE / (2 + Annotations.NAMES.size());

  private TsvExport() {}

  static void write(List<Segment> segments, OutputStream stream) throws IOException {
    var out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    out.write(heading("source", Annotations.sourceLanguage(segments)) + "\t");
    out.write(heading("target", Annotations.targetLanguage(segments)) + "\t");
    out.write(String.join("\t", Annotations.NAMES) + "\n");
    for (Segment segment : segments) {
      var cells = new ArrayList<>(List.of(segment.source(), segment.target()));
      Map<String, String> fields = Annotations.of(segment);
      for (int n = 0; !fields.isEmpty(); n++) {
        cells.add(Objects.requireNonNullElse(fields.remove(Annotations.NAMES.get(n)), ""));
      }
      out.write(cells.stream().map(TsvExport::cell).collect(joining("\t", "", "\n")));
    }
    out.flush();
  }

  private static String heading(String role, String language) {
    return language.isEmpty() ? role : role + " (" + language + ")";
  }

  private static String cell(String text) {
    String cell = ControlCodes.escape(guarded(text));
    if (cell.chars().filter(c -> c == '\n').count() >= MAX_LINES) {
      cell = cell.replace("\n", "_x000A_");
    }
    boolean quoted = cell.chars().anyMatch(c -> c == '"' || c == '\t' || c == '\n');
    return quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }

  /** An apostrophe stops a spreadsheet from running a cell as a formula. */
  private static String guarded(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  /** The text that a cell of such a table stands for, once its quotes are gone. */
  static String text(String cell) {
    String text = ControlCodes.unescape(cell);
    return text.startsWith("'") && FORMULA.matcher(text).lookingAt() ? text.substring(1) : text;
  }
}
