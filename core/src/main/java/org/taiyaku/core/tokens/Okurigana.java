package org.taiyaku.core.tokens;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.text.Script;

/**
 * Decides whether the hiragana after a kanji ends its word (食べ) or starts the next (私は). Kanji that
 * the corpus shows before particles are nouns, and nouns take few endings.
 */
final class Okurigana {
  private static final String NEVER_INITIAL = "っんゃゅょるれろりべびぶむめげぐぎえ";
  private static final String INFLECTIONS = "いうきくけしじすずせちつみわらばぼ";
  private static final String IRREALIS = "かさたま";
  private static final String CONTINUATIVE = "きしちみ";
  private static final String SURU = "しすさせ";
  private static final String VERB_ENDINGS = "るっりれ";
  // Keys are the last one or two kanji, alone or followed by a kana or one of these marks.
  private static final char BEFORE_PARTICLE = 'P';
  private static final char BEFORE_VERB_ENDING = 'V';
  private static final double NOUN_SHARE = 0.2;
  private static final double ENDING_SHARE = 0.06;

  private final Map<String, Integer> counts;

  Okurigana(Map<String, Integer> counts) {
    this.counts = counts;
  }

  static Okurigana learn(List<String> runs, Runnable checkCancelled) {
    var counts = new HashMap<String, Integer>();
    for (String run : runs) {
      checkCancelled.run();
      for (int at = 1; at < run.length(); at++) {
        if (isKanji(run, at - 1) && Script.of(run.charAt(at)) == Script.HIRAGANA) {
          String stem = stem(run, at);
          char kana = run.charAt(at);
          boolean verb = hasVerbEnding(run, at);
          counts.merge(stem, 1, Integer::sum);
          counts.merge(stem + kana, 1, Integer::sum);
          if (verb) {
            counts.merge(stem + kana + BEFORE_VERB_ENDING, 1, Integer::sum);
          } else if (Japanese.PARTICLES.indexOf(kana) >= 0) {
            counts.merge(stem + BEFORE_PARTICLE, 1, Integer::sum);
          }
        }
      }
    }
    return new Okurigana(counts);
  }

  Map<String, Integer> counts() {
    return counts;
  }

  /** Whether the hiragana at {@code at} belongs to the kanji before it. */
  boolean attaches(String run, int at) {
    char kana = run.charAt(at);
    String stem = stem(run, at);
    String last = stem.substring(stem.length() - 1);
    if (at + 1 < run.length() && "ゃゅょ".indexOf(run.charAt(at + 1)) >= 0) {
      return false;
    } else if (NEVER_INITIAL.indexOf(kana) >= 0) {
      return true;
    } else if (count(last + kana) == 0 && hasVerbEnding(run, at) && run.charAt(at + 1) == 'る') {
      return true;
    } else if (stem.length() == 1) {
      return count(stem) == 0 ? INFLECTIONS.indexOf(kana) >= 0 : takes(stem, kana);
    }
    boolean noun = count(stem + BEFORE_PARTICLE) > 0;
    if (SURU.indexOf(kana) >= 0) {
      return !noun && count(last + kana) > count(stem + kana) && takes(last, kana);
    } else if (INFLECTIONS.indexOf(kana) >= 0) {
      return count(stem + kana) > 0 ? takes(stem, kana) : !noun && takes(last, kana);
    }
    return !noun && count(last + kana) > 0 && takes(last, kana);
  }

  private boolean takes(String stem, char kana) {
    int together = count(stem + kana);
    if (count(stem + kana + BEFORE_VERB_ENDING) > 0.3 * together) {
      return true;
    }
    boolean noun = count(stem + BEFORE_PARTICLE) > NOUN_SHARE * count(stem);
    if (INFLECTIONS.indexOf(kana) >= 0) {
      return !noun || together >= ENDING_SHARE * count(stem);
    }
    if (noun || Japanese.PARTICLES.indexOf(kana) >= 0 || kana == 'だ' || together == 0) {
      return false;
    }
    // 書か and 読ま are stems, as 書く and 読む show, but 見ます has none. Others join if they always do.
    int row = IRREALIS.indexOf(kana);
    return (row >= 0 && count(stem + CONTINUATIVE.charAt(row)) > 0)
        || (together > 1 && together > 0.6 * count(stem));
  }

  /** Whether the kana is the first of two that inflect a verb, as in 上がる and 分かった. */
  private static boolean hasVerbEnding(String run, int at) {
    return at + 1 < run.length()
        && "がかまこわ".indexOf(run.charAt(at)) >= 0
        && VERB_ENDINGS.indexOf(run.charAt(at + 1)) >= 0
        && !run.startsWith("これ", at);
  }

  private int count(String key) {
    return counts.getOrDefault(key, 0);
  }

  private static String stem(String run, int end) {
    return run.substring(isKanji(run, end - 2) ? end - 2 : end - 1, end);
  }

  private static boolean isKanji(String run, int at) {
    return at >= 0 && Script.of(run.charAt(at)) == Script.HAN;
  }
}
