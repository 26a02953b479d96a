package org.taiyaku.smt.score;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.PairedMarks;

/** Which pair of tags or brackets each source word is inside. */
public final class Enclosures {
  // A translator may move a bracket, but a link or an emphasis belongs to its words.
  private static final int TAG_WALL = 4;

  // For each gap between words, the position of the innermost opener plus one, or 0 outside all.
  private final int[] gaps;
  private final int[] ids;
  // Where the piece starts in its sentence.
  private final int offset;

  private Enclosures(int[] gaps, int[] ids, int offset) {
    this.gaps = gaps;
    this.ids = ids;
    this.offset = offset;
  }

  /** Those of a whole sentence. */
  public static Enclosures of(List<String> words, int[] ids) {
    var gaps = new int[ids.length + 1];
    var open = new ArrayList<Integer>();
    var closers = new String[ids.length];
    for (int j = 0; j < ids.length; j++) {
      if (ids[j] == Keys.OPEN || PairedMarks.isOpeningBracket(words.get(j))) {
        open.add(j);
        closers[j] = PairedMarks.closerOf(words.get(j));
        continue;
      }
      for (int depth = open.size() - 1; depth >= 0; depth--) {
        int opener = open.get(depth);
        if (words.get(j).equals(closers[opener])) {
          for (int gap = opener + 1; gap <= j; gap++) {
            gaps[gap] = gaps[gap] == 0 ? opener + 1 : gaps[gap];
          }
          open.subList(depth, open.size()).clear(); // Those further in never closed, like <br>.
          break;
        }
      }
    }
    return new Enclosures(gaps, ids, 0);
  }

  /** Those of the piece that starts at a word. A pair may open or close in another piece. */
  public Enclosures from(int word) {
    return new Enclosures(gaps, ids, word);
  }

  /** The {@link Feature#ESCAPES} of a jump from a centre, counted from 1, to a head, from 0. */
  int escape(int centre, int head) {
    int left = gaps[offset + centre];
    int entered = gaps[offset + head];
    if (left == entered) {
      return 0;
    }
    return isTag(left) || isTag(entered) ? TAG_WALL : 1;
  }

  private boolean isTag(int enclosure) {
    return enclosure > 0 && ids[enclosure - 1] == Keys.OPEN;
  }
}
