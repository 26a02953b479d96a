package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;

/** The model that an output is about to replace, and whether work would go with it. */
final class OlderModel {
  private OlderModel() {}

  /** The model at a path, if it has corrections. */
  static Optional<Taiyaku> withCorrections(Path output) throws IOException {
    return read(
        output, () -> Optional.of(Taiyaku.load(output)).filter(m -> !m.corrections().isEmpty()));
  }

  /** Refuses to replace a model that translates, or one that checks by one that does not. */
  static void requireOnlyAligns(Path output, boolean newOneChecks) throws IOException {
    Optional<Taiyaku> older = read(output, () -> Optional.of(Taiyaku.load(output)));
    if (older.isPresent() && !older.get().engines().isEmpty()) {
      throw loss(output, "this model translates, and the new one would only align");
    } else if (older.isPresent()
        && older.get().info().getOrDefault("parts", "").contains("detector")
        && !newOneChecks) {
      throw loss(output, "this model checks, and the new one would only align");
    }
  }

  static InputException loss(Path output, String problem) {
    return new InputException(Kind.WOULD_LOSE_WORK, output.toString(), problem);
  }

  private interface Reading {
    Optional<Taiyaku> get() throws IOException;
  }

  /**
   * No work can be had from a file that is no model or a damaged one; a newer one may hold some.
   */
  private static Optional<Taiyaku> read(Path output, Reading reading) throws IOException {
    try {
      return Files.isRegularFile(output) ? reading.get() : Optional.empty();
    } catch (InputException e) {
      if (e.kind() == Kind.DAMAGED_MODEL) {
        return Optional.empty();
      }
      throw new InputException(Kind.WOULD_LOSE_WORK, "", 0, String.valueOf(e.getMessage()), e);
    }
  }
}
