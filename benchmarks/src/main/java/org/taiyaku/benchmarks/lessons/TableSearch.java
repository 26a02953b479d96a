package org.taiyaku.benchmarks.lessons;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Shape;
import org.taiyaku.nmt.network.Weight;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.search.Beam;
import org.taiyaku.nmt.search.Decoder;
import org.taiyaku.nmt.search.ForcedDecoding;
import org.taiyaku.nmt.search.Prefix;
import org.taiyaku.nmt.search.Source;
import org.taiyaku.nmt.subword.Subwords;

/**
 * Runs the product's beam on a table of p(next word | last word), through a network whose weights
 * are set to compute that table. The first row is the start, and the first column the end.
 */
final class TableSearch {
  private static final float IMPOSSIBLE = -30;

  private final List<String> words;
  private final Network network;
  private final Source source;

  /** A prefix that the search weighed. */
  record Node(List<String> words, double probability, boolean kept, boolean ended) {}

  TableSearch(Page.Table table) {
    words = table.columns();
    int size = words.size();
    // A readout of another size than the embedding gives the network an output layer of its own.
    var shape = new Shape(1, size, size, 1, size + 1);
    Weights weights = Weights.zeros(shape);
    for (int last = 0; last < size; last++) {
      weights.matrix(Weight.TARGET_EMBEDDING)[last][last] = 1 / shape.embeddingScale();
      weights.matrix(Weight.OUTPUT)[last][last] = 1;
      float[] readout = weights.matrix(Weight.READOUT_WORD)[last];
      Arrays.fill(readout, IMPOSSIBLE);
      double[] row = table.numbers(last == Subwords.END ? "start" : words.get(last));
      if (Math.abs(Arrays.stream(row).sum() - 1) > 1e-9) {
        throw new IllegalArgumentException(Arrays.toString(row) + " does not sum to 1");
      }
      for (int next = 0; next < size; next++) {
        readout[next] = (float) Math.max(IMPOSSIBLE, Math.log(row[next]));
      }
    }
    network = new Network(Kernels.best(), weights);
    source = Source.encode(network, List.of(new int[] {Subwords.END})).get(0);
  }

  /** For each step of a beam, every possible extension of its live prefixes, likeliest first. */
  List<List<Node>> steps(int width) {
    var steps = new ArrayList<List<Node>>();
    List<List<Integer>> live = List.of(List.of());
    for (int length = 1; !live.isEmpty(); length++) {
      Set<List<Integer>> kept = kept(width, length);
      steps.add(
          live.stream()
              .flatMap(prefix -> extensions(prefix).stream())
              .map(pieces -> node(pieces, kept.contains(pieces)))
              .filter(node -> node.probability > 1e-9)
              .sorted(Comparator.comparingDouble(node -> -node.probability))
              .toList());
      live = kept.stream().filter(pieces -> !pieces.contains(Subwords.END)).toList();
    }
    return steps;
  }

  /** A beam that is capped at a length ends every prefix alive there, and so shows them. */
  private Set<List<Integer>> kept(int width, int length) {
    var beam = new Beam(network.kernels(), source, width, length);
    var decoder = new Decoder(network);
    for (int step = 0; step <= length; step++) {
      Beam.step(decoder, List.of(beam));
    }
    return beam.finished().stream()
        .map(path -> path.steps().stream().limit(length).map(Prefix::piece).toList())
        .collect(Collectors.toSet());
  }

  private List<List<Integer>> extensions(List<Integer> prefix) {
    var longer = new ArrayList<List<Integer>>();
    for (int next = 0; next < words.size(); next++) {
      longer.add(
          IntStream.concat(prefix.stream().mapToInt(piece -> piece), IntStream.of(next))
              .boxed()
              .toList());
    }
    return longer;
  }

  private Node node(List<Integer> pieces, boolean kept) {
    List<int[]> target = List.of(pieces.stream().mapToInt(piece -> piece).toArray());
    Prefix path =
        ForcedDecoding.run(new Decoder(network), List.of(source), target, Workers.CALLER).get(0);
    return new Node(
        pieces.stream().map(words::get).toList(),
        Math.exp(path.total()),
        kept,
        path.piece() == Subwords.END);
  }
}
