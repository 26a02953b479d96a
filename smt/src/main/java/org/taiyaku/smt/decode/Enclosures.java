package org.taiyaku.smt.decode;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.smt.model.Keys;

/** Which pair of tags or brackets each source word is inside. */
final class Enclosures {
  private static final String OPENING = "([（";
  private static final String CLOSING = ")]）";
  // A translator may move a bracket, but a link or an emphasis belongs to its words.
  private static final int TAG_WALL = 4;

  // For each gap between words, the position of the innermost opener plus one, or 0 outside all.
  private final int[] gaps;
  private final int[] ids;

  Enclosures(List<String> words, int[] ids) {
    this.ids = ids;
    gaps = new int[ids.length + 1];
    var open = new ArrayList<Integer>();
    for (int j = 0; j < ids.length; j++) {
      if (ids[j] == Keys.OPEN || (words.get(j).length() == 1 && OPENING.contains(words.get(j)))) {
        open.add(j);
        continue;
      }
      for (int depth = open.size() - 1; depth >= 0; depth--) {
        int opener = open.get(depth);
        if (closer(words.get(opener)).equals(words.get(j))) {
          for (int gap = opener + 1; gap <= j; gap++) {
            gaps[gap] = gaps[gap] == 0 ? opener + 1 : gaps[gap];
          }
          open.subList(depth, open.size()).clear(); // Those further in never closed, like <br>.
          break;
        }
      }
    }
  }

  private static String closer(String opener) {
    if (opener.length() == 1) {
      return String.valueOf(CLOSING.charAt(OPENING.indexOf(opener)));
    }
    return opener.equals("%<") ? "%>" : opener.replaceFirst("(?s)<([^\\s>]*).*", "</$1>");
  }

  /** The {@link Feature#ESCAPES} of a jump from a centre, counted from 1, to a head, from 0. */
  int escape(int centre, int head) {
    if (gaps[centre] == gaps[head]) {
      return 0;
    }
    return isTag(gaps[centre]) || isTag(gaps[head]) ? TAG_WALL : 1;
  }

  private boolean isTag(int enclosure) {
    return enclosure > 0 && ids[enclosure - 1] == Keys.OPEN;
  }
}
