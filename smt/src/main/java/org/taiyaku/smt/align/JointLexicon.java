package org.taiyaku.smt.align;

/**
 * One table of link counts c(e, f) that serves both directions. Row 0 and column 0 count the words
 * left without a link. A word's few counts are backed by those of all words with its prefix:
 *
 * <pre>
 * t(f | e) = (c(e, f) + β · b(f | e) + ι [e and f are spelled alike]) / (c(e) + β)
 * b(f | e) = (c(ē, f̄) + γ · P(f̄) + ι [ē and f̄ are spelled alike]) / (c(ē) + γ) · P(f | f̄)
 * </pre>
 *
 * where ē is the prefix of e. t(e | f) is the mirror image.
 */
public final class JointLexicon {
  private static final float BETA = 3f;
  private static final float GAMMA = 1f;
  private static final float IOTA = 1f;
  private static final float IOTA2 = 0.5f;
  private static final float NB = 0.01f;
  private static final float FLOOR = 1e-12f;

  private final Lexicon words;
  private final Lexicon prefixes;
  final Totals source;
  final Totals target;

  JointLexicon(Lexicon words, Vocabularies vocabularies) {
    this.words = words;
    prefixes = byPrefix(words, vocabularies.source, vocabularies.target);
    source = new Totals(vocabularies.source);
    target = new Totals(vocabularies.target);
    for (int e = 0; e < words.rows(); e++) {
      for (int slot = words.start(e); slot < words.end(e); slot++) {
        int f = words.column(slot);
        source.add(vocabularies.source.word(e), f, words.count(slot));
        target.add(vocabularies.target.word(f), e, words.count(slot));
      }
    }
  }

  private static Lexicon byPrefix(Lexicon words, Side source, Side target) {
    // The words with each prefix, as linked lists.
    var first = new int[source.prefixCount()];
    var next = new int[source.size()];
    for (int e = 1; e < source.size(); e++) {
      next[e] = first[source.word(e).prefix()];
      first[source.word(e).prefix()] = e;
    }
    var builder = new Lexicon.Builder(source.prefixCount(), target.prefixCount());
    var sums = new double[target.prefixCount()];
    var found = new java.util.BitSet(sums.length);
    for (int row = 1; row < first.length; row++) {
      for (int e = first[row]; e != 0; e = next[e]) {
        for (int slot = words.start(e); slot < words.end(e); slot++) {
          int column = target.word(words.column(slot)).prefix();
          sums[column] += words.count(slot);
          found.set(column);
        }
      }
      for (int column = found.nextSetBit(1); column >= 0; column = found.nextSetBit(column + 1)) {
        builder.add(row, column, sums[column]);
        sums[column] = 0;
      }
      found.clear();
    }
    return builder.build();
  }

  /** The expected counts, with a row for each source word. */
  public Lexicon counts() {
    return words;
  }

  float count(Word e, Word f) {
    return words.count(e.id(), f.id());
  }

  float prefixCount(Word e, Word f) {
    return prefixes.count(e.prefix(), f.prefix());
  }

  /** The equation in the class comment. */
  static float probability(
      Word given, Word produced, float count, float total, float prefixCount, float prefixTotal) {
    float alike = given.spelling() == produced.spelling() ? IOTA : 0;
    float prefixAlike = given.prefixSpelling() == produced.prefixSpelling() ? IOTA2 : 0;
    float backOff =
        ((prefixCount + prefixAlike) * produced.share() + GAMMA * produced.unigram())
            / (prefixTotal + GAMMA);
    return (count + BETA * backOff + alike) / (total + BETA) + FLOOR;
  }

  /** A pair's t matrices. */
  public Matrices matrices(Word[] e, Word[] f) {
    var t = new Matrices(e.length, f.length);
    for (int j = 0; j < f.length; j++) {
      t.forward[j][0] = target.ofNull(f[j], 0);
    }
    for (int i = 0; i < e.length; i++) {
      t.reverse[i][0] = source.ofNull(e[i], 0);
      float total = source.ofWord(e[i]);
      float prefixTotal = source.ofPrefix(e[i]);
      for (int j = 0; j < f.length; j++) {
        float prefixCount = prefixCount(e[i], f[j]);
        float count = prefixCount == 0 ? 0 : count(e[i], f[j]);
        t.forward[j][i + 1] = probability(e[i], f[j], count, total, prefixCount, prefixTotal);
        t.reverse[i][j + 1] =
            probability(f[j], e[i], count, target.ofWord(f[j]), prefixCount, target.ofPrefix(f[j]));
      }
    }
    return t;
  }

  /** The sums of one side's counts. */
  static final class Totals {
    private final float[] linked;
    private final float[] prefixLinked;
    private final float[] unlinked;
    private double allUnlinked;

    private Totals(Side side) {
      linked = new float[side.size()];
      unlinked = new float[side.size()];
      prefixLinked = new float[side.prefixCount()];
    }

    private void add(Word word, int partner, float count) {
      if (partner == 0) {
        unlinked[word.id()] += count;
        allUnlinked += count;
      } else {
        linked[word.id()] += count;
        prefixLinked[word.prefix()] += count;
      }
    }

    float ofWord(Word word) {
      return word.id() < 0 ? 0 : linked[word.id()];
    }

    float ofPrefix(Word word) {
      return word.prefix() < 0 ? 0 : prefixLinked[word.prefix()];
    }

    /** t(word | NULL), as if the word had been unlinked {@code own} fewer times. */
    float ofNull(Word word, float own) {
      float count = word.id() < 0 ? 0 : Math.max(0, unlinked[word.id()] - own);
      return (float)
          ((count + (1 + NB * allUnlinked) * word.unigram()) / (1 + (1 + NB) * allUnlinked));
    }
  }
}
