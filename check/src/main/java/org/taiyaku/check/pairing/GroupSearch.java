package org.taiyaku.check.pairing;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;

/**
 * The likeliest way to cut two texts into groups, by dynamic programming (Gale and Church 1993). A
 * group scores its evidence less the cost of its shape; a sentence alone has no evidence.
 */
public final class GroupSearch {
  /** The most sentences on one side of a group. */
  static final int MAX_SIDE = 5;

  static final int MAX_SENTENCES = 6;

  // Costs in nats, chosen on Bleualign's development document and on damaged Hansards text.
  private static final double EXTRA_SENTENCE = 2.5;
  private static final double FIRST_ALONE = 3.5;
  // What is left out tends to be a whole passage.
  private static final double NEXT_ALONE = 1.0;

  /** A way to reach a cell, which knows the ways before it. */
  private record Path(double score, Group last, @Nullable Path before) {}

  /** The best path to a cell, and the best of those that end in a sentence alone. */
  private record Cell(Path best, Path sourceAlone, Path targetAlone) {}

  private static final Path START = new Path(0, new Group(0, 0, 0, 0), null);
  private static final Path NONE = new Path(Double.NEGATIVE_INFINITY, START.last, null);
  private static final Cell OUTSIDE = new Cell(NONE, NONE, NONE);

  private final Band band;
  private final GroupEvidence evidence;
  // Only the latest rows are kept, so the paths that lose are collected.
  private final Cell[][] rows = new Cell[MAX_SIDE + 1][];

  private GroupSearch(Band band, GroupEvidence evidence) {
    this.band = band;
    this.evidence = evidence;
  }

  /** Groups that hold every sentence once, in order. A sentence with no counterpart is alone. */
  public static List<Group> best(Band band, GroupEvidence evidence, Workers workers) {
    var search = new GroupSearch(band, evidence);
    for (int j = 0; j <= band.sources(); j++) {
      workers.checkCancelled();
      var row = new Cell[band.last(j) - band.first(j) + 1];
      search.rows[j % search.rows.length] = row;
      for (int i = band.first(j); i <= band.last(j); i++) {
        row[i - band.first(j)] = i + j == 0 ? new Cell(START, NONE, NONE) : search.reach(j, i);
      }
    }
    var groups = new ArrayDeque<Group>();
    Path path = search.cell(band.sources(), band.last(band.sources())).best;
    for (; path.before != null; path = path.before) {
      groups.push(path.last);
    }
    return List.copyOf(groups);
  }

  /** The cost of a group's shape, after the group before it. */
  static double cost(Group previous, Group group) {
    if (group.isPaired()) {
      return EXTRA_SENTENCE * (group.sources() + group.targets() - 2);
    }
    boolean goesOn = previous.sources() == group.sources() && previous.targets() == group.targets();
    return goesOn ? NEXT_ALONE : FIRST_ALONE;
  }

  private Cell reach(int j, int i) {
    Cell above = cell(j - 1, i);
    Cell left = cell(j, i - 1);
    var source = new Group(j - 1, j, i, i);
    var target = new Group(j, j, i - 1, i);
    Path sourceAlone = better(extend(above.best, source, 0), extend(above.sourceAlone, source, 0));
    Path targetAlone = better(extend(left.best, target, 0), extend(left.targetAlone, target, 0));
    Path best = better(sourceAlone, targetAlone);
    for (int sources = 1; sources <= MAX_SIDE; sources++) {
      for (int targets = 1; sources + targets <= MAX_SENTENCES; targets++) {
        Path before = cell(j - sources, i - targets).best;
        if (before.score > NONE.score) {
          var group = new Group(j - sources, j, i - targets, i);
          best = better(best, extend(before, group, evidence.logRatio(group)));
        }
      }
    }
    return new Cell(best, sourceAlone, targetAlone);
  }

  private Cell cell(int j, int i) {
    return band.contains(j, i) ? rows[j % rows.length][i - band.first(j)] : OUTSIDE;
  }

  private static Path extend(Path before, Group group, double logRatio) {
    return new Path(before.score + logRatio - cost(before.last, group), group, before);
  }

  private static Path better(Path one, Path other) {
    return other.score > one.score ? other : one;
  }
}
