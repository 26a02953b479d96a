package org.taiyaku.smt.align;

/**
 * One table of link counts c(e, f) that serves both directions. Row 0 and column 0 count the words
 * left without a link. A word's few counts are backed by those of all words with its prefix:
 *
 * <pre>
 * t(f | e) = (c(e, f) + ι [e and f are spelled alike] + β · b(f | e)) / (c(e) + β)
 * b(f | e) = (c(ē, f̄) + ι/2 [ē and f̄ are spelled alike] + γ · P(f̄)) / (c(ē) + γ) · P(f | f̄)
 * </pre>
 *
 * where ē is the prefix of e. t(e | f) is the mirror image.
 */
final class JointLexicon {
  private static final float BETA = 2;
  private static final float GAMMA = 3;
  private static final float IOTA = 1;

  /** The weight of P(f) in t(f | NULL), against 1 for the counts. */
  private static final double NULL_SMOOTHING = 0.01;

  private final Lexicon words;
  private final Lexicon prefixes;
  private final Totals source;
  private final Totals target;

  JointLexicon(Lexicon words, Vocabularies vocabularies) {
    this.words = words;
    prefixes = byPrefix(words, vocabularies.source, vocabularies.target);
    source = new Totals(vocabularies.source);
    target = new Totals(vocabularies.target);
    for (int e = 0; e < words.rows(); e++) {
      for (int slot = words.start(e); slot < words.end(e); slot++) {
        source.add(e, words.column(slot), words.count(slot));
        target.add(words.column(slot), e, words.count(slot));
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
    for (int row = 1; row < first.length; row++) {
      for (int e = first[row]; e != 0; e = next[e]) {
        for (int slot = words.start(e); slot < words.end(e); slot++) {
          builder.accumulate(target.word(words.column(slot)).prefix(), words.count(slot));
        }
      }
      builder.endRow(row);
    }
    return builder.build();
  }

  /** The expected counts, with a row for each source word. */
  Lexicon counts() {
    return words;
  }

  /** The equations in the class comment, for any counts. */
  static float probability(
      Word given, Word produced, float count, float total, float prefixCount, float prefixTotal) {
    float alike = given.spelling() == produced.spelling() ? IOTA : 0;
    float prefixAlike = given.prefixSpelling() == produced.prefixSpelling() ? IOTA / 2 : 0;
    float backOff = (prefixCount + prefixAlike) * produced.share() + GAMMA * produced.unigram();
    return ((count + alike) * (prefixTotal + GAMMA) + BETA * backOff)
        / ((total + BETA) * (prefixTotal + GAMMA));
  }

  /** What {@link #probability} multiplies the unigram by, for words with nothing in common. */
  private static float background(float total, float prefixTotal) {
    return BETA * GAMMA / ((total + BETA) * (prefixTotal + GAMMA));
  }

  /** A pair's lexical probabilities. */
  Matrices matrices(Word[] e, Word[] f) {
    int m = f.length;
    var t = new Matrices(e.length, m);
    var backgrounds = new float[m];
    for (int j = 0; j < m; j++) {
      t.targetNull[j] = target.ofNull(f[j], 0);
      backgrounds[j] = background(target.linked(f[j]), target.prefixLinked(f[j]));
    }
    var related = new int[m];
    for (int i = 0; i < e.length; i++) {
      t.sourceNull[i] = source.ofNull(e[i], 0);
      int count = fillBackground(t, i * m, e[i], f, backgrounds, related);
      for (int k = 0; k < count; k++) {
        set(t.forward, t.reverse, i * m + related[k], e[i], f[related[k]], 0);
      }
    }
    return t;
  }

  /** Fills a row as if e had nothing in common with any f, and lists the few for which it may. */
  private int fillBackground(
      Matrices t, int row, Word e, Word[] f, float[] backgrounds, int[] related) {
    float background = background(source.linked(e), source.prefixLinked(e));
    int count = 0;
    for (int j = 0; j < f.length; j++) {
      t.forward[row + j] = background * f[j].unigram();
      t.reverse[row + j] = backgrounds[j] * e.unigram();
      related[count] = j;
      count +=
          prefixes.mayHold(e.prefix(), f[j].prefix())
              | (e.prefixSpelling() == f[j].prefixSpelling() ? 1 : 0);
    }
    return count;
  }

  /** Scores the candidates of a pair again, each without its own count. */
  Candidates rescore(Word[] e, Word[] f, LinkCounts own) {
    float[] sourceNull = own.unlinked(own.source, e.length);
    float[] targetNull = own.unlinked(own.target, f.length);
    for (int i = 0; i < e.length; i++) {
      sourceNull[i] = source.ofNull(e[i], sourceNull[i]);
    }
    for (int j = 0; j < f.length; j++) {
      targetNull[j] = target.ofNull(f[j], targetNull[j]);
    }
    var links = new Candidates(own.source, own.target, sourceNull, targetNull);
    for (int c = 0; c < own.counts.length; c++) {
      float counted = own.counts[c] * (float) Candidates.exceeds(own.counts[c], LinkCounts.LEAST);
      set(links.forward.t, links.reverse.t, c, e[own.source[c]], f[own.target[c]], counted);
    }
    return links;
  }

  /** Computes one link's probability in both directions, with {@code own} taken off its counts. */
  private void set(float[] forward, float[] reverse, int index, Word e, Word f, float own) {
    float prefixCount = less(prefixCount(e, f), own);
    float count = less(count(e, f), own);
    forward[index] =
        probability(
            e,
            f,
            count,
            less(source.linked(e), own),
            prefixCount,
            less(source.prefixLinked(e), own));
    reverse[index] =
        probability(
            f,
            e,
            count,
            less(target.linked(f), own),
            prefixCount,
            less(target.prefixLinked(f), own));
  }

  /** The difference, which rounding must not take below zero. */
  private static float less(float count, float own) {
    return (count - own + Math.abs(count - own)) / 2;
  }

  /** c(e, f). */
  float count(Word e, Word f) {
    return words.count(e.id(), f.id());
  }

  /** c(ē, f̄). */
  float prefixCount(Word e, Word f) {
    return prefixes.count(e.prefix(), f.prefix());
  }

  /** The sums of the source words' counts. */
  Totals source() {
    return source;
  }

  /** The sums of the target words' counts. */
  Totals target() {
    return target;
  }

  /** The sums of one side's counts. All are 0 for an unknown word. */
  static final class Totals {
    private final Side side;
    private final float[] linked;
    private final float[] prefixLinked;
    private final float[] unlinked;
    private double allUnlinked;

    private Totals(Side side) {
      this.side = side;
      linked = new float[side.size()];
      unlinked = new float[side.size()];
      prefixLinked = new float[side.prefixCount()];
    }

    private void add(int word, int partner, float count) {
      if (partner == 0) {
        unlinked[word] += count;
        allUnlinked += count;
      } else {
        linked[word] += count;
        prefixLinked[side.word(word).prefix()] += count;
      }
    }

    /** The word's expected number of links. */
    float linked(Word word) {
      return word.id() < 0 ? 0 : linked[word.id()];
    }

    /** The same for all words with this word's prefix. */
    float prefixLinked(Word word) {
      return word.prefix() < 0 ? 0 : prefixLinked[word.prefix()];
    }

    /** How often the word was left without a link. */
    float unlinked(Word word) {
      return word.id() < 0 ? 0 : unlinked[word.id()];
    }

    /** t(word | NULL), as if the word had been left without a link {@code own} fewer times. */
    float ofNull(Word word, float own) {
      double prior = 1 + NULL_SMOOTHING * allUnlinked;
      return (float) ((less(unlinked(word), own) + prior * word.unigram()) / (allUnlinked + prior));
    }
  }
}
