package org.taiyaku.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.cli.OneMachine;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Segment;

class SparkMainTest {
  private static final List<Segment> PAIRS = LocalSpark.pairs(300);

  @TempDir static Path directory;
  private static Path small;
  private static Path model;

  private record Outcome(int exit, String out, String err) {}

  @BeforeAll
  static void start() throws IOException {
    assertFalse(LocalSpark.CONTEXT.sc().isStopped());
    small = corpus("small.tsv", 0);
    model = directory.resolve("small.taiyaku");
    assertEquals(0, alone("train", small, "--engine", "statistical", "-o", model).exit);
  }

  /** A shard's weight is mostly that of its four long rows, which have no tab. */
  private static Path corpus(String name, int longRows) throws IOException {
    var lines = new ArrayList<>(PAIRS.stream().map(p -> p.source() + "\t" + p.target()).toList());
    for (int n = longRows; n > 0; n--) {
      lines.add(n * PAIRS.size() / (longRows + 1), "long" + " ".repeat(1_000_000));
    }
    return Files.write(directory.resolve(name), lines);
  }

  private static Outcome run(
      BiFunction<Terminal, List<String>, Integer> main, Stream<Object> args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal = new Terminal(InputStream.nullInputStream(), out, err, false, false);
    int exit = main.apply(terminal, args.map(Object::toString).toList());
    return new Outcome(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static Outcome alone(Object... args) {
    return run(OneMachine::run, Stream.concat(Arrays.stream(args), Stream.of("-q")));
  }

  /** The output is that of the part files, in order of name. */
  private static Outcome onSpark(Object... args) throws IOException {
    Path output = directory.resolve(UUID.randomUUID().toString());
    Outcome outcome =
        run(SparkMain::run, Stream.concat(Arrays.stream(args), Stream.of("-q", "-o", output)));
    return new Outcome(outcome.exit, Files.exists(output) ? parts(output) : "", outcome.err);
  }

  private static String parts(Path output) throws IOException {
    var text = new StringBuilder();
    try (var files = Files.list(output)) {
      for (Path file : files.sorted().toList()) {
        text.append(
            file.getFileName().toString().startsWith("part-") ? Files.readString(file) : "");
      }
    }
    return text.toString();
  }

  private static Path lines(String name, Function<Segment, String> side) throws IOException {
    return Files.write(directory.resolve(name), PAIRS.stream().map(side).toList());
  }

  @Test
  void alignGivesOneMachinesLinksAndModelThoughTheKeptShardsAreLost() throws IOException {
    Path corpus = corpus("seven.tsv", 26);
    Path here = directory.resolve("here.taiyaku");
    Path there = directory.resolve("there.taiyaku");
    Outcome expected = alone("align", corpus, "--tokenized", "--format", "a3", "-o", here);
    var lost = new AtomicInteger();
    var loser =
        new SparkListener() {
          private int jobs;

          @Override
          public void onJobStart(SparkListenerJobStart job) {
            if (++jobs == 20) {
              lost.set(LocalSpark.CONTEXT.getPersistentRDDs().size());
              LocalSpark.CONTEXT
                  .getPersistentRDDs()
                  .values()
                  .forEach(kept -> kept.unpersist(false));
            }
          }
        };
    LocalSpark.CONTEXT.sc().addSparkListener(loser);
    Outcome actual =
        onSpark(
            "align", corpus, "--tokenized", "--format", "a3", "--save", there, "--partitions", 3);
    LocalSpark.CONTEXT.sc().removeSparkListener(loser);
    assertTrue(lost.get() > 0);
    assertEquals(expected.out, actual.out, actual.err);
    assertArrayEquals(Files.readAllBytes(here), Files.readAllBytes(there));
    assertEquals(
        expected.err.lines().limit(20).collect(joining("\n")) + "\nwarning: and 6 more\n",
        actual.err);
  }

  @Test
  void checkGivesOneMachinesScoresAndSortsThePairsPrivately() throws IOException {
    Path corpus = corpus("two.tsv", 5);
    Files.setPosixFilePermissions(corpus, PosixFilePermissions.fromString("rw-------"));
    Path glossary =
        Files.writeString(directory.resolve("terms.tsv"), "source\ttarget\nbabé\tother\n");
    Path sound = directory.resolve("sound");
    Path rejects = directory.resolve("rejects");
    Path saved = directory.resolve("checks.taiyaku");
    Outcome expected =
        alone("check", corpus, "--format", "json", "--glossary", glossary, "--fail-on", "term");
    assertEquals(3, expected.exit);
    assertEquals(
        expected,
        onSpark(
            "check",
            corpus,
            "--format",
            "json",
            "--glossary",
            glossary,
            "--fail-on",
            "term",
            "--sound",
            sound,
            "--rejects",
            rejects,
            "--save",
            saved));
    List<String> rows = Files.readAllLines(corpus);
    List<String> results = expected.out.lines().toList();
    var passed = new ArrayList<String>();
    for (int n = 0; n < rows.size(); n++) {
      if (results.get(n).contains("\"status\":\"ok\"")) {
        passed.add(rows.get(n));
      }
    }
    assertTrue(passed.size() > 200);
    assertEquals(passed, parts(sound).lines().toList());
    List<String> others = parts(rejects).lines().toList();
    assertEquals(rows.size() - passed.size(), others.size());
    assertEquals(5, others.stream().filter(row -> row.endsWith("\tunreadable")).count());
    assertTrue(others.stream().anyMatch(row -> row.endsWith("\tomission")));
    assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(sound)));
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(saved)));
    assertEquals(300, alone("align", "-m", saved, small).out.lines().count());
  }

  @Test
  void aModelTranslatesAndChecksAsOnOneMachine() throws IOException {
    Path sources = lines("new.txt", pair -> pair.source().substring(5));
    Path targets = lines("new.out", Segment::target);
    Outcome translated = alone("translate", sources, "-m", model, "--engine", "retrieval");
    assertEquals(300, translated.out.lines().count());
    assertEquals(
        translated.out,
        onSpark("translate", sources, "-m", model.toUri(), "--engine", "retrieval").out);
    assertEquals(
        alone("check", sources, targets, "-m", model, "--format", "json"),
        onSpark("check", sources, targets, "-m", model, "--format", "json", "--partitions", 5));
  }

  @Test
  void badRowsInADirectoryOfPackedFilesCostOnlyThemselves() throws IOException {
    Path input = Files.createDirectory(directory.resolve("crawl"));
    Files.writeString(input.resolve("_SUCCESS"), "not\ta pair\n");
    Files.copy(small, input.resolve("b.tsv"));
    String first = Files.readAllLines(small).get(0);
    try (var out = new GZIPOutputStream(Files.newOutputStream(input.resolve("a.tsv.gz")))) {
      out.write((first + "\nno tab\n").getBytes(UTF_8));
      out.write(new byte[] {'a', (byte) 0xff, '\t', 'b', '\n'});
    }
    String links = alone("align", small, "-m", model).out;
    Outcome outcome = onSpark("align", input, "-m", model);
    assertEquals(links.lines().findFirst().orElseThrow() + "\n\n\n" + links, outcome.out);
    assertTrue(outcome.err.contains("a.tsv.gz:3: not aligned: not valid UTF-8"), outcome.err);
  }

  @Test
  void parquetIsReadInOrderThoughItsLastFileIsTheLargest() throws IOException {
    Path table = directory.resolve("table");
    for (List<Segment> part : List.of(PAIRS.subList(0, 20), PAIRS.subList(20, 300))) {
      LocalSpark.SESSION
          .createDataFrame(
              part.stream()
                  .map(
                      p ->
                          RowFactory.create(
                              p.line(), p.line() == 7 ? null : p.target(), p.source()))
                  .toList(),
              StructType.fromDDL("n long, target string, source string"))
          .coalesce(1)
          .write()
          .parquet(table.resolve("size=" + part.size()).toString());
    }
    var expected = new ArrayList<>(alone("align", small, "-m", model).out.lines().toList());
    expected.set(6, "");
    assertEquals(expected, onSpark("align", table, "-m", model).out.lines().toList());
  }

  private static void assertFails(int exit, String cause, Outcome outcome) {
    assertEquals(exit, outcome.exit, outcome.err);
    assertEquals(1, outcome.err.lines().count(), outcome.err);
    assertTrue(outcome.err.contains(cause), outcome.err);
    assertEquals("", outcome.out);
  }

  @Test
  void aFaultIsOneLineAndReplacesNothing() throws IOException {
    Path one = Files.writeString(directory.resolve("one.txt"), "one\n");
    assertFails(1, "the files must have the same number", onSpark("align", small, one));
    assertFails(1, "absent: no such file", onSpark("check", directory.resolve("absent")));
    assertFails(1, "not a Taiyaku model", onSpark("align", small, "-m", one));
    assertFails(1, "exists already", onSpark("align", small, "--save", one));
    assertEquals("one\n", Files.readString(one));
    Path empty = Files.createFile(directory.resolve("empty.tsv"));
    assertFails(1, "no sentence pairs", onSpark("align", empty));
    assertFails(2, "not both", onSpark("align", small, "-m", model, "--save", "new"));
    assertFails(2, "are for check", onSpark("align", small, "--sound", "new"));
    assertFails(2, "--documents", onSpark("check", small, "--documents"));
    assertFails(2, "--threshold", onSpark("check", small, "--threshold", 2));
  }
}
