package org.taiyaku.storage;

import org.taiyaku.core.Translator;
import org.taiyaku.rerank.Reranker;

/**
 * The networks that a model translates with: those that an app handed to it, or else its own.
 *
 * @param model where they come from
 */
public record Networks(Model model) {
  /** Whether there is a network that translates. */
  public boolean hasForward() {
    return isHandedOver() || model.has(Part.FORWARD);
  }

  /** Whether that network is an app's, for which nothing in the model was tuned. */
  public boolean isHandedOver() {
    return model.has(Part.GIVEN_FORWARD);
  }

  /** The network that translates. */
  public Translator forward() {
    return isHandedOver() ? model.get(Part.GIVEN_FORWARD) : model.get(Part.FORWARD);
  }

  /** Whether there is a network for the opposite direction. */
  public boolean hasBackward() {
    return model.has(Part.GIVEN_BACKWARD) || model.has(Part.BACKWARD);
  }

  /** The network for the opposite direction. */
  public Translator backward() {
    return model.has(Part.GIVEN_BACKWARD)
        ? model.get(Part.GIVEN_BACKWARD)
        : model.get(Part.BACKWARD);
  }

  /** The weights for a way of reranking. With no backward network, back translation has none. */
  public Reranker reranker(Reranker.Mode mode) {
    Reranker weights;
    if (model.has(Part.GIVEN_RERANKER)) {
      weights = model.get(Part.GIVEN_RERANKER).restrictedTo(mode);
    } else if (isHandedOver() || !model.has(Part.RERANKERS)) {
      weights = Reranker.UNTUNED.restrictedTo(mode);
    } else {
      weights = model.get(Part.RERANKERS).forMode(mode);
    }
    return hasBackward() ? weights : weights.restrictedTo(Reranker.Mode.ATN);
  }
}
