package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.taiyaku.Check;
import org.taiyaku.check.AcceptedFindings;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Finding.Kind;
import org.taiyaku.core.InputException;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.text.Words;

/** The file of accepted findings: JSON lines with a source and a translation. */
final class AcceptedFile {
  private final List<String> lines = new ArrayList<>();
  private final AcceptedFindings findings = new AcceptedFindings();

  static AcceptedFile read(Path file, boolean mayBeAbsent) throws IOException {
    var accepted = new AcceptedFile();
    if (mayBeAbsent && !Files.exists(file)) {
      return accepted;
    }
    for (String line : Corpus.readLines(file, UTF_8)) {
      accepted.lines.add(line);
      if (!Words.isBlank(line) && !line.startsWith("#")) {
        accepted.parse(line, file, accepted.lines.size());
      }
    }
    return accepted;
  }

  private void parse(String line, Path file, int number) {
    var fault =
        new InputException(
            file.toString(), number, "expected {\"source\": \"…\", \"translation\": \"…\"}");
    try {
      if (JsonParser.parseString(line) instanceof JsonObject json
          && json.get("source") instanceof JsonPrimitive source
          && json.get("translation") instanceof JsonPrimitive translation) {
        findings.add(source.getAsString(), translation.getAsString(), Kind.OMISSION);
        return;
      }
    } catch (JsonParseException e) {
      fault.initCause(e);
    }
    throw fault;
  }

  boolean contains(Check check) {
    return findings.contains(check.source(), check.translation(), Kind.OMISSION);
  }

  void add(Check check) {
    if (findings.add(check.source(), check.translation(), Kind.OMISSION)) {
      var json = new JsonObject();
      json.addProperty("source", check.source());
      json.addProperty("translation", check.translation());
      lines.add(json.toString());
    }
  }

  /** Writes the lines that were read, comments and all, and the new ones after them. */
  void write(Path file) throws IOException {
    AtomicFiles.write(
        file,
        out -> {
          for (String line : lines) {
            out.write((line + "\n").getBytes(UTF_8));
          }
        });
  }
}
