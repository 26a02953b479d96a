package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.cli.output.HeapAdvice;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.ModelArchive;

/** When the machine fails a command, it says so in one line, and what was there stays whole. */
class FailuresTest {
  private static final String OLDER = "an older file";

  private Workspace files;
  private Path pairs;
  private Path lines;
  private Path catalogue;

  @BeforeEach
  void write(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    pairs =
        files.file("pairs.tsv", "駅はどこですか。\tWhere is the station?\n明日は家族と京都に行きます。\tI will go.\n");
    lines = files.file("lines", "駅\n");
    catalogue = files.file("in.po", "#" + " padding".repeat(300) + "\nmsgid \"駅\"\nmsgstr \"\"\n");
  }

  private List<List<Object>> readingModel(Path model) throws IOException {
    return List.of(
        List.of("info", model),
        List.of("translate", "-q", "-m", model, lines),
        List.of("search", "-q", "-m", model, lines),
        List.of("rerank", "-q", "-m", model, lines, files.file("lists", "0 ||| a ||| F= 0 ||| 0")),
        List.of("align", "-q", "-m", model, pairs),
        List.of("check", "-q", "-m", model, pairs));
  }

  private List<List<Object>> printing() throws IOException {
    var commands = new ArrayList<>(readingModel(Shared.model()));
    commands.add(List.of("check", "-q", "-m", Shared.model(), pairs, "--format", "json"));
    commands.add(List.of("check", "-q", "-m", Shared.model(), pairs, "--format", "html"));
    commands.addAll(
        List.of(
            List.of("align", "-q", pairs),
            List.of("score", lines, lines),
            List.of("demo"),
            List.of("--help"),
            List.of("train", "--version")));
    return commands;
  }

  private List<List<Object>> writing(Path output, Path corpus) {
    return List.of(
        List.of("train", "-q", corpus, "-o", output, "--force", Task.TINY),
        List.of("train", "-q", corpus, "-o", output, "--force", "--engine", "statistical"),
        List.of("align", "-q", corpus, "-o", output, "--force"),
        List.of("translate", "-q", "-m", Shared.model(), catalogue, "-o", output, "--force"),
        List.of(
            "check",
            "-q",
            "-m",
            Shared.model(),
            corpus,
            "--accepted",
            output,
            "--accept-all",
            "--threshold",
            0));
  }

  private List<String> listing() throws IOException {
    try (var entries = Files.list(files.directory())) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void everyCommandReportsAnOutputThatFails() throws IOException {
    for (List<Object> command : printing()) {
      Run.failing(new IOException("No space left on device"), command)
          .assertFails(1, "cannot write to standard output: No space left on device");
    }
  }

  @Test
  void anyErrorIsOneLine() {
    List<Object> score = List.of("score", lines, lines);
    Run.failing(new OutOfMemoryError(), score).assertFails(1, "out of memory in a heap of");
    Run.failing(new ExceptionInInitializerError(new OutOfMemoryError()), score)
        .assertFails(1, "out of memory in a heap of");
    Run.failing(new StackOverflowError(), score).assertFails(1, "internal error");
  }

  @Test
  void anUnwritableOutputIsFoundBeforeTheCorpusIsRead() throws IOException {
    Path directory = files.directory();
    Path absent = directory.resolve("absent");
    List<String> before = listing();
    for (Path output :
        List.of(
            absent.resolve("model"),
            lines.resolve("model"),
            directory,
            directory.resolve("n".repeat(300)))) {
      for (List<Object> command : writing(output, absent)) {
        Run.of(command).assertFails(1, output + ": cannot be written: ");
      }
    }
    assertEquals(before, listing());
    files.file("model.checkpoint", "the user's own");
    Run.of(writing(directory.resolve("model"), absent).get(0)).assertFails(1, "model.checkpoint");
  }

  @Test
  void theAdviceOnMemoryFitsTheMachine() {
    assertTrue(HeapAdvice.of(120, 512).endsWith("JAVA_OPTS=-Xmx358m"));
    assertTrue(HeapAdvice.of(256, 64_000).endsWith("JAVA_OPTS=-Xmx4096m"));
    assertTrue(HeapAdvice.of(8000, 64_000).endsWith("JAVA_OPTS=-Xmx16000m"));
    assertTrue(HeapAdvice.of(319, 512).contains("most of the 512 MB here; use a machine"));
  }

  @Test
  void aFailedWriteNamesItsFileAndLeavesTheOlderOne() throws IOException {
    Path file = files.file("model", OLDER);
    List<String> before = listing();
    AtomicFiles.Contents half =
        out -> {
          out.write(new byte[1 << 17]);
          throw new IOException("No space left on device");
        };
    assertEquals(
        file + ": cannot be written: No space left on device",
        assertThrows(IOException.class, () -> AtomicFiles.write(file, half)).getMessage());
    assertEquals(OLDER, Files.readString(file));
    assertEquals(before, listing());
  }

  @Test
  void aModelThatIsCutAlteredOrTooNewGetsItsOwnMessage() throws IOException {
    byte[] whole = DamagedModelTest.MODEL;
    var newer = new ByteArrayOutputStream();
    ModelArchive.write(newer, Map.of(), ModelFile.FORMAT_VERSION + 1);
    Map<String, byte[]> faults =
        Map.of(
            "cut short",
            Arrays.copyOf(whole, whole.length / 2),
            "was altered",
            Damage.withInt(whole, whole.length / 2, 0x12345678),
            "too new",
            newer.toByteArray());
    for (var fault : faults.entrySet()) {
      Path model = files.file("model", fault.getValue());
      for (List<Object> command : readingModel(model)) {
        Run.of(command).assertFails(1, fault.getKey());
      }
      Run.of("add", "-m", model, pairs).assertFails(1, fault.getKey());
      assertArrayEquals(fault.getValue(), Files.readAllBytes(model));
    }
  }

  /** Starts to replace a file, says so, and waits. */
  static final class StuckWriter {
    public static void main(String[] args) throws IOException {
      AtomicFiles.write(
          Path.of(args[0]),
          out -> {
            out.write(new byte[1 << 17]);
            System.out.println();
            out.write(System.in.read());
          });
    }

    private StuckWriter() {}
  }

  @Test
  void theNextWriteRemovesWhatAKillLeftAndNothingThatIsInUse() throws Exception {
    Path file = files.file("model", OLDER);
    Path other = files.file("other", "");
    List<String> before = listing();
    Process writer = Child.of("32m", StuckWriter.class, file).start();
    try {
      assertNotEquals(-1, writer.getInputStream().read());
      AtomicFiles.write(other, out -> out.write(1));
      assertEquals(before.size() + 1, listing().size());
    } finally {
      writer.toHandle().destroyForcibly();
      writer.waitFor();
    }
    assertEquals(OLDER, Files.readString(file));
    AtomicFiles.write(other, out -> out.write(1));
    assertEquals(before, listing());
  }

  @Tag("slow")
  @Test
  @EnabledOnOs(OS.LINUX)
  void aRealFullDeviceAndARealClosedPipe() throws Exception {
    for (List<Object> command : printing()) {
      Child.finish(Child.taiyaku(command).redirectOutput(new File("/dev/full")).start())
          .assertFails(1, "cannot write to standard output");
    }
    Process process = Child.taiyaku("translate", "-q", "-m", Shared.model()).start();
    process.getInputStream().close();
    // The input stays open: the command must stop without waiting for its end.
    process.getOutputStream().write("駅\n".getBytes(UTF_8));
    process.getOutputStream().flush();
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    new Run(process.waitFor(), "", err).assertFails(1, "cannot write to standard output");
  }

  /** A limit on the size of files fails a write part of the way through, as a full disk does. */
  @Tag("slow")
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aDiskThatFillsWhileAFileIsWritten() throws Exception {
    Path output = files.directory().resolve("output");
    var commands = new ArrayList<>(writing(output, pairs));
    commands.add(List.of("add", "-q", "-m", output, pairs));
    for (List<Object> command : commands) {
      byte[] older =
          command.contains("add")
              ? DamagedModelTest.MODEL
              : ("#" + OLDER.repeat(200)).getBytes(UTF_8);
      Files.write(output, older);
      List<String> before = listing();
      ProcessBuilder limited = Child.taiyaku(command);
      limited.command().addAll(0, List.of("sh", "-c", "ulimit -f 1; exec \"$@\"", "sh"));
      Child.finish(limited.start()).assertFails(1, ": cannot be written: ");
      assertArrayEquals(older, Files.readAllBytes(output));
      assertEquals(before, listing());
    }
  }

  @Tag("slow")
  @Test
  void aHeapThatIsTooSmall() throws Exception {
    Path large = files.directory().resolve("large");
    ModelFile.read(Shared.model())
        .with("ballast", out -> out.writeLongs(new long[1 << 21]))
        .write(large);
    Path corpus = files.file("large.txt", "駅はどこですか。\tWhere is the station?\n".repeat(100_000));
    Path output = files.file("output", OLDER);
    var commands = new ArrayList<>(readingModel(large));
    commands.addAll(writing(output, corpus).subList(0, 3));
    commands.add(List.of("train", "-q", pairs, "-o", output, "--force", "--threads", 4));
    commands.addAll(
        List.of(
            List.of("add", "-m", large, pairs),
            List.of("check", corpus),
            List.of("score", corpus, corpus)));
    for (List<Object> command : commands) {
      Child.finish(Child.of("12m", Main.class, command).start())
          .assertFails(1, "out of memory in a heap of");
    }
    assertEquals(OLDER, Files.readString(output));
  }

  @Tag("slow")
  @Test
  void textIsUtf8InTheCLocale() throws Exception {
    List<Object> command = List.of("check", "-m", Shared.model(), pairs);
    ProcessBuilder plain = Child.taiyaku(command);
    plain.environment().putAll(Map.of("LANG", "C", "LC_ALL", "C"));
    assertEquals(Run.of(command), Child.finish(plain.start()));
  }
}
