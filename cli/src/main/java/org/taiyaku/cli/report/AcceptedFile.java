package org.taiyaku.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.taiyaku.Check;
import org.taiyaku.check.AcceptedFindings;
import org.taiyaku.cli.output.Json;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Finding.Kind;
import org.taiyaku.core.InputException;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.Audience;
import org.taiyaku.core.text.Words;

/**
 * The file of accepted findings: JSON lines with a source, a translation and its findings' kinds.
 */
public final class AcceptedFile {
  private final List<String> lines = new ArrayList<>();
  public final AcceptedFindings findings = new AcceptedFindings();

  public static AcceptedFile read(Path file, boolean mayBeAbsent) throws IOException {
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
            file.toString(),
            number,
            "expected {\"source\": \"…\", \"translation\": \"…\", \"findings\": [{\"kind\": \"omission\"}]}");
    try {
      if (JsonParser.parseString(line) instanceof JsonObject json
          && json.get("source") instanceof JsonPrimitive source
          && json.get("translation") instanceof JsonPrimitive translation) {
        if (!json.has("findings")) {
          findings.addOmissions(source.getAsString(), translation.getAsString());
          return;
        } else if (json.get("findings") instanceof JsonArray listed) {
          for (JsonElement finding : listed) {
            findings.add(
                source.getAsString(),
                translation.getAsString(),
                kind(finding).orElseThrow(() -> fault));
          }
          return;
        }
      }
    } catch (JsonParseException e) {
      fault.initCause(e);
    }
    throw fault;
  }

  private static Optional<Kind> kind(JsonElement finding) {
    return finding instanceof JsonObject json && json.get("kind") instanceof JsonPrimitive name
        ? Arrays.stream(Kind.values())
            .filter(kind -> kind.toString().equalsIgnoreCase(name.getAsString().strip()))
            .findAny()
        : Optional.empty();
  }

  /** Accepts a segment's open findings. */
  public void add(CheckedSegment checked) {
    Check check = checked.check();
    List<Kind> kinds = checked.open().stream().map(Finding::kind).distinct().toList();
    kinds.forEach(kind -> findings.add(check.source(), check.translation(), kind));
    var json = new JsonObject();
    json.addProperty("source", check.source());
    json.addProperty("translation", check.translation());
    json.add(
        "findings",
        Json.objects(kinds, (kind, object) -> object.addProperty("kind", kind.toString())));
    lines.add(json.toString());
  }

  /** Writes the lines that were read, comments and all, and the new ones after them. */
  public void write(Path file, List<Path> checked) throws IOException {
    AtomicFiles.write(
        file,
        Audience.of(checked),
        out -> {
          for (String line : lines) {
            out.write((line + "\n").getBytes(UTF_8));
          }
        });
  }
}
