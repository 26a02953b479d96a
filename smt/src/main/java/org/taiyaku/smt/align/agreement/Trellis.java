package org.taiyaku.smt.align.agreement;

import static org.taiyaku.smt.align.JumpWidths.REACH;
import static org.taiyaku.smt.align.JumpWidths.WIDTHS;

import java.util.Arrays;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.JumpWidths;

/**
 * The default aligner's HMM over one pair's candidate links. Each candidate is a node, and an edge
 * leads to it from every link that may be the last before it, the words between going to NULL.
 *
 * <p>The forward pass records how much probability flows along each edge. The backward pass then
 * only has to hand each node's posterior back to its predecessors in proportion to those flows.
 * {@code AgreementTest} holds the result against enumeration.
 */
final class Trellis {
  /** A path is dropped when it has less than this share of the probability so far. */
  private static final float NEGLIGIBLE = 1e-4f;

  private static final int MOST_ACTIVE = 48;
  private static final float UNCOUNTED = 1e-3f;

  private final Jumps jumps;
  private final Emissions links;
  private final int[] f;

  /** Node 0 is the start, node k + 1 is the candidate {@code order[k]}, and this is the end. */
  private final int end;

  private final int[] position;

  // For each position: its class, and what normalises its far left, near and far right jumps.
  private final int[] classes;
  private final float[] scales;

  private final int[] firstEdge;
  private final float[] inflow;
  private final float[] posterior;
  private final Edges edges;

  Trellis(Jumps jumps, Emissions links, int[] f, int[] e, Edges edges) {
    this.edges = edges;
    this.jumps = jumps;
    this.links = links;
    this.f = f;
    int l = e.length;
    end = links.order.length + 1;
    position = new int[end + 1];
    for (int node = 1; node < end; node++) {
      position[node] = links.producer[links.order[node - 1]] + 1;
    }
    position[end] = l + 1;
    classes = new int[l + 1];
    scales = new float[3 * (l + 1)];
    for (int i = 0; i <= l; i++) {
      classes[i] = jumps.eClass(e, i);
      float scale = 1 / jumps.within(classes[i], i, l);
      scales[3 * i] = scale / (float) Math.max(1, i - REACH);
      scales[3 * i + 1] = scale;
      scales[3 * i + 2] = scale / (float) Math.max(1, l + 2 - i - REACH);
    }
    firstEdge = new int[end + 2];
    inflow = new float[end + 1];
    posterior = new float[end + 1];
  }

  /** Each candidate's posterior, given each candidate's lexical probability. */
  float[] posteriors(float[] t) {
    forward(t);
    Arrays.fill(posterior, 0);
    posterior[end] = 1;
    var byCandidate = new float[end - 1];
    for (int node = end; node > 0; node--) {
      if (posterior[node] > 1e-6f) {
        handBack(node);
        if (node < end) {
          byCandidate[links.order[node - 1]] = posterior[node];
        }
      }
    }
    return byCandidate;
  }

  private void handBack(int node) {
    int[] origin = edges.origin;
    float[] flow = edges.flow;
    float share = posterior[node] / inflow[node];
    for (int edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      posterior[origin[edge]] += flow[edge] * share;
    }
  }

  private void forward(float[] t) {
    // The share of the probability so far in which each node is the last link.
    var mass = new float[end];
    var active = new int[end];
    int actives = 1;
    mass[0] = 1;
    int fClass = 0;
    for (int j = 0; j < f.length; j++) {
      float nullRate = jumps.nullRate(fClass);
      fClass = jumps.fClass(f, j);
      int first = links.starts[j] + 1;
      int last = links.starts[j + 1];
      float carried = nullRate * links.ofNull[j];
      float sum = carried;
      for (int node = first; node <= last; node++) {
        connect(node, fClass, active, actives, mass);
        mass[node] = inflow[node] * (1 - nullRate) * t[links.order[node - 1]];
        sum += mass[node];
      }
      float scale = 1 / sum;
      int kept = 0;
      for (int k = 0; k < actives + last + 1 - first; k++) {
        int node = k < actives ? active[k] : first + k - actives;
        mass[node] *= k < actives ? carried * scale : scale;
        active[kept] = node;
        kept += Candidates.exceeds(mass[node], NEGLIGIBLE);
      }
      actives = Candidates.keepBest(active, kept, MOST_ACTIVE, mass);
    }
    connect(end, 0, active, actives, mass);
  }

  /** Adds an edge from each active node. */
  private void connect(int node, int fClass, int[] active, int actives, float[] mass) {
    int first = firstEdge[node];
    edges.reserve(first + actives);
    int[] origin = edges.origin;
    float[] flow = edges.flow;
    int to = position[node];
    float sum = 0;
    for (int k = 0; k < actives; k++) {
      int from = active[k];
      int i = position[from];
      int width = JumpWidths.width(i, to);
      // 0 for the far left, 2 for the far right and 1 between, without a branch.
      int zone = (-width >>> 31) + ((WIDTHS - 2 - width) >>> 31);
      float amount = mass[from] * scales[3 * i + zone] * jumps.weight(classes[i], fClass, width);
      origin[first + k] = from;
      flow[first + k] = amount;
      sum += amount;
    }
    firstEdge[node + 1] = first + actives;
    inflow[node] = sum;
  }

  /** Adds the jumps and NULLs that the last call of {@link #posteriors} expects. */
  void count(ExpectedCounts counts) {
    for (int j = 0; j < f.length; j++) {
      int fClass = jumps.fClass(f, j);
      float linked = 0;
      for (int node = links.starts[j] + 1; node <= links.starts[j + 1]; node++) {
        linked += posterior[node];
        if (posterior[node] > UNCOUNTED) {
          countEdges(node, fClass, counts);
        }
      }
      jumps.countWord(jumps.fClass(f, j - 1), linked, counts);
    }
    countEdges(end, 0, counts);
  }

  private void countEdges(int node, int fClass, ExpectedCounts counts) {
    float share = posterior[node] / inflow[node];
    float[] flow = edges.flow;
    int[] counted = edges.counted;
    int size = 0;
    for (int edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      counted[size] = edge;
      size += Candidates.exceeds(flow[edge] * share, UNCOUNTED);
    }
    for (int k = 0; k < size; k++) {
      int i = position[edges.origin[counted[k]]];
      int width = JumpWidths.width(i, position[node]);
      jumps.countJump(classes[i], fClass, width, flow[counted[k]] * share, counts);
    }
  }

  /** Room for the edges of one trellis at a time. A thread that reuses it keeps it in its cache. */
  static final class Edges {
    private int[] origin = new int[256];
    private float[] flow = new float[256];
    private final int[] counted = new int[MOST_ACTIVE];

    private void reserve(int size) {
      if (size > flow.length) {
        origin = Arrays.copyOf(origin, 2 * size);
        flow = Arrays.copyOf(flow, 2 * size);
      }
    }
  }
}
