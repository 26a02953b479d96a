package org.taiyaku.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.tokens.Segmenter;
import org.taiyaku.core.tokens.Spacing;
import org.taiyaku.core.tokens.WordScanner;

/**
 * Finds the words of raw text in one language, and writes words back as that language's corpus
 * does. Instances are immutable.
 */
public final class Tokenizer {
  /** For text that is tokenised already: words lie between spaces, and are joined by one. */
  public static final Tokenizer SPACES = new Tokenizer(null);

  private static final int SPACES_KIND = 0;
  private static final int LEARNED_KIND = 1;
  private static final int MAX_SPACING_CHARACTERS = 2_000_000;

  private final @Nullable Learned learned;

  private record Learned(Segmenter segmenter, Spacing spacing) {}

  private Tokenizer(@Nullable Learned learned) {
    this.learned = learned;
  }

  /** Learns where unspaced words end and how words are spaced. No texts give usable defaults. */
  public static Tokenizer learn(List<String> texts) {
    return learn(texts, Workers.CALLER);
  }

  /** The same, on the calling thread. The workers can cancel it. */
  public static Tokenizer learn(List<String> texts, Workers workers) {
    List<String> all = List.copyOf(texts);
    Segmenter segmenter = Segmenter.learn(all, workers::checkCancelled);
    long stride = 1 + all.stream().mapToLong(String::length).sum() / MAX_SPACING_CHARACTERS;
    var sample =
        IntStream.range(0, all.size()).filter(i -> i % stride == 0).mapToObj(all::get).toList();
    var sentences = workers.watched(sample).stream().map(text -> spaced(scan(text, segmenter)));
    return new Tokenizer(new Learned(segmenter, Spacing.learn(sentences.iterator())));
  }

  /** Reads what {@link #write} wrote. */
  public static Tokenizer read(ModelFile.Input in) {
    int kind = in.readInt();
    in.require(kind == SPACES_KIND || kind == LEARNED_KIND, "an unknown kind of tokeniser");
    if (kind == SPACES_KIND) {
      return SPACES;
    }
    Segmenter segmenter = Segmenter.of(in.readInt() != 0, () -> readCounts(in));
    return new Tokenizer(new Learned(segmenter, Spacing.of(() -> readCounts(in))));
  }

  /** Writes what was learned. */
  public void write(ModelFile.Output out) {
    out.writeInt(learned == null ? SPACES_KIND : LEARNED_KIND);
    if (learned != null) {
      out.writeInt(learned.segmenter.isJapanese() ? 1 : 0);
      learned.segmenter.tables().forEach(counts -> writeCounts(out, counts));
      learned.spacing.tables().forEach(counts -> writeCounts(out, counts));
    }
  }

  /**
   * Marks the words of a text. Every character but white space is in exactly one word. Only a tag
   * with attributes and code between {@code %<} and {@code %>} can hold a space.
   */
  public Sentence tokenize(String text) {
    return learned == null ? Sentence.ofTokens(text) : scan(text, learned.segmenter);
  }

  /**
   * Writes words as the corpus does. Words copied from {@code source}, the sentence that they
   * translate, keep its spacing unless the corpus clearly differs; so do the ends of the text.
   */
  public String join(List<String> words, Sentence source) {
    return learned == null ? String.join(" ", words) : learned.spacing.join(words, spaced(source));
  }

  private static Sentence scan(String text, Segmenter segmenter) {
    return new Sentence(text, WordScanner.scan(text, segmenter::wordEnds));
  }

  private static Spacing.SpacedWords spaced(Sentence sentence) {
    return new Spacing.SpacedWords(sentence.words(), sentence::gapBefore);
  }

  private static void writeCounts(ModelFile.Output out, Map<String, Integer> counts) {
    List<String> keys = counts.keySet().stream().sorted().toList();
    out.writeStrings(keys);
    out.writeInts(keys.stream().mapToInt(key -> counts.getOrDefault(key, 0)).toArray());
  }

  private static Map<String, Integer> readCounts(ModelFile.Input in) {
    List<String> keys = in.readStrings();
    int[] values = in.readInts();
    in.require(keys.size() == values.length, "a count for each string");
    var counts = new HashMap<String, Integer>();
    for (int i = 0; i < values.length; i++) {
      in.require(values[i] > 0, "counts are positive");
      counts.put(keys.get(i), values[i]);
    }
    return counts;
  }
}
