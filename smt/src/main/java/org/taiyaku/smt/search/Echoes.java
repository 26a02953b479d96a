package org.taiyaku.smt.search;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.TargetWord;

/**
 * Inserted words that repeat their neighbour across a tag, as in {@code le <b> le fichier}. The
 * language model takes a tag for a word, and so does not see that they are side by side.
 */
public final class Echoes {
  private Echoes() {}

  public static ScoredDraft removed(ScoredDraft draft) {
    var echo = new boolean[draft.size];
    for (int i = 0, previous = -1; i < draft.size; i++) {
      int id = draft.words[i].id;
      if (id == Keys.OPEN || id == Keys.CLOSE) {
        continue;
      }
      if (previous >= 0 && previous < i - 1 && draft.words[previous].id == id) {
        echo[previous] |= draft.cepts[previous] == 0;
        echo[i] = !echo[previous] && draft.cepts[i] == 0;
      }
      previous = i;
    }
    int[] kept = IntStream.range(0, draft.size).filter(i -> !echo[i]).toArray();
    return kept.length == draft.size
        ? draft
        : new ScoredDraft(
            draft.scorer,
            Arrays.stream(kept).mapToObj(i -> draft.words[i]).toArray(TargetWord[]::new),
            Arrays.stream(kept).mapToLong(i -> draft.cepts[i]).toArray(),
            draft.nulls);
  }
}
