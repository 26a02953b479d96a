package org.taiyaku.rerank.counts;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.function.LongFunction;
import org.taiyaku.rerank.counts.CorpusCounts.Habits;
import org.taiyaku.rerank.counts.Token.Kind;

/** What to expect of a word. Its own counts are backed by its stem's, and those by its kind's. */
public final class WordProfile {
  /** How many occurrences a coarser estimate is worth. */
  private static final float PRIOR = 2;

  private static final int RARE = 10;

  public final Token token;
  public final Habits word;
  public final Habits stem;

  /** P(word). */
  public final float unigram;

  /** P(word | stem). */
  public final float share;

  /** P(it has a link). */
  public final float linkRate;

  /** P(the other side has the same spelling). */
  public final float copyRate;

  /** P(word | NULL). */
  public final float ofNull;

  private WordProfile(Token token, Habits word, Habits stem, Habits kind, Habits all) {
    this.token = token;
    this.word = word;
    this.stem = stem;
    unigram = (word.occurrences() + 1) / (all.occurrences() + 100);
    share = Math.min(1, (word.occurrences() + 1) / (stem.occurrences() + 1));
    linkRate = backed(word.linked(), stem.linked(), rate(kind.linked(), kind.occurrences(), 0.8f));
    float copied = token.kind().isVerbatim() ? 0.9f : 0;
    copyRate =
        backed(word.copied(), stem.copied(), rate(kind.copied(), kind.occurrences(), copied));
    float unlinked = 1.01f - rate(all.linked(), all.occurrences(), 0.8f);
    ofNull = unigram * (1.02f - linkRate) / unlinked;
  }

  /** Profiles a sentence's words by the habits of its side. */
  public static WordProfile[] of(Token[] sentence, LongFunction<Habits> side) {
    Habits all = side.apply(CorpusCounts.ALL);
    var kinds = new EnumMap<Kind, Habits>(Kind.class);
    var profiles = new WordProfile[sentence.length];
    for (int k = 0; k < profiles.length; k++) {
      Token token = sentence[k];
      Habits kind = kinds.computeIfAbsent(token.kind(), absent -> side.apply(absent.key()));
      profiles[k] =
          new WordProfile(token, side.apply(token.word()), side.apply(token.stem()), kind, all);
    }
    return profiles;
  }

  /** A mean, drawn toward a prior where there are few occurrences. */
  public static float mean(float sum, float occurrences, float prior) {
    return (sum + PRIOR * prior) / (occurrences + PRIOR);
  }

  public static float rate(float count, float occurrences, float prior) {
    return Math.min(1, mean(count, occurrences, prior));
  }

  private float backed(float ofWord, float ofStem, float prior) {
    return rate(ofWord, word.occurrences(), rate(ofStem, stem.occurrences(), prior));
  }

  /** A rare word may be a compound. These are the stems in it that its side knows better. */
  long[] parts(LongFunction<Habits> side) {
    return word.occurrences() >= RARE
        ? new long[0]
        : Arrays.stream(token.innerStems())
            .filter(part -> side.apply(part).weight() > word.occurrences())
            .toArray();
  }

  /** The chance that two of the stem's links have the same partner. */
  public float concentration() {
    float weight = stem.weight();
    return Math.min(1, Math.max(0, stem.squares() - stem.partners()) / (weight * weight + 1));
  }

  /** Witten and Bell's chance that the stem's next link has a new partner. */
  public float novelty() {
    return Math.min(1, (stem.partners() + 0.5f) / (stem.weight() + 1));
  }

  /** The chance that a complete translation has no word that was linked to this one before. */
  public float missRate() {
    return missRate(word, missRate(stem, 0.5f));
  }

  private static float missRate(Habits habits, float prior) {
    float unlinked = Math.max(0, habits.occurrences() - habits.linked());
    return rate(unlinked + habits.partners() / 2, habits.occurrences(), prior);
  }

  /**
   * t(other | this word), from the weight of the links between the words and between their stems:
   *
   * <pre>
   * t(e | f) = (c(f, e) + β b(e | f) + like(f, e)) / (c(f) + β)
   * b(e | f) = (c(stem f, stem e) P(e | stem e) + P(e)) / (c(stem f) + 1)
   * </pre>
   */
  float translation(WordProfile other, float links, float stemLinks, float likeness) {
    float backOff = (stemLinks * other.share + other.unigram) / (stem.weight() + 1);
    return Math.min(1, (links + PRIOR * backOff + likeness) / (word.weight() + PRIOR)) + 1e-10f;
  }
}
