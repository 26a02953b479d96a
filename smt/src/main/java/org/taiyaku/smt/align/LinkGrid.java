package org.taiyaku.smt.align;

import java.util.BitSet;

/**
 * A set of links, and the heuristics of Koehn et al. (2003) that grow one. Candidates are visited
 * by source word, then target word, as fast_align's {@code atools} visits them.
 */
public final class LinkGrid {
  private final int sources;
  private final int targets;
  private final BitSet links = new BitSet();
  private final boolean[] sourceLinked;
  private final boolean[] targetLinked;

  LinkGrid(int sources, int targets) {
    this.sources = sources;
    this.targets = targets;
    sourceLinked = new boolean[sources];
    targetLinked = new boolean[targets];
  }

  void add(int source, int target) {
    links.set(source * targets + target);
    sourceLinked[source] = true;
    targetLinked[target] = true;
  }

  boolean has(int source, int target) {
    return source >= 0
        && source < sources
        && target >= 0
        && target < targets
        && links.get(source * targets + target);
  }

  void forEach(Visitor visitor) {
    for (int cell = links.nextSetBit(0); cell >= 0; cell = links.nextSetBit(cell + 1)) {
      visitor.visit(cell / targets, cell % targets);
    }
  }

  /** Adds the candidates that pass the test, each tested after the earlier ones were added. */
  LinkGrid addWhere(LinkGrid candidates, Test test) {
    candidates.forEach(
        (source, target) -> {
          if (test.passes(source, target)) {
            add(source, target);
          }
        });
    return this;
  }

  public LinkGrid intersection(LinkGrid other) {
    return new LinkGrid(sources, targets).addWhere(this, other::has);
  }

  public LinkGrid union(LinkGrid other) {
    return intersection(this).addWhere(other, (source, target) -> true);
  }

  /** Grows the intersection by links of the union that touch it and link a new word. */
  public LinkGrid growDiag(LinkGrid other) {
    LinkGrid grown = intersection(other);
    LinkGrid union = union(other);
    for (int before = -1; before != grown.links.cardinality(); ) {
      before = grown.links.cardinality();
      grown.addWhere(union, (s, t) -> grown.eitherIsFree(s, t) && grown.touches(s, t));
    }
    return grown;
  }

  /** {@link #growDiag}, then the links of this grid and of the other that link a new word. */
  public LinkGrid growDiagFinal(LinkGrid other) {
    LinkGrid grown = growDiag(other);
    return grown.addWhere(this, grown::eitherIsFree).addWhere(other, grown::eitherIsFree);
  }

  /** {@link #growDiag}, then the links of this grid and of the other that link two new words. */
  public LinkGrid growDiagFinalAnd(LinkGrid other) {
    LinkGrid grown = growDiag(other);
    return grown.addWhere(this, grown::bothAreFree).addWhere(other, grown::bothAreFree);
  }

  boolean eitherIsFree(int source, int target) {
    return !sourceLinked[source] || !targetLinked[target];
  }

  boolean bothAreFree(int source, int target) {
    return !sourceLinked[source] && !targetLinked[target];
  }

  private boolean touches(int source, int target) {
    for (int s = source - 1; s <= source + 1; s++) {
      if (has(s, target - 1) || has(s, target) || has(s, target + 1)) {
        return true;
      }
    }
    return false;
  }

  interface Visitor {
    void visit(int source, int target);
  }

  interface Test {
    boolean passes(int source, int target);
  }
}
