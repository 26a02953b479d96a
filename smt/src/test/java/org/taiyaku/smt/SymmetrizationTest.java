package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.taiyaku.smt.Aligner.Symmetrization;
import org.taiyaku.smt.Alignment.Link;
import org.taiyaku.smt.align.Directions;
import org.taiyaku.smt.align.OneWayLinks;

class SymmetrizationTest {
  private static final List<Symmetrization> HEURISTICS =
      List.of(
          Symmetrization.INTERSECT,
          Symmetrization.UNION,
          Symmetrization.GROW_DIAG,
          Symmetrization.GROW_DIAG_FINAL,
          Symmetrization.GROW_DIAG_FINAL_AND);

  private static void check(int[] forward, int[] reverse, String... expected) {
    var pair =
        new Directions(
            new OneWayLinks(forward, new float[forward.length][reverse.length + 1]),
            new OneWayLinks(reverse, new float[reverse.length][forward.length + 1]));
    assertEquals(
        List.of(expected), HEURISTICS.stream().map(how -> how.combine(pair).toPharaoh()).toList());
  }

  /** Random pairs on which all five differ, with what fast_align's atools printed for them. */
  @Test
  void theHeuristicsEqualAtools() {
    check(
        new int[] {1, 0, 3, 6, 2, 6, 6},
        new int[] {1, 1, 4, 4, 0, 4},
        "0-0 5-3",
        "0-0 1-0 1-4 2-2 2-3 3-3 5-3 5-5 5-6",
        "0-0 1-0 5-3",
        "0-0 1-0 1-4 2-2 3-3 5-3 5-5 5-6",
        "0-0 1-0 2-2 5-3");
    check(
        new int[] {5, 0, 6, 3, 3, 6, 6},
        new int[] {1, 3, 1, 4, 3, 6},
        "5-5",
        "0-0 1-2 2-0 2-3 2-4 3-3 4-0 4-2 5-2 5-5 5-6",
        "5-5 5-6",
        "0-0 1-2 2-3 2-4 3-3 4-0 5-2 5-5 5-6",
        "1-2 2-3 4-0 5-5 5-6");
    check(
        new int[] {1, 1, 3, 5, 5, 6, 0},
        new int[] {5, 1, 4, 2, 5, 6, 2},
        "4-4 5-5",
        "0-0 0-1 0-4 1-0 2-2 2-3 3-1 4-3 4-4 5-5 6-1",
        "4-3 4-4 5-5",
        "0-0 0-1 1-0 2-2 3-1 4-3 4-4 5-5 6-1",
        "0-0 2-2 3-1 4-3 4-4 5-5");
    check(
        new int[] {1, 0, 1, 2, 6, 3, 4, 6},
        new int[] {1, 2, 0, 4, 0, 0},
        "0-0",
        "0-0 0-2 1-1 1-3 2-5 3-3 3-6 5-4 5-7",
        "0-0 0-2 1-1 1-3",
        "0-0 0-2 1-1 1-3 2-5 3-6 5-4 5-7",
        "0-0 0-2 1-1 1-3 2-5 3-6 5-4");
    check(
        new int[] {0, 2, 3, 1, 3, 7, 6},
        new int[] {6, 6, 2, 3, 0, 7, 7},
        "5-6",
        "0-3 0-5 1-1 1-5 2-1 2-2 2-4 3-2 5-6 6-5 6-6",
        "5-6 6-5",
        "0-3 1-1 2-2 2-4 3-2 5-6 6-5",
        "0-3 1-1 2-2 5-6 6-5");
    check(
        new int[] {1, 7, 0, 2, 6, 0, 7, 7},
        new int[] {2, 1, 4, 0, 0, 5, 6},
        "5-4",
        "0-0 0-1 1-0 1-3 2-3 5-4 6-1 6-5 6-6 6-7",
        "5-4 6-5 6-6 6-7",
        "0-0 1-3 2-3 5-4 6-1 6-5 6-6 6-7",
        "0-0 1-3 5-4 6-5 6-6 6-7");
    check(
        new int[] {1, 8, 6, 6},
        new int[] {1, 1, 4, 2, 3, 1, 4, 4},
        "0-0",
        "0-0 1-0 2-3 3-1 4-2 5-0 5-2 5-3 6-3 7-1 7-3",
        "0-0 1-0",
        "0-0 1-0 2-3 3-1 4-2 5-2 5-3 6-3 7-1",
        "0-0 1-0 2-3 5-2 7-1");
    check(
        new int[] {1, 0, 2, 5, 6},
        new int[] {1, 1, 1, 3, 2, 3, 5},
        "0-0",
        "0-0 1-0 1-2 2-0 3-2 4-1 4-3 5-2 5-4 6-4",
        "0-0 1-0 2-0",
        "0-0 1-0 1-2 2-0 3-2 4-1 4-3 5-4 6-4",
        "0-0 1-0 2-0 3-2 4-3 5-4");
  }

  @Test
  void linksAreSourceFirstAndCarryTheMeanPosterior() {
    // One source word and two target words.
    var forward = OneWayLinks.mostLikely(new float[][] {{0, 1}, {0.25f, 0.75f}});
    var reverse = OneWayLinks.mostLikely(new float[][] {{0, 0, 1}});
    var pair = new Directions(forward, reverse);
    assertEquals("0-0 0-1", Symmetrization.FORWARD.combine(pair).toPharaoh());
    assertEquals("0-1", Symmetrization.REVERSE.combine(pair).toPharaoh());
    assertEquals(List.of(new Link(0, 1, 0.875)), Symmetrization.POSTERIOR.combine(pair).links());
  }
}
