package org.taiyaku.cli;

import static java.io.InputStream.nullInputStream;
import static java.io.OutputStream.nullOutputStream;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.taiyaku.cli.jvm.VectorApi;
import org.taiyaku.cli.output.Terminal;

/**
 * Runs the commands that people wait for on a toy corpus, so that the launcher can archive the
 * classes that they load. Linking those afresh would take a third of a short command's time.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** Writes files whose names start with the one argument. */
  public static void main(String[] args) throws IOException {
    String pairs = Files.writeString(Path.of(args[0] + ".tsv"), "a b\tc d\nb a\td c\n").toString();
    String lines = Files.writeString(Path.of(args[0] + ".txt"), "a a.\n").toString();
    String model = args[0] + ".model";
    VectorApi.loadIfAsked();
    run("train", pairs, "-o", model, "--sizes", "16,16,16", "--epochs", "1");
    run("translate", "-m", model, lines, "--rerank", "both");
    run("translate", "-m", model, lines, "--engine", "example");
    run("translate", "-m", model, lines, "--engine", "phrase", "--format", "json");
    run("search", "-m", model, lines);
    run("add", "-m", model, pairs);
  }

  private static void run(String... args) {
    var silent =
        new Terminal(nullInputStream(), nullOutputStream(), nullOutputStream(), false, false);
    Main.run(silent, args);
  }
}
