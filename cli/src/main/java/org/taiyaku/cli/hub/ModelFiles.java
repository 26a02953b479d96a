package org.taiyaku.cli.hub;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files of a model that Taiyaku reads. No other name in a listing ever reaches the disk. */
final class ModelFiles {
  static final String CONFIG = "config.json";

  // Of each list, the first that a model has is enough.
  private static final List<String> WEIGHTS = List.of("model.safetensors", "pytorch_model.bin");
  private static final List<String> PIECES =
      List.of("tokenizer.json", "source.spm", "spiece.model");

  private static final List<String> OTHERS =
      List.of(
          "generation_config.json",
          "tokenizer_config.json",
          "target.spm",
          "vocab.json",
          "target_vocab.json");

  private ModelFiles() {}

  static boolean areComplete(Predicate<String> exists) {
    return exists.test(CONFIG)
        && WEIGHTS.stream().anyMatch(exists)
        && PIECES.stream().anyMatch(exists);
  }

  /** Those to download, the configuration first and the weights last. */
  static List<String> wanted(Predicate<String> exists) {
    Stream<String> small = Stream.of(List.of(CONFIG), PIECES, OTHERS).flatMap(List::stream);
    return Stream.concat(small.filter(exists), WEIGHTS.stream().filter(exists).limit(1)).toList();
  }
}
