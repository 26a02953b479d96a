package org.taiyaku.nmt.train;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.PackedWeights;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.train.OutputSampler.Sample;

/** Moves weights down the gradient, one mini-batch at a time. */
final class GradientDescent {
  private static final float LABEL_SMOOTHING = 0.1f;
  // With so many, the output layer costs about as much as one LSTM, whatever the vocabulary.
  private static final int SAMPLED_PIECES = 768;
  // Fewer rows than this waste the matrix kernel.
  private static final int MIN_SHARD = 4;

  private final Network network;
  private final PackedWeights transposed;
  private final Gradient gradient;
  private final OutputSampler sampler;
  private final Adam adam;
  private final Workers workers;

  GradientDescent(
      Kernels kernels, Weights weights, Adam adam, List<PiecePair> examples, Workers workers) {
    network = new Network(kernels, weights, PackedWeights.forward(kernels, weights));
    sampler = new OutputSampler(examples, weights.shape().targetPieces(), SAMPLED_PIECES);
    transposed = PackedWeights.backward(kernels, weights);
    gradient = new Gradient(kernels, weights.shape());
    this.adam = adam;
    this.workers = workers;
  }

  /** Learns from one batch. Its sentences are shared out among up to {@code threads} threads. */
  void step(List<PiecePair> batch, Recipe recipe, long step, double rate, int threads) {
    var random = new SplittableRandom(recipe.seed() + (step << 20));
    long[] seeds = random.longs(batch.size()).toArray();
    var words =
        new WordLayers(network, batch, new Dropout(recipe.dropout(), random.nextLong()), workers);
    Sample sample = sampler.draw(batch, random);
    var output = new SampledOutput(network, sample, LABEL_SMOOTHING, workers);
    int shards = Math.max(1, Math.min(threads, batch.size() / MIN_SHARD));
    List<Tape> tapes =
        workers.map(
            IntStream.range(0, shards).boxed().toList(),
            shard -> {
              int from = shard * batch.size() / shards;
              int to = (shard + 1) * batch.size() / shards;
              var dropout = new Dropout(recipe.dropout(), Arrays.copyOfRange(seeds, from, to));
              return new NetworkPass(network, words, output, batch.subList(from, to), dropout)
                  .backward(transposed);
            });
    List<Gradient.Part> parts =
        gradient.collect(words.backward(tapes, transposed, workers), sample.pieces(), workers);
    int pieces = (int) Batches.targetPieces(batch);
    adam.update(
        network.weights(), gradient.values(), parts, pieces, step, rate, this::repack, workers);
  }

  private void repack(Weight weight) {
    network.packed().refresh(weight);
    transposed.refresh(weight);
  }

  /** The mean of {@code −log p} over the examples' target pieces, without dropout or sampling. */
  double loss(List<PiecePair> examples, int batchSize) {
    var output = new SampledOutput(network, Sample.all(network.shape().targetPieces()), 0, workers);
    List<Double> sums =
        workers.map(
            Batches.shuffled(examples, batchSize, 0),
            batch -> {
              var none = new Dropout(0, new long[batch.size()]);
              var words = new WordLayers(network, batch, none, Workers.CALLER);
              return Arrays.stream(new NetworkPass(network, words, output, batch, none).losses())
                  .sum();
            });
    return sums.stream().mapToDouble(Double::doubleValue).sum() / Batches.targetPieces(examples);
  }
}
