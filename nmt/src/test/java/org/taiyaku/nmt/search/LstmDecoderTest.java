package org.taiyaku.nmt.search;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.taiyaku.core.search.Batching;
import org.taiyaku.core.search.Beam;
import org.taiyaku.core.search.ForcedDecoding;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.network.Weights;

class LstmDecoderTest {
  private static final int PIECES = 4;
  private static final int CAP = 3;
  private static final int[] SOURCE = {2, 3, 1, 0};

  private static Network network(long seed) {
    Weights weights = Weights.initial(new Shape(4, PIECES, 5, 6, 5), seed);
    for (Weight weight : Weight.values()) {
      Arrays.stream(weights.matrix(weight)).forEach(row -> Tensors.scale(2, row));
    }
    return new Network(Kernels.best(), weights);
  }

  private static List<Prefix> search(Network network, int width) {
    var decoder = new LstmDecoder(network);
    LstmDecoder.State start = decoder.start(List.of(SOURCE)).get(0);
    return Batching.alone(decoder, new Beam<>(start, LstmDecoder.MARKERS, width, CAP));
  }

  private static List<Prefix> force(Network network, List<int[]> targets) {
    var decoder = new LstmDecoder(network);
    return targets.stream()
        .map(target -> ForcedDecoding.run(decoder, LstmDecoder.MARKERS, SOURCE, target))
        .toList();
  }

  private static int[] pieces(Prefix path) {
    return path.steps().stream().mapToInt(Prefix::piece).toArray();
  }

  private static int[] append(int[] prefix, int piece) {
    return IntStream.concat(Arrays.stream(prefix), IntStream.of(piece)).toArray();
  }

  private static void enumerate(int[] prefix, List<int[]> sentences) {
    for (int piece = 1; piece < PIECES && prefix.length < CAP; piece++) {
      sentences.add(append(append(prefix, piece), 0));
      enumerate(append(prefix, piece), sentences);
    }
  }

  @Property(seed = "1", tries = 20)
  void aBeamAsWideAsTheSearchSpaceRanksAllOfIt(@ForAll long seed) {
    var all = new ArrayList<int[]>();
    enumerate(new int[0], all);
    Network network = network(seed);
    assertArrayEquals(
        force(network, all).stream().mapToDouble(path -> -path.total()).sorted().toArray(),
        search(network, all.size()).stream().mapToDouble(path -> -path.total()).toArray());
  }

  @Property(seed = "4", tries = 20)
  void aShortlistKeepsTheOddsAmongItsPieces(@ForAll long seed) {
    Network network = network(seed);
    var decoder = new LstmDecoder(network);
    LstmDecoder.State start =
        decoder.start(List.of(SOURCE)).get(0).withOutput(OutputLayer.of(network, new int[] {0, 3}));
    var beam = new Beam<>(start, LstmDecoder.MARKERS, 9, 1);
    Batching.alone(decoder, beam);
    assertEquals(1, beam.finished().size());
    assertArrayEquals(new int[] {3, 0}, pieces(beam.finished().get(0)));
    double[] exact =
        force(network, List.of(new int[] {0}, new int[] {3})).stream()
            .mapToDouble(path -> Math.exp(path.total()))
            .toArray();
    assertEquals(
        exact[1] / (exact[0] + exact[1]),
        Math.exp(beam.finished().get(0).steps().get(0).logProbability()),
        1e-4);
  }

  @Property(seed = "2", tries = 20)
  void aBeamOfOneIsGreedyAndNeverEmpty(@ForAll long seed) {
    Network network = network(seed);
    var greedy = new int[0];
    while (greedy.length == 0 || greedy[greedy.length - 1] != 0) {
      int[] prefix = greedy;
      List<int[]> next =
          IntStream.range(prefix.length == 0 ? 1 : 0, prefix.length == CAP ? 1 : PIECES)
              .mapToObj(piece -> append(prefix, piece))
              .toList();
      greedy =
          pieces(Collections.max(force(network, next), Comparator.comparingDouble(Prefix::total)));
    }
    assertArrayEquals(greedy, pieces(search(network, 1).get(0)));
  }

  @Property(seed = "3", tries = 20)
  void forcedDecodingGivesBackTheBeamsScoreAndAttention(@ForAll long seed) {
    Network network = network(seed);
    for (Prefix found : search(network, 5)) {
      Prefix forced = force(network, List.of(pieces(found))).get(0);
      assertEquals(found.total(), forced.total());
      double attention = 0;
      for (int i = 0; i < found.steps().size(); i++) {
        assertArrayEquals(found.steps().get(i).attention(), forced.steps().get(i).attention());
        for (float alpha : found.steps().get(i).attention()) {
          attention += alpha;
        }
      }
      assertEquals(found.steps().size(), attention, 1e-4, "each step's attention sums to 1");
    }
  }
}
