package org.taiyaku.core.tokens;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.taiyaku.core.text.Script;

/**
 * Cuts unspaced text into words, without a dictionary. Changes of script cut it into chunks, and
 * two unigram models learned from the corpus cut those: one for Japanese kanji, one for everything
 * else.
 */
public final class Segmenter {
  // Enough to learn from; more would cost time and memory for little.
  private static final int MAX_CHARACTERS = 3_000_000;

  private final boolean japanese;
  private final Okurigana okurigana;
  private final UnigramModel compounds;
  private final UnigramModel phrases;

  private Segmenter(
      boolean japanese, Okurigana okurigana, UnigramModel compounds, UnigramModel phrases) {
    this.japanese = japanese;
    this.okurigana = okurigana;
    this.compounds = compounds;
    this.phrases = phrases;
  }

  /** Learns from raw texts, and runs {@code checkCancelled} often. */
  public static Segmenter learn(List<String> texts, Runnable checkCancelled) {
    List<String> runs = unspacedRuns(texts, checkCancelled);
    boolean japanese = Japanese.isLikely(count(runs, Script.HIRAGANA), count(runs, Script.HAN));
    Okurigana okurigana = Okurigana.learn(runs, checkCancelled);
    var compounds = new ArrayList<String>();
    var phrases = new ArrayList<String>();
    for (String run : runs) {
      checkCancelled.run();
      for (String chunk : Japanese.chunks(run, okurigana)) {
        Script script = Script.of(chunk.codePointAt(0));
        if (script != Script.KATAKANA) {
          (japanese && script == Script.HAN ? compounds : phrases).add(chunk);
        }
      }
    }
    return new Segmenter(
        japanese,
        okurigana,
        UnigramModel.ofCompounds(compounds, checkCancelled),
        UnigramModel.ofPhrases(phrases, checkCancelled));
  }

  private static List<String> unspacedRuns(List<String> texts, Runnable checkCancelled) {
    var runs = new ArrayList<String>();
    long stride = 1 + texts.stream().mapToLong(String::length).sum() / MAX_CHARACTERS;
    int seen = 0;
    for (String text : texts) {
      checkCancelled.run();
      if (seen++ % stride == 0 && text.codePoints().anyMatch(c -> Script.of(c).isUnspaced())) {
        WordScanner.scan(
            text,
            run -> {
              runs.add(run);
              return new int[0];
            });
      }
    }
    return runs;
  }

  private static long count(List<String> runs, Script script) {
    return runs.stream().flatMapToInt(String::chars).filter(c -> Script.of(c) == script).count();
  }

  /** The segmenter that gave this {@link #isJapanese} and, one by one, these {@link #tables}. */
  public static Segmenter of(boolean japanese, Supplier<Map<String, Integer>> tables) {
    return new Segmenter(
        japanese,
        new Okurigana(tables.get()),
        new UnigramModel(tables.get(), true),
        new UnigramModel(tables.get(), false));
  }

  /** Whether runs of ideographs are cut as Japanese compounds. */
  public boolean isJapanese() {
    return japanese;
  }

  /** The counts that were learned. */
  public List<Map<String, Integer>> tables() {
    return List.of(okurigana.counts(), compounds.counts(), phrases.counts());
  }

  /** The offsets at which the words of a run end. */
  public int[] wordEnds(String run) {
    var ends = IntStream.builder();
    int end = 0;
    for (String chunk : Japanese.chunks(run, okurigana)) {
      Script script = Script.of(chunk.codePointAt(0));
      UnigramModel model = japanese && script == Script.HAN ? compounds : phrases;
      for (String word : script == Script.KATAKANA ? List.of(chunk) : model.cut(chunk)) {
        end += word.length();
        if (end > 1
            || script != Script.HIRAGANA
            || chunk.length() == 1
            || Japanese.canStartRun(word)) {
          ends.add(end);
        }
      }
    }
    return ends.build().toArray();
  }
}
