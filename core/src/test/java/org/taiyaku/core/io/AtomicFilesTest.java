package org.taiyaku.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Modes, owners and locks. Tests with two users need root, which runs a child as nobody. */
@DisabledOnOs(OS.WINDOWS)
class AtomicFilesTest {
  private static final int NOBODY = 65534;
  private static final Path SETPRIV = Path.of("/usr/bin/setpriv");

  private Path top = Path.of("");
  private Path directory = Path.of("");

  @BeforeEach
  void openToAll(@TempDir Path temporary) throws IOException {
    top = withMode(temporary, "rwxr-xr-x");
    directory = withMode(Files.createDirectory(top.resolve("files")), "rwxrwxrwx");
  }

  private static Path withMode(Path file, String mode) throws IOException {
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  private Path file(String name, String mode) throws IOException {
    return withMode(Files.writeString(directory.resolve(name), "0"), mode);
  }

  private static void write(Path file, Path... inputs) throws IOException {
    AtomicFiles.write(file, Audience.of(List.of(inputs)), out -> out.write('1'));
  }

  private List<Path> listing() throws IOException {
    try (var files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "rw-r--r--, rw-rw-r--, rw-rw-r--",
    "rw-r--r--, rw-------, rw-------",
    "rw-r-----, rw-rw-r--, rw-rw----",
    "r--------, rwxrw-r--, rwx------"
  })
  void aReplacedFileKeepsAsMuchOfItsModeAsItsInputAllows(String input, String before, String after)
      throws IOException {
    Path output = file("output", before);
    write(output, file("public", "rw-r--r--"), file("input", input));
    assertEquals(after, mode(output));
    assertEquals("1", Files.readString(output));
  }

  @Test
  void aNewFileIsPrivateFromItsFirstByte() throws IOException {
    Path input = file("input", "rw-------");
    Path output = directory.resolve("output");
    AtomicFiles.write(
        output,
        Audience.of(List.of(input)),
        out -> {
          assertEquals(2, listing().size());
          assertEquals("rw-------", mode(listing().get(0)));
        });
    assertEquals("rw-------", mode(output));
    write(directory.resolve("usual"), file("public", "r--r--r--"));
    assertEquals(mode(Files.createFile(top.resolve("any"))), mode(directory.resolve("usual")));
  }

  @Test
  void aReadOnlyFileIsRefused() throws IOException {
    Path file = file("file", "r--r--r--");
    String refusal = file + ": cannot be written: it is read-only";
    assertEquals(refusal, assertThrows(IOException.class, () -> write(file)).getMessage());
    assertThrows(IOException.class, () -> AtomicFiles.requireWritable(file));
    assertEquals("0", Files.readString(file));
  }

  /** Adds one to the number in a file, so many times. */
  static final class Counter {
    @SuppressWarnings("try") // The lock is only held.
    public static void main(String[] args) throws IOException {
      Path file = Path.of(args[0]);
      for (int n = 0; n < Integer.parseInt(args[1]); n++) {
        try (var lock = UpdateLock.on(file)) {
          String next = String.valueOf(Integer.parseInt(Files.readString(file)) + 1);
          AtomicFiles.write(file, out -> out.write(next.getBytes(UTF_8)));
        }
      }
    }

    private Counter() {}
  }

  private static Process count(List<String> prefix, String classPath, Path file, int times)
      throws IOException {
    var command = new ArrayList<>(prefix);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-cp", classPath));
    command.addAll(List.of(Counter.class.getName(), file.toString(), String.valueOf(times)));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private static String finish(Process process) throws Exception {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(output.isEmpty(), process.waitFor() == 0, output);
    return output;
  }

  @Test
  void processesTakeTurnsAndLeaveNoLock() throws Exception {
    Path file = file("file", "rw-r--r--");
    var processes = new ArrayList<Process>();
    for (int p = 0; p < 3; p++) {
      processes.add(count(List.of(), System.getProperty("java.class.path"), file, 30));
    }
    for (Process process : processes) {
      assertEquals("", finish(process));
    }
    assertEquals("90", Files.readString(file));
    assertEquals(List.of(file), listing());
  }

  private Path given(Path file, int owner, int group) throws IOException {
    assumeTrue(Files.getAttribute(top, "unix:uid").equals(0) && Files.isExecutable(SETPRIV));
    Files.setAttribute(file, "unix:uid", owner);
    return Files.setAttribute(file, "unix:gid", group);
  }

  private static String identity(Path file) throws IOException {
    return Files.getAttribute(file, "unix:uid")
        + ":"
        + Files.getAttribute(file, "unix:gid")
        + " "
        + mode(file);
  }

  /** The classes are copied, since the build's directory may be closed to other users. */
  private String countAsNobody(Path file) throws Exception {
    Path classes = Files.createDirectories(top.resolve("classes/org/taiyaku/core/io"));
    for (Class<?> type :
        List.of(
            Counter.class,
            AtomicFiles.class,
            AtomicFiles.Contents.class,
            Audience.class,
            UpdateLock.class)) {
      String name = type.getName().substring(type.getPackageName().length() + 1) + ".class";
      try (var in = type.getResourceAsStream(name)) {
        Files.write(classes.resolve(name), in.readAllBytes());
      }
    }
    try (Stream<Path> all = Files.walk(top.resolve("classes"))) {
      for (Path each : all.toList()) {
        withMode(each, "rwxr-xr-x");
      }
    }
    var asNobody =
        List.of(SETPRIV.toString(), "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups");
    return finish(count(asNobody, top.resolve("classes").toString(), file, 1));
  }

  @Test
  void rootLeavesAUsersFileTheirsAndTheirsToChange() throws Exception {
    Path file = given(file("file", "rw-r-----"), NOBODY, NOBODY);
    Counter.main(new String[] {file.toString(), "1"});
    assertEquals("65534:65534 rw-r-----", identity(file));
    file(".file.lock", "rw-------"); // As if root had been killed at the worst moment.
    assertEquals("", countAsNobody(file));
    assertEquals("2", Files.readString(file));
    assertEquals(List.of(file), listing());
  }

  @Test
  void aFileThatIsSharedWithAGroupKeepsItsOwner() throws Exception {
    Path file = given(Files.writeString(file("file", "rw-rw----"), "0007"), 0, NOBODY);
    assertEquals("", countAsNobody(file));
    assertEquals("8", Files.readString(file));
    assertEquals("0:65534 rw-rw----", identity(file));
    assertEquals(List.of(file), listing());
  }

  @Test
  void anotherUsersFileIsRefusedAlthoughItsDirectoryIsOpen() throws Exception {
    Path file = given(file("file", "rw-r--r--"), 0, 0);
    assertTrue(countAsNobody(file).contains("it is read-only for this user"));
    assertEquals("0", Files.readString(file));
  }

  @Test
  void anotherGroupMayNotReadWhatOneGroupMay() throws IOException {
    Path output = given(file("output", "rw-r-----"), 0, 0);
    write(output, given(file("input", "rw-r-----"), 0, NOBODY));
    assertEquals("rw-------", mode(output));
  }
}
