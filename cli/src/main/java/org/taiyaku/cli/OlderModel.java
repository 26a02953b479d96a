package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;

/** The model that an output is about to replace, and whether work would go with it. */
final class OlderModel {
  private OlderModel() {}

  /** The model at a path, if it has corrections. */
  static Optional<Taiyaku> withCorrections(Path output) throws IOException {
    return at(output, model -> !model.corrections().isEmpty());
  }

  /** Refuses to replace a model that translates, or one that checks by one that does not. */
  static void requireOnlyAligns(Path output, boolean newOneChecks) throws IOException {
    Optional<Taiyaku> older = at(output, model -> true);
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
  private static Optional<Taiyaku> at(Path output, Predicate<Taiyaku> wanted) throws IOException {
    try {
      return Files.isRegularFile(output) && Files.size(output) > 0
          ? Optional.of(Taiyaku.load(output)).filter(wanted)
          : Optional.empty();
    } catch (InputException e) {
      throw new InputException(Kind.WOULD_LOSE_WORK, "", 0, String.valueOf(e.getMessage()), e);
    }
  }
}
