package org.taiyaku.benchmarks.experiments;

import static org.taiyaku.benchmarks.experiments.Table.number;

import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.SentencePair;

/** Missing and repeated words in a random sample of the test set: Goto and Tanaka's Table 3. */
final class JudgedSample {
  private static final int SIZE = 100;

  private final List<SentencePair> test;
  private final List<List<Integer>> content;
  private final List<Integer> chosen;
  private final Map<Output, Faults> judged = new HashMap<>();

  /** A translation of the test pair with this number, from 1. */
  private record Output(int pair, String translation) {}

  private record Faults(List<Integer> missing, List<Integer> repeated) {}

  private record Line(
      int pair,
      @Nullable String source,
      @Nullable List<Integer> content,
      @Nullable String translation,
      @Nullable List<Integer> missing,
      @Nullable List<Integer> repeated) {}

  JudgedSample(List<SentencePair> test, List<List<Integer>> content) {
    this.test = test;
    this.content = content;
    var all = new ArrayList<>(IntStream.range(0, test.size()).boxed().toList());
    Collections.shuffle(all, new Random(1));
    chosen = all.stream().limit(SIZE).sorted().toList();
  }

  /** Reads judgements: JSON lines with {@code pair}, {@code translation} and the two faults. */
  void read(Path file) throws IOException {
    JsonLines.read(file, Line.class, this::check)
        .forEach(e -> judged.put(e.getKey(), e.getValue()));
  }

  private Map.Entry<Output, Faults> check(Line line) {
    if (line.pair < 1 || line.pair > test.size()) {
      throw new JsonParseException("pair must be from 1 to " + test.size());
    }
    int size = test.get(line.pair - 1).source().size();
    return Map.entry(
        new Output(line.pair, JsonLines.present(line.translation, "translation")),
        new Faults(
            JsonLines.positions(line.missing, "missing", size),
            JsonLines.positions(line.repeated, "repeated", size)));
  }

  /** Adds the table or, if some translations have no judgement, writes those to {@code toJudge}. */
  void report(Report report, List<SystemOutput> systems, Path toJudge) throws IOException {
    var unjudged = new ArrayList<Line>();
    for (int s : chosen) {
      // Sorted and without repeats, so that the judge cannot tell which system wrote which.
      var outputs = new TreeSet<String>();
      systems.forEach(system -> outputs.add(output(system, s).translation));
      outputs.removeIf(text -> judged.containsKey(new Output(s + 1, text)));
      String source = String.join(" ", test.get(s).source().words());
      outputs.forEach(
          text -> unjudged.add(new Line(s + 1, source, content.get(s), text, null, null)));
    }
    if (!unjudged.isEmpty()) {
      JsonLines.write(toJudge, unjudged);
      report.text(
          unjudged.size()
              + " translations have no judgement. Add `missing` and `repeated`, lists of source"
              + " positions from 0, to each line of `"
              + toJudge.getFileName()
              + "`, and give a copy of it to `--judgements`.");
      return;
    }
    int words = chosen.stream().mapToInt(s -> content.get(s).size()).sum();
    var table = new Table("System", "Missing", "Repeated");
    for (SystemOutput system : systems) {
      long missing = 0;
      long repeated = 0;
      for (int s : chosen) {
        Faults faults = JsonLines.present(judged.get(output(system, s)), "a judgement");
        missing += content.get(s).stream().filter(faults.missing::contains).count();
        repeated += content.get(s).stream().filter(faults.repeated::contains).count();
      }
      table.row(system.name(), rate(missing, words), rate(repeated, words));
    }
    report.text("The content words of " + chosen.size() + " random test sentences.").table(table);
  }

  private static Output output(SystemOutput system, int index) {
    return new Output(index + 1, String.join(" ", system.translations().get(index)));
  }

  private static String rate(long count, int words) {
    return number((double) count / words, 3) + " (" + count + "/" + words + ")";
  }
}
