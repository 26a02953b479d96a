package org.taiyaku.training;

import java.nio.file.Path;
import java.util.Optional;
import org.taiyaku.core.Corpus;
import org.taiyaku.nmt.NeuralOptions;

/**
 * The user's options, as training reads them.
 *
 * @param trainsNeural whether to train the networks
 * @param trainsStatistical whether to train the memory and its decoders
 * @param development the pairs to tune on, if they are not to come out of the corpus
 * @param tokenized whether the corpora are tokens between spaces
 * @param neural the networks' sizes and schedule
 * @param seed the seed of everything random
 * @param base the pretrained translator to train over, if any
 */
public record TrainingPlan(
    boolean trainsNeural,
    boolean trainsStatistical,
    Optional<Corpus> development,
    boolean tokenized,
    NeuralOptions neural,
    long seed,
    Optional<NamedBase> base) {
  /** A pretrained translator's folder, and the name that a model records for it. */
  public record NamedBase(String name, Path folder) {}
}
