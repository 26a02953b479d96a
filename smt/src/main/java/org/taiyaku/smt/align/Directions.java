package org.taiyaku.smt.align;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.core.WordLink;

/**
 * What the two directions make of one pair.
 *
 * @param forward the source produces the target, so posteriors are [target][1 + source]
 * @param reverse the target produces the source, so posteriors are [source][1 + target]
 */
public record Directions(OneWayLinks forward, OneWayLinks reverse) {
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

  /** Some links with their confidences, in order of source word and then of target word. */
  public List<WordLink> withConfidences(LinkGrid grid) {
    var links = new ArrayList<WordLink>();
    grid.forEach(
        (source, target) -> {
          double confidence = Math.max(0, Math.min(1, confidence(source, target)));
          links.add(new WordLink(source, target, confidence));
        });
    return links;
  }

  /** The links that are more likely than not (DeNero and Klein's soft union, 2007). */
  public LinkGrid likelyLinks() {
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

  /** At most one link for each target word. */
  public LinkGrid forwardLinks() {
    var grid = new LinkGrid(sources(), targets());
    for (int target = 0; target < targets(); target++) {
      if (forward.alignment()[target] > 0) {
        grid.add(forward.alignment()[target] - 1, target);
      }
    }
    return grid;
  }

  /** At most one link for each source word. */
  public LinkGrid reverseLinks() {
    var grid = new LinkGrid(sources(), targets());
    for (int source = 0; source < sources(); source++) {
      if (reverse.alignment()[source] > 0) {
        grid.add(source, reverse.alignment()[source] - 1);
      }
    }
    return grid;
  }
}
