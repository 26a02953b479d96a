package org.taiyaku.pretrained.encoder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.taiyaku.core.Workers;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.bert.BertShape;
import org.taiyaku.pretrained.bert.BertWeights;
import org.taiyaku.pretrained.folder.ModelFolder;
import org.taiyaku.pretrained.layers.WeightPacker;

/** The random models that {@code benchmarks/peers/encoders.py fixtures} makes, and real ones. */
final class Encoders {
  static final Path RESOURCES = Path.of("src", "test", "resources", "encoders");

  private Encoders() {}

  /** A model that {@code taiyaku fetch} or the hub's own tools downloaded. */
  static Path fetched(String name) throws IOException {
    String home =
        System.getenv()
            .getOrDefault("HF_HOME", System.getProperty("user.home") + "/.cache/huggingface");
    String folder = "models--" + name.replace("/", "--") + "/snapshots";
    Path ours = Path.of(home, "taiyaku", folder);
    Path theirs = Path.of(System.getenv().getOrDefault("HF_HUB_CACHE", home + "/hub"), folder);
    try (var snapshots = Files.list(Files.exists(ours) ? ours : theirs)) {
      return snapshots.findFirst().orElseThrow();
    }
  }

  static PretrainedModel.Encoder load(Path folder) {
    return (PretrainedModel.Encoder)
        PretrainedModel.load(folder, Precision.FLOAT32, Workers.CALLER);
  }

  static BertWeights weights(Path path) {
    var folder = new ModelFolder(path);
    return new BertWeights(
        new WeightPacker(folder.weights(), Precision.FLOAT32), BertShape.read(folder.config()));
  }

  /** A copy of a tiny model that a test may alter. */
  static Path copy(String name, Path parent) throws IOException {
    Path into = Files.createTempDirectory(parent, name);
    try (var files = Files.list(RESOURCES.resolve(name))) {
      for (Path file : files.toList()) {
        Files.copy(file, into.resolve(file.getFileName()));
      }
    }
    return into;
  }
}
