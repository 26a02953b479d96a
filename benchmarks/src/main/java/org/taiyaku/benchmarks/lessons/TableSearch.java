package org.taiyaku.benchmarks.lessons;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.taiyaku.core.search.Batching;
import org.taiyaku.core.search.Beam;
import org.taiyaku.core.search.ForcedDecoding;
import org.taiyaku.core.search.Markers;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.core.search.StepFunction;
import org.taiyaku.core.tensor.Kernels;

/**
 * Runs the product's beam on a table of p(next word | last word). The first row is the start, and
 * the first column the end. The state is the number of steps taken, which nothing reads.
 */
final class TableSearch implements StepFunction<Integer> {
  private static final float IMPOSSIBLE = -30;
  private static final int END = 0;
  private static final Markers MARKERS = new Markers(END, END, Set.of());

  private final List<String> words;
  private final float[][] logits;

  /** A prefix that the search weighed. */
  record Node(List<String> words, double probability, boolean kept, boolean ended) {}

  TableSearch(Page.Table table) {
    words = table.columns();
    int size = words.size();
    logits = new float[size][size];
    for (int last = 0; last < size; last++) {
      double[] row = table.numbers(last == END ? "start" : words.get(last));
      if (Math.abs(Arrays.stream(row).sum() - 1) > 1e-9) {
        throw new IllegalArgumentException(Arrays.toString(row) + " does not sum to 1");
      }
      for (int next = 0; next < size; next++) {
        logits[last][next] = (float) Math.max(IMPOSSIBLE, Math.log(row[next]));
      }
    }
  }

  @Override
  public List<Integer> start(List<int[]> sources) {
    return sources.stream().map(source -> 0).toList();
  }

  @Override
  public List<Outcome<Integer>> step(List<Row<Integer>> rows) {
    rows.forEach(row -> row.next().read(Kernels.best(), logits[row.prefix().piece()].clone(), 0));
    return rows.stream().map(row -> new Outcome<>(row.state() + 1, new float[0])).toList();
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
      live = kept.stream().filter(pieces -> !pieces.contains(END)).toList();
    }
    return steps;
  }

  /** A beam that is capped at a length ends every prefix alive there, and so shows them. */
  private Set<List<Integer>> kept(int width, int length) {
    return Batching.alone(this, new Beam<>(0, MARKERS, width, length)).stream()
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
    int[] target = pieces.stream().mapToInt(piece -> piece).toArray();
    Prefix path = ForcedDecoding.run(this, MARKERS, new int[0], target);
    return new Node(
        pieces.stream().map(words::get).toList(),
        Math.exp(path.total()),
        kept,
        path.piece() == END);
  }
}
