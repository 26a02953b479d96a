package org.taiyaku.smt.align.agreement;

import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.SideVocabulary;
import org.taiyaku.smt.align.Vocabularies;
import org.taiyaku.smt.align.Word;

/**
 * One table of link counts c(f, e) that serves both directions. Row 0 and column 0 count the words
 * left without a link. A word's few counts are backed by those of all words with its prefix:
 *
 * <pre>
 * t(e | f) = (c(f, e) + ι [f and e are spelled alike] + β · b(e | f)) / (c(f) + β)
 * b(e | f) = (c(f̄, ē) + ι/2 [f̄ and ē are spelled alike] + γ · P(ē)) / (c(f̄) + γ) · P(e | ē)
 * </pre>
 *
 * where f̄ is the prefix of f. t(f | e) is the mirror image.
 */
final class JointLexicon {
  private static final float BETA = 2;
  private static final float GAMMA = 3;
  private static final float IOTA = 1;

  /** The weight of P(e) in t(e | NULL), against 1 for the counts. */
  private static final double NULL_SMOOTHING = 0.01;

  private final LexicalTable words;
  private final LexicalTable prefixes;
  private final Totals source;
  private final Totals target;

  JointLexicon(LexicalTable words, Vocabularies vocabularies) {
    this.words = words;
    prefixes = byPrefix(words, vocabularies.source, vocabularies.target);
    source = new Totals(vocabularies.source);
    target = new Totals(vocabularies.target);
    for (int f = 0; f < words.rows(); f++) {
      for (int slot = words.start(f); slot < words.end(f); slot++) {
        source.add(f, words.column(slot), words.count(slot));
        target.add(words.column(slot), f, words.count(slot));
      }
    }
  }

  private static LexicalTable byPrefix(
      LexicalTable words, SideVocabulary source, SideVocabulary target) {
    // The words with each prefix, as linked lists.
    var first = new int[source.prefixCount()];
    var next = new int[source.size()];
    for (int f = 1; f < source.size(); f++) {
      next[f] = first[source.word(f).prefix()];
      first[source.word(f).prefix()] = f;
    }
    var builder = new LexicalTable.Builder(source.prefixCount(), target.prefixCount());
    for (int row = 1; row < first.length; row++) {
      for (int f = first[row]; f != 0; f = next[f]) {
        for (int slot = words.start(f); slot < words.end(f); slot++) {
          builder.accumulate(target.word(words.column(slot)).prefix(), words.count(slot));
        }
      }
      builder.endRow(row);
    }
    return builder.build();
  }

  /** The expected counts, with a row for each source word. */
  LexicalTable counts() {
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
  Matrices matrices(Word[] f, Word[] e) {
    int l = e.length;
    var t = new Matrices(f.length, l);
    var backgrounds = new float[l];
    for (int i = 0; i < l; i++) {
      t.targetNull[i] = target.ofNull(e[i], 0);
      backgrounds[i] = background(target.linked(e[i]), target.prefixLinked(e[i]));
    }
    var related = new int[l];
    for (int j = 0; j < f.length; j++) {
      t.sourceNull[j] = source.ofNull(f[j], 0);
      int count = fillBackground(t, j * l, f[j], e, backgrounds, related);
      for (int k = 0; k < count; k++) {
        set(t.forward, t.reverse, j * l + related[k], f[j], e[related[k]], 0);
      }
    }
    return t;
  }

  /** Fills a row as if f had nothing in common with any e, and lists the few for which it may. */
  private int fillBackground(
      Matrices t, int row, Word f, Word[] e, float[] backgrounds, int[] related) {
    float background = background(source.linked(f), source.prefixLinked(f));
    int count = 0;
    for (int i = 0; i < e.length; i++) {
      t.forward[row + i] = background * e[i].unigram();
      t.reverse[row + i] = backgrounds[i] * f.unigram();
      related[count] = i;
      count +=
          prefixes.mayHold(f.prefix(), e[i].prefix())
              | (f.prefixSpelling() == e[i].prefixSpelling() ? 1 : 0);
    }
    return count;
  }

  /** Scores the candidates of a pair again, each without its own count. */
  Candidates rescore(Word[] f, Word[] e, LinkCounts own) {
    float[] sourceNull = own.unlinked(own.source, f.length);
    float[] targetNull = own.unlinked(own.target, e.length);
    for (int j = 0; j < f.length; j++) {
      sourceNull[j] = source.ofNull(f[j], sourceNull[j]);
    }
    for (int i = 0; i < e.length; i++) {
      targetNull[i] = target.ofNull(e[i], targetNull[i]);
    }
    var links = new Candidates(own.source, own.target, sourceNull, targetNull);
    for (int c = 0; c < own.counts.length; c++) {
      float counted = own.counts[c] * (float) Candidates.exceeds(own.counts[c], LinkCounts.LEAST);
      set(links.forward.t, links.reverse.t, c, f[own.source[c]], e[own.target[c]], counted);
    }
    return links;
  }

  /** Computes one link's probability in both directions, with {@code own} taken off its counts. */
  private void set(float[] forward, float[] reverse, int index, Word f, Word e, float own) {
    float ofPrefixes = prefixCount(f, e);
    float prefixCount = less(ofPrefixes, own);
    // Where the prefixes have no count, neither have the words.
    float count = ofPrefixes == 0 ? 0 : less(count(f, e), own);
    forward[index] =
        probability(
            f,
            e,
            count,
            less(source.linked(f), own),
            prefixCount,
            less(source.prefixLinked(f), own));
    reverse[index] =
        probability(
            e,
            f,
            count,
            less(target.linked(e), own),
            prefixCount,
            less(target.prefixLinked(e), own));
  }

  /** The difference, which rounding must not take below zero. */
  private static float less(float count, float own) {
    return (count - own + Math.abs(count - own)) / 2;
  }

  /** c(f, e). */
  float count(Word f, Word e) {
    return words.count(f.id(), e.id());
  }

  /** c(f̄, ē). */
  float prefixCount(Word f, Word e) {
    return prefixes.count(f.prefix(), e.prefix());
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
    private final SideVocabulary side;
    private final float[] linked;
    private final float[] prefixLinked;
    private final float[] unlinked;
    private double allUnlinked;

    private Totals(SideVocabulary side) {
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
