package org.taiyaku.cli.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;

/** The model that an output is about to replace, and whether work would go with it. */
public final class OlderModel {
  private OlderModel() {}

  /** Refuses to replace a model that translates, or one that checks by one that does not. */
  public static void requireOnlyAligns(Path output, boolean newOneChecks) throws IOException {
    Optional<Taiyaku> older = at(output);
    if (older.isPresent() && !older.get().engines().isEmpty()) {
      throw loss(output, "this model translates, and the new one would not");
    } else if (older.isPresent() && checks(older.get()) && !newOneChecks) {
      throw loss(output, "this model checks, and the new one would only align");
    }
  }

  private static boolean checks(Taiyaku model) {
    return model.info().getOrDefault("parts", "").contains("detector");
  }

  static InputException loss(Path output, String problem) {
    return new InputException(Kind.WOULD_LOSE_WORK, output.toString(), problem);
  }

  /** Refuses a file that is no readable model, since nothing tells what would go with it. */
  static Optional<Taiyaku> at(Path output) throws IOException {
    try {
      return Files.isRegularFile(output) && Files.size(output) > 0
          ? Optional.of(Taiyaku.load(output))
          : Optional.empty();
    } catch (InputException e) {
      throw new InputException(Kind.WOULD_LOSE_WORK, "", 0, String.valueOf(e.getMessage()), e);
    }
  }
}
