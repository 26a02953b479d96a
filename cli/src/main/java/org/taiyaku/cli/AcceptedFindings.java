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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.taiyaku.Check;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.text.Words;

/**
 * Findings that should not fail a build: JSON lines with a source and a translation. They are known
 * by their words, so moving a segment keeps it accepted and editing it does not.
 */
final class AcceptedFindings {
  private final List<String> lines = new ArrayList<>();
  private final Set<List<String>> texts = new HashSet<>();

  static AcceptedFindings read(Path file, boolean mayBeAbsent) throws IOException {
    var accepted = new AcceptedFindings();
    if (mayBeAbsent && !Files.exists(file)) {
      return accepted;
    }
    for (String line : Corpus.readLines(file, UTF_8)) {
      accepted.lines.add(line);
      if (!Words.isBlank(line) && !line.startsWith("#")) {
        accepted.texts.add(parse(line, file, accepted.lines.size()));
      }
    }
    return accepted;
  }

  private static List<String> parse(String line, Path file, int number) {
    var fault =
        new InputException(
            file.toString(), number, "expected {\"source\": \"…\", \"translation\": \"…\"}");
    try {
      if (JsonParser.parseString(line) instanceof JsonObject json
          && json.get("source") instanceof JsonPrimitive source
          && json.get("translation") instanceof JsonPrimitive translation) {
        return key(source.getAsString(), translation.getAsString());
      }
    } catch (JsonParseException e) {
      fault.initCause(e);
    }
    throw fault;
  }

  private static List<String> key(String source, String translation) {
    return Stream.of(source, translation)
        .map(text -> String.join(" ", Sentence.ofTokens(text).words()))
        .toList();
  }

  boolean contains(Check check) {
    return texts.contains(key(check.source(), check.translation()));
  }

  void add(Check check) {
    if (texts.add(key(check.source(), check.translation()))) {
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
