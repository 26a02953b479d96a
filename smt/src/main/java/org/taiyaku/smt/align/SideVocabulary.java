package org.taiyaku.smt.align;

import java.util.Arrays;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.text.Vocabulary;

/** The words of one language: how often each occurs, and which share a prefix. */
public final class SideVocabulary {
  /** NULL, in the vocabularies of words and of prefixes. */
  static final int RESERVED = 1;

  /** In training, it stands for all the words that were too rare to keep. No word is spelled so. */
  public static final String RARE = "";

  private final Vocabulary vocabulary;
  private final int[] frequencies;
  private final Vocabulary prefixes;
  private final int[] prefixFrequencies;
  private final Word[] words;
  private final double tokens;

  SideVocabulary(Vocabulary vocabulary, int[] frequencies) {
    this.vocabulary = vocabulary;
    this.frequencies = frequencies;
    tokens = Arrays.stream(frequencies).asLongStream().sum() + 1.0;
    var spellings = new Spelling[frequencies.length];
    var builder = new Vocabulary.Builder(RESERVED);
    prefixFrequencies = new int[frequencies.length];
    for (int id = RESERVED; id < spellings.length; id++) {
      spellings[id] = Spelling.of(vocabulary.word(id));
      prefixFrequencies[builder.add(spellings[id].prefix())] += frequencies[id];
    }
    prefixes = builder.build();
    words = new Word[frequencies.length];
    words[0] = new Word(0, 0, 0, 0, 0, 0);
    for (int id = RESERVED; id < words.length; id++) {
      words[id] = describe(id, spellings[id]);
    }
  }

  private Word describe(int id, Spelling spelling) {
    int prefix = prefixes.id(spelling.prefix());
    float frequency = id < 0 ? 1 : Math.max(1, frequencies[id]);
    float others = prefix < 0 ? 0 : prefixFrequencies[prefix] - (id < 0 ? 0 : frequencies[id]);
    return new Word(
        id,
        prefix,
        hash(spelling.whole()),
        hash(spelling.prefix()),
        (float) (frequency / tokens),
        frequency / (frequency + others));
  }

  /** Sixty-four bits, as short strings often share a {@link String#hashCode}. */
  private static long hash(String text) {
    long sum = 1;
    for (int k = 0; k < text.length(); k++) {
      sum = sum * 0x9E3779B97F4A7C15L + text.charAt(k);
    }
    return sum;
  }

  public int size() {
    return words.length;
  }

  public String spelling(int id) {
    return vocabulary.word(id);
  }

  public int prefixCount() {
    return prefixes.size();
  }

  public int[] frequencies() {
    return frequencies;
  }

  public Word word(int id) {
    return words[id];
  }

  /** The id of a folded word of the training corpus, or that of {@link #RARE}. */
  int idInTraining(String folded) {
    int id = vocabulary.id(folded);
    return id == Vocabulary.ABSENT ? vocabulary.id(RARE) : id;
  }

  /** Whether every word of the training corpus was kept. */
  public boolean isWhole() {
    return vocabulary.id(RARE) == Vocabulary.ABSENT;
  }

  /** Describes a folded word, known or not. */
  public Word word(String folded) {
    int id = vocabulary.id(folded);
    return id == Vocabulary.ABSENT ? describe(id, Spelling.of(folded)) : words[id];
  }

  void write(ModelFile.Output out) {
    out.writeStrings(vocabulary.words());
    out.writeInts(frequencies);
  }

  static SideVocabulary read(ModelFile.Input in) {
    var vocabulary = new Vocabulary(RESERVED, in.readStrings());
    int[] frequencies = in.readInts();
    in.require(frequencies.length == vocabulary.size(), "frequencies of the wrong length");
    in.require(Arrays.stream(frequencies).allMatch(n -> n >= 0), "a negative frequency");
    in.require(Arrays.stream(frequencies).asLongStream().sum() < 1L << 31, "too many words");
    return new SideVocabulary(vocabulary, frequencies);
  }
}
