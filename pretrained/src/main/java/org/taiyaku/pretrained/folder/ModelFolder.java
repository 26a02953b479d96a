package org.taiyaku.pretrained.folder;

import java.nio.file.Files;
import java.nio.file.Path;

/** The files of one model, as the Hugging Face hub names them. */
public final class ModelFolder {
  private final Path path;
  private final JsonSettings config;

  /** Reads {@code config.json}. */
  public ModelFolder(Path path) {
    this.path = path;
    this.config = JsonSettings.read(path.resolve("config.json"));
  }

  /** The contents of {@code config.json}. */
  public JsonSettings config() {
    return config;
  }

  /** Where a file of the model is, or would be. */
  public Path file(String name) {
    return path.resolve(name);
  }

  /** Whether the model has a file. */
  public boolean has(String name) {
    return Files.isRegularFile(file(name));
  }

  /** Reads the index of the weight file, and none of its numbers yet. */
  public WeightFile weights() {
    return has("pytorch_model.bin") && !has("model.safetensors")
        ? TorchFile.read(file("pytorch_model.bin"))
        : Safetensors.read(file("model.safetensors"));
  }
}
