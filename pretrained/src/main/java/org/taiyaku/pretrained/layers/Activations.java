package org.taiyaku.pretrained.layers;

import org.taiyaku.core.tensor.Activation;
import org.taiyaku.pretrained.folder.JsonSettings;

/** The names that {@code config.json} gives to activation functions. */
public final class Activations {
  private Activations() {}

  /** The function that is named under {@code key}. */
  public static Activation named(JsonSettings config, String key, String otherwise) {
    String name = config.text(key, otherwise);
    return switch (name) {
      case "relu" -> Activation.RELU;
      case "gelu" -> Activation.GELU;
      case "gelu_new", "gelu_pytorch_tanh" -> Activation.GELU_TANH;
      case "swish", "silu" -> Activation.SWISH;
      default -> throw config.unsupported("the activation " + name);
    };
  }
}
