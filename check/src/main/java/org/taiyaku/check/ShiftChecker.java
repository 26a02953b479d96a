package org.taiyaku.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.check.completeness.LengthNorm;
import org.taiyaku.check.completeness.ShiftedRows;
import org.taiyaku.core.Checker;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;

/** Reports the rows of one file that hold the translation of a row nearby. */
public final class ShiftChecker implements Checker {
  private static final double SCORE = 0.9;

  /** For each shifted row, how many rows further on its translation belongs. */
  private final Map<Segment, Integer> offsets = new HashMap<>();

  /**
   * Looks through a file.
   *
   * @param words those of each row, in the file's order
   */
  public ShiftChecker(List<Segment> rows, List<SentencePair> words) {
    int[] found =
        ShiftedRows.offsets(
            words, LengthNorm.learn(words.stream().filter(SentencePair::isUsable).toList()));
    for (int row = 0; row < found.length; row++) {
      int source = row + found[row];
      boolean sameSource =
          source >= 0
              && source < found.length
              && rows.get(source).source().equals(rows.get(row).source());
      if (!sameSource) {
        offsets.put(rows.get(row), found[row]);
      }
    }
  }

  /** Whether a row is shifted, and so should not be learned from. */
  public boolean isShifted(Segment row) {
    return offsets.containsKey(row);
  }

  @Override
  public List<Finding> check(Segment segment, SentencePair words) {
    Integer offset = offsets.get(segment);
    if (offset == null) {
      return List.of();
    }
    String reason =
        "the rows seem shifted: this translation fits the source "
            + Math.abs(offset)
            + (offset > 0 ? " further down" : " further up");
    return List.of(
        new Finding(
            Finding.Kind.OMISSION,
            SCORE,
            new Span(0, segment.source().length()),
            new Span(0, segment.target().length()),
            reason));
  }
}
