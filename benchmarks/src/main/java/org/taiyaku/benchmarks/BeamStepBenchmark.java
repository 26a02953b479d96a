package org.taiyaku.benchmarks;

import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.taiyaku.core.search.Batching;
import org.taiyaku.core.search.Beam;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.search.LstmDecoder;

/** One step of a full beam of 20 over a 12-word source, from attention to choosing the next 20. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp first.
public class BeamStepBenchmark extends KernelBenchmark {
  private static final int WIDTH = 20;
  private static final int UNITS = 256;
  private static final int SOURCE = 13;
  private static final int OUTPUTS = 6637;

  /** The products with the state (query, gates, readout), the attention weights and the output. */
  static final double FLOPS = 2.0 * WIDTH * UNITS * (7 * UNITS + 6 * SOURCE + OUTPUTS);

  private LstmDecoder decoder;
  private LstmDecoder.State start;
  private List<Beam<LstmDecoder.State>> beam;

  @Setup
  public void setUp() {
    var shape = new Shape(SOURCE, OUTPUTS, UNITS, UNITS, UNITS);
    decoder = new LstmDecoder(new Network(kernels(), Weights.initial(shape, 1)));
    start = decoder.start(List.of(IntStream.range(0, SOURCE).toArray())).get(0);
  }

  /** The first step has one hypothesis and fills the beam. It is not timed. */
  @Setup(Level.Invocation)
  public void fillBeam() {
    beam = List.of(new Beam<>(start, LstmDecoder.MARKERS, WIDTH, 2 * SOURCE));
    Batching.step(decoder, beam);
  }

  @Benchmark
  public void step() {
    Batching.step(decoder, beam);
  }
}
