package org.taiyaku.core.tokens;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;

/**
 * Cuts unspaced text into words, without a dictionary. Changes of script cut it into chunks, and
 * two lexicons learned from the corpus cut those: one for Japanese kanji, one for everything else.
 */
public final class Segmenter {
  // Enough to learn from; more would cost time and memory for little.
  private static final int MAX_CHARACTERS = 3_000_000;

  private static final String FIRST_KANA = "おご" + Okurigana.PARTICLES;

  private final boolean japanese;
  private final Okurigana okurigana;
  private final Lexicon compounds;
  private final Lexicon phrases;

  private Segmenter(boolean japanese, Okurigana okurigana, Lexicon compounds, Lexicon phrases) {
    this.japanese = japanese;
    this.okurigana = okurigana;
    this.compounds = compounds;
    this.phrases = phrases;
  }

  /** Learns from raw texts. */
  public static Segmenter learn(List<String> texts, Workers workers) {
    List<String> runs = workers.watched(unspacedRuns(workers.watched(texts)));
    boolean japanese = 20 * count(runs, Script.HIRAGANA) >= count(runs, Script.HAN);
    Okurigana okurigana = Okurigana.learn(runs);
    var compounds = new ArrayList<String>();
    var phrases = new ArrayList<String>();
    for (String run : runs) {
      for (String chunk : chunks(run, okurigana)) {
        Script script = Script.of(chunk.codePointAt(0));
        if (script != Script.KATAKANA) {
          (japanese && script == Script.HAN ? compounds : phrases).add(chunk);
        }
      }
    }
    return new Segmenter(
        japanese,
        okurigana,
        Lexicon.ofCompounds(compounds, workers),
        Lexicon.ofPhrases(phrases, workers));
  }

  private static List<String> unspacedRuns(List<String> texts) {
    var runs = new ArrayList<String>();
    long stride = 1 + texts.stream().mapToLong(String::length).sum() / MAX_CHARACTERS;
    int seen = 0;
    for (String text : texts) {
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

  /** Reads what {@link #write} wrote. */
  public static Segmenter read(ModelFile.Input in) {
    return new Segmenter(
        in.readInt() != 0, Okurigana.read(in), Lexicon.read(in, true), Lexicon.read(in, false));
  }

  /** Writes the counts. */
  public void write(ModelFile.Output out) {
    out.writeInt(japanese ? 1 : 0);
    okurigana.write(out);
    compounds.write(out);
    phrases.write(out);
  }

  /** The offsets at which the words of a run end. */
  public int[] wordEnds(String run) {
    var ends = IntStream.builder();
    int end = 0;
    for (String chunk : chunks(run, okurigana)) {
      Script script = Script.of(chunk.codePointAt(0));
      Lexicon lexicon = japanese && script == Script.HAN ? compounds : phrases;
      for (String word : script == Script.KATAKANA ? List.of(chunk) : lexicon.cut(chunk)) {
        end += word.length();
        // A lone kana is a particle or an ending, so it cannot come first, unless it is a prefix.
        if (end > 1
            || script != Script.HIRAGANA
            || chunk.length() == 1
            || FIRST_KANA.contains(word)) {
          ends.add(end);
        }
      }
    }
    return ends.build().toArray();
  }

  /** Cuts where the script changes, except before an ending, and around the surest particles. */
  private static List<String> chunks(String run, Okurigana okurigana) {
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
