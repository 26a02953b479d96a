package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Real processes, for what cannot happen to this one: a kill, a small heap, a limit on files. */
final class Child {
  private Child() {}

  static ProcessBuilder of(String heap, Class<?> main, Object... args) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> flags =
        List.of("-Xmx" + heap, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");
    return new ProcessBuilder(
        Run.strings(
            java,
            flags,
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            List.of(args)));
  }

  static ProcessBuilder taiyaku(Object... args) {
    return of("256m", Main.class, args);
  }

  /** For a process that writes too little to standard error to fill its pipe. */
  static Run finish(Process process) throws IOException, InterruptedException {
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }
}
