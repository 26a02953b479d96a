package org.taiyaku.core.tokens;

import java.util.ArrayList;
import java.util.List;
import org.taiyaku.core.text.Script;

/** What Japanese spelling says about where words end, before anything is learned. */
final class Japanese {
  static final String PARTICLES = "はがをにのでともへ";
  private static final String PREFIXES = "おご";

  private Japanese() {}

  /** Whether text with these counts of characters is Japanese, and not Chinese. */
  static boolean isLikely(long hiragana, long kanji) {
    return 20 * hiragana >= kanji;
  }

  /** Whether one kana can be the first word of a run. Any other is an ending. */
  static boolean canStartRun(String kana) {
    return (PREFIXES + PARTICLES).contains(kana);
  }

  /** Cuts where the script changes, except before an ending, and around the surest particles. */
  static List<String> chunks(String run, Okurigana okurigana) {
    var chunks = new ArrayList<String>();
    int start = 0;
    Script script = Script.of(run.codePointAt(0));
    boolean closed = run.charAt(0) == 'を';
    for (int at = run.offsetByCodePoints(0, 1); at < run.length(); ) {
      int c = run.codePointAt(at);
      Script next = Script.of(c);
      if (next == Script.NONE || Clusters.attaches(c) || c == 'ー') {
        at += Character.charCount(c);
        continue;
      }
      boolean afterKanji = script == Script.HAN && !closed;
      if (afterKanji && next == Script.HIRAGANA && okurigana.attaches(run, at)) {
        closed = true;
        at += run.startsWith("っ", at + 1) ? 1 : 0;
      } else if (closed || next != script || c == 'を') {
        chunks.add(run.substring(start, at));
        closed = c == 'を' || (script != Script.HIRAGANA && !closed && (c == 'は' || c == 'が'));
        start = at;
        script = next;
      }
      at += Character.charCount(c);
    }
    chunks.add(run.substring(start));
    return chunks;
  }
}
