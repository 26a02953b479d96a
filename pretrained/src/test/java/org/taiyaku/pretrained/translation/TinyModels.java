package org.taiyaku.pretrained.translation;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.taiyaku.core.Workers;
import org.taiyaku.core.pretrained.PretrainedTranslator;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.Architectures;

/** The random models that {@code benchmarks/peers/translation_models.py fixtures} makes. */
final class TinyModels {
  private TinyModels() {}

  static Path folder(String name) {
    try {
      return Path.of(
          Objects.requireNonNull(TinyModels.class.getResource("/translation/" + name)).toURI());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  static PretrainedTranslator load(Path folder) {
    return (PretrainedTranslator)
        new Architectures().load(folder, Precision.FLOAT32, Workers.CALLER);
  }

  /** A copy that a test may alter. */
  static Path copy(String name, Path into) throws IOException {
    try (var files = Files.list(folder(name))) {
      for (Path file : files.toList()) {
        Files.copy(file, into.resolve(file.getFileName().toString()));
      }
    }
    return into;
  }
}
