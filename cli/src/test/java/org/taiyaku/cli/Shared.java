package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One tiny model with every engine, trained once for all the tests that only read it. */
final class Shared {
  static final String STORED = "こんにちは。";
  static final Workspace FILES = new Workspace(directory());
  static final Path CORPUS = corpus();

  private Shared() {}

  private static Path directory() {
    try {
      return Files.createTempDirectory(Files.createDirectories(Path.of("target")), "shared")
          .toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path corpus() {
    try {
      return FILES.corpus("corpus.tsv");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path model() {
    return Trained.MODEL;
  }

  /** A holder, so that only a test that needs the model waits for it. */
  private static final class Trained {
    static final Path MODEL = train();
  }

  private static Path train() {
    Path model = FILES.directory().resolve("model");
    assertEquals(
        List.of(),
        Run.of("train", CORPUS, "-o", model, "--sizes", "16,16,16", "--epochs", 1).lines());
    return model;
  }
}
