package org.taiyaku.benchmarks;

import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.search.Beam;
import org.taiyaku.nmt.search.Decoder;
import org.taiyaku.nmt.search.Source;

/** One step of a full beam of 20 over a 12-word source, from attention to choosing the next 20. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp first.
public class BeamStepBenchmark extends KernelBenchmark {
  private static final int WIDTH = 20;
  private static final int UNITS = 256;
  private static final int SOURCE = 13;
  private static final int OUTPUTS = 6637;

  /** The products with the state (query, gates, readout), the attention weights and the output. */
  static final double FLOPS = 2.0 * WIDTH * UNITS * (7 * UNITS + 6 * SOURCE + OUTPUTS);

  private Network network;
  private Source source;
  private Decoder decoder;
  private List<Beam> beam;

  @Setup
  public void setUp() {
    network =
        new Network(kernels(), Weights.initial(new Shape(SOURCE, OUTPUTS, UNITS, UNITS, UNITS), 1));
    source = Source.encode(network, List.of(IntStream.range(0, SOURCE).toArray())).get(0);
    decoder = new Decoder(network);
  }

  /** The first step has one hypothesis and fills the beam. It is not timed. */
  @Setup(Level.Invocation)
  public void fillBeam() {
    beam = List.of(new Beam(network.kernels(), source, WIDTH, 2 * SOURCE));
    Beam.step(decoder, beam);
  }

  @Benchmark
  public boolean step() {
    return Beam.step(decoder, beam);
  }
}
