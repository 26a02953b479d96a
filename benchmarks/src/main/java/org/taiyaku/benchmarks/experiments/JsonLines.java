package org.taiyaku.benchmarks.experiments;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;

/** Files of labels, with one JSON object on each line. */
final class JsonLines {
  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

  private JsonLines() {}

  /** Reads each line that is not blank. What {@code check} refuses is reported with its line. */
  static <T, R> List<R> read(Path file, Class<T> type, Function<T, R> check) throws IOException {
    List<String> lines = Corpus.readLines(file, UTF_8);
    var records = new ArrayList<R>();
    for (int i = 0; i < lines.size(); i++) {
      try {
        if (!lines.get(i).isBlank()) {
          records.add(check.apply(present(GSON.fromJson(lines.get(i), type), "the object")));
        }
      } catch (JsonParseException e) {
        Throwable fault = e.getCause() == null ? e : e.getCause();
        String cause = String.valueOf(fault.getMessage()).lines().findFirst().orElse("");
        throw new InputException(file + ":" + (i + 1) + ": " + cause, e);
      }
    }
    return records;
  }

  static void write(Path file, List<?> records) throws IOException {
    Files.write(file, records.stream().map(GSON::toJson).toList());
  }

  static <T> T present(@Nullable T value, String name) {
    if (value == null) {
      throw new JsonParseException(name + " is missing");
    }
    return value;
  }

  /** A list of positions in a sentence of {@code size} words. */
  static List<Integer> positions(@Nullable List<Integer> value, String name, int size) {
    if (present(value, name).stream().anyMatch(j -> j == null || j < 0 || j >= size)) {
      throw new JsonParseException(name + " points outside the source's " + size + " words");
    }
    return present(value, name);
  }
}
