package org.taiyaku.core.pretrained;

import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Translator;
import org.taiyaku.core.WordAligner;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Precision;

/**
 * A model that others trained, read from a folder as the Hugging Face hub lays it out. It is also a
 * {@link Translator} or an {@link Encoder}. It is immutable and safe to share.
 */
public interface PretrainedModel {
  /** Facts to show to a user, by name and in order, such as the architecture and the size. */
  Map<String, String> info();

  /**
   * Reads a model, through the plug-in {@code org.taiyaku:taiyaku-pretrained}.
   *
   * @throws InputException if the plug-in is absent, or the model unsupported or damaged
   */
  static PretrainedModel load(Path folder, Precision precision, Workers workers) {
    return ServiceLoader.load(Loader.class, PretrainedModel.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.UNSUPPORTED,
                    folder.toString(),
                    "a pretrained model needs the artifact org.taiyaku:taiyaku-pretrained"))
        .load(folder, precision, workers);
  }

  /** A multilingual encoder, which compares texts in any two of its languages. */
  interface Encoder extends PretrainedModel, WordAligner, CompletenessScorer, SentenceEncoder {}

  /** What the plug-in provides to {@link ServiceLoader}. */
  interface Loader {
    /** Reads the model in a folder. */
    PretrainedModel load(Path folder, Precision precision, Workers workers);
  }
}
