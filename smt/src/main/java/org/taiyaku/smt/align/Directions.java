package org.taiyaku.smt.align;

import java.util.ArrayList;
import org.taiyaku.smt.Aligner.Symmetrization;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.align.Structure.Guess;

/**
 * What the two directions make of one pair.
 *
 * @param forward the source produces the target, so posteriors are [target][1 + source]
 * @param reverse the target produces the source, so posteriors are [source][1 + target]
 */
public record Directions(Guess forward, Guess reverse) {
  /** Just over a half, so that rounding cannot pass a link that one direction rules out. */
  private static final float THRESHOLD = 0.501f;

  int sources() {
    return reverse.alignment().length;
  }

  int targets() {
    return forward.alignment().length;
  }

  /** The mean of the two directions' posteriors for a link between words counted from 0. */
  public float confidence(int source, int target) {
    float sum = forward.posteriors()[target][source + 1] + reverse.posteriors()[source][target + 1];
    return sum / 2;
  }

  /** Combines the two directions into one set of links. */
  public Alignment links(Symmetrization how) {
    LinkGrid grid =
        switch (how) {
          case POSTERIOR -> likelyLinks();
          case FORWARD -> forwardLinks();
          case REVERSE -> reverseLinks();
          case INTERSECT -> forwardLinks().intersection(reverseLinks());
          case UNION -> forwardLinks().union(reverseLinks());
          case GROW_DIAG -> forwardLinks().growDiag(reverseLinks());
          case GROW_DIAG_FINAL -> forwardLinks().growDiagFinal(reverseLinks());
          case GROW_DIAG_FINAL_AND -> forwardLinks().growDiagFinalAnd(reverseLinks());
        };
    var links = new ArrayList<Alignment.Link>();
    grid.forEach(
        (source, target) -> {
          double confidence = Math.max(0, Math.min(1, confidence(source, target)));
          links.add(new Alignment.Link(source, target, confidence));
        });
    return new Alignment(links);
  }

  /** The links that are more likely than not (DeNero and Klein's soft union, 2007). */
  private LinkGrid likelyLinks() {
    var grid = new LinkGrid(sources(), targets());
    for (int source = 0; source < sources(); source++) {
      for (int target = 0; target < targets(); target++) {
        if (confidence(source, target) > THRESHOLD) {
          grid.add(source, target);
        }
      }
    }
    return grid;
  }

  private LinkGrid forwardLinks() {
    var grid = new LinkGrid(sources(), targets());
    for (int target = 0; target < targets(); target++) {
      if (forward.alignment()[target] > 0) {
        grid.add(forward.alignment()[target] - 1, target);
      }
    }
    return grid;
  }

  private LinkGrid reverseLinks() {
    var grid = new LinkGrid(sources(), targets());
    for (int source = 0; source < sources(); source++) {
      if (reverse.alignment()[source] > 0) {
        grid.add(source, reverse.alignment()[source] - 1);
      }
    }
    return grid;
  }
}
