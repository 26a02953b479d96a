package org.taiyaku.rerank.detect;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.ModelFile;
import org.taiyaku.rerank.detect.Counts.Habits;
import org.taiyaku.rerank.detect.Token.Kind;

/** The counts of a training corpus, and which pairs went into them. Each went in only once. */
final class Knowledge {
  /** A word is a function word if it is linked less often than this. */
  private static final float CONTENT_RATE = 0.5f;

  /** A common word is often linked by chance, so more is asked of it. */
  private static final float COMMON_RATE = 0.8f;

  /** A common word makes up more of the corpus than this. With no aligner, none is content. */
  private static final float COMMON_SHARE = 0.003f;

  /** Every word starts with this many linked occurrences, so that rare words are content. */
  private static final float BENEFIT = 5;

  /** About the most words whose neighbours are counted. */
  private static final int NEIGHBOUR_WORDS = 500_000;

  private final Counts counts;
  private final long[] fingerprints;
  private final Habits all;

  private Knowledge(Counts counts, long[] fingerprints) {
    this.counts = counts;
    this.fingerprints = fingerprints;
    all = counts.source(Counts.ALL);
  }

  /** Counts pairs that all differ. */
  static Knowledge of(List<Pair> pairs, List<Links> links) {
    long words = pairs.stream().mapToLong(pair -> pair.target.length).sum();
    var counts = new Counts((int) (1 + words / NEIGHBOUR_WORDS));
    for (int n = 0; n < pairs.size(); n++) {
      counts.add(pairs.get(n), links.get(n));
    }
    return new Knowledge(counts, pairs.stream().mapToLong(Pair::fingerprint).sorted().toArray());
  }

  boolean hasSeen(Pair pair) {
    return Arrays.binarySearch(fingerprints, pair.fingerprint()) >= 0;
  }

  /** The counts without a pair that was counted with these links. */
  Counts without(Pair pair, Links links) {
    return counts.without(pair, links);
  }

  /** A pair's features. If it was counted, it is left out: it must not vouch for itself. */
  Features features(Example example, @Nullable LexicalScorer aligner) {
    Pair pair = example.pair();
    return features(
        example, hasSeen(pair) ? without(pair, Links.of(aligner, pair)) : counts, aligner);
  }

  /** Whether the counts hold any links. */
  boolean isAligned() {
    return all.linked() > 0;
  }

  Features features(Example example, Counts known, @Nullable LexicalScorer aligner) {
    Pair pair = example.pair();
    BitSet mended = example.mended() ? example.cuts() : new BitSet();
    return LexicalFeatures.of(new Reading(pair, known, aligner), contentWords(pair), mended);
  }

  /**
   * In Japanese, the words with a kanji, katakana, digit or Latin letter. Elsewhere, all but
   * punctuation and the words that usually have no counterpart.
   */
  boolean[] contentWords(Pair pair) {
    boolean japanese = false;
    for (Token token : pair.source) {
      japanese |= token.kind() == Kind.HIRAGANA || token.kind() == Kind.KATAKANA;
    }
    var content = new boolean[pair.source.length];
    for (int j = 0; j < content.length; j++) {
      Kind kind = pair.source[j].kind();
      content[j] =
          kind != Kind.PUNCTUATION
              && kind != Kind.HIRAGANA
              && (japanese || kind.isVerbatim() || hasCounterparts(pair.source[j]));
    }
    return content;
  }

  /** Each word's odds of being dropped. Machines drop content words, and the rare ones most. */
  double[] fragility(Pair pair) {
    boolean[] content = contentWords(pair);
    var odds = new double[content.length];
    for (int j = 0; j < odds.length; j++) {
      double occurrences = counts.source(pair.source[j].word()).occurrences() + BENEFIT;
      odds[j] = (content[j] ? 1 : 0.01) / Math.sqrt(occurrences);
    }
    return odds;
  }

  private boolean hasCounterparts(Token token) {
    Habits word = counts.source(token.word());
    boolean common = word.occurrences() > 4 * BENEFIT + COMMON_SHARE * all.occurrences();
    float rate = (word.linked() + BENEFIT) / (word.occurrences() + BENEFIT);
    return isAligned() ? rate >= (common ? COMMON_RATE : CONTENT_RATE) : !common;
  }

  void write(ModelFile.Output out) {
    counts.write(out);
    out.writeLongs(fingerprints);
  }

  static Knowledge read(ModelFile.Input in) {
    Counts counts = Counts.read(in);
    long[] fingerprints = in.readLongs();
    for (int n = 1; n < fingerprints.length; n++) {
      in.require(fingerprints[n - 1] < fingerprints[n], "fingerprints out of order");
    }
    return new Knowledge(counts, fingerprints);
  }
}
