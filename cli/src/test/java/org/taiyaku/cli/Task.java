package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.taiyaku.Engine;

/** Each way to run a command on a corpus or on lines, so that a test can try them all. */
record Task(String name, List<Object> args) {
  static final List<Object> TINY = List.of("--sizes", "16,16,16", "--epochs", 1);

  private static Task of(String name, Object... args) {
    return new Task(name, List.of(args));
  }

  static Path output() {
    return Shared.FILES.directory().resolve("written");
  }

  /** All but check with no model, which needs 200 pairs. */
  static List<Task> onCorpus() {
    return List.of(
        of("train", "train", "-o", output(), TINY),
        of("add", "add", "-m", output()),
        of("align", "align", "--format", "json"),
        of("align -m", "align", "-m", Shared.model(), "--format", "json"),
        of("check -m", "check", "-m", Shared.model(), "--format", "json"));
  }

  static List<Task> onLines() {
    var tasks = new ArrayList<Task>();
    for (Engine engine : Engine.values()) {
      tasks.add(translating(engine));
    }
    tasks.add(of("fallback", translating(Engine.NEURAL).args, "--fallback"));
    tasks.add(of("search", "search", "-m", Shared.model(), "--format", "json"));
    tasks.add(of("rerank", "rerank", "-m", Shared.model(), "--format", "json"));
    return tasks;
  }

  static Task translating(Engine engine) {
    return of(
        "translate " + engine,
        "translate",
        "-m",
        Shared.model(),
        "--engine",
        engine,
        "--beam",
        3,
        "--format",
        "json");
  }

  boolean writesModel() {
    return name.equals("train") || name.equals("add");
  }

  Run run(Object... more) throws IOException {
    if (name.equals("train")) {
      Files.deleteIfExists(output());
    } else if (name.equals("add")) {
      Files.write(output(), DamagedModelTest.MODEL);
    } else if (name.equals("rerank")) {
      String lists = "0 ||| Hello. ||| F= 0 ||| -1\n0 |||  ||| F= 0 ||| -2\n";
      Charset charset = List.of(more).contains("UTF-16") ? UTF_16 : UTF_8;
      return Run.of(args, "-q", List.of(more), Shared.FILES.file("lists", lists.getBytes(charset)));
    }
    return Run.of(args, "-q", List.of(more));
  }

  Run on(String text, Object... options) throws IOException {
    return run(Shared.FILES.file("input", text), List.of(options));
  }

  /** The model that a run wrote, or else its records less the fields that are named. */
  Object result(Run run, String... ignored) throws IOException {
    List<JsonObject> records = run.json();
    if (writesModel()) {
      Map<String, byte[]> parts = Damage.parts(Files.readAllBytes(output()));
      List.of(ignored).forEach(parts::remove);
      return parts.entrySet().stream()
          .map(part -> part.getKey() + Arrays.hashCode(part.getValue()))
          .toList();
    }
    records.forEach(json -> List.of(ignored).forEach(json::remove));
    return records;
  }

  @Override
  public String toString() {
    return name;
  }
}
