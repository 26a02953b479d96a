package org.taiyaku.translating;

import org.taiyaku.core.Translator;
import org.taiyaku.storage.Model;

/** Makes one engine's {@link Translator} out of a model's parts. */
public interface EngineFactory {
  /** Whether the model holds what the engine needs. */
  boolean isIn(Model model);

  /** The engine, set up as the user asked. */
  Translator open(Model model, Settings settings);

  /**
   * Whether the engine starts from stored pairs, and so does best on a text that is cut as they
   * are.
   */
  boolean buildsOnMemory();
}
