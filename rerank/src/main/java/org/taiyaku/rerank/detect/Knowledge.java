package org.taiyaku.rerank.detect;

import java.util.Arrays;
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

  /** With no links to go by, it is one if it makes up more of the corpus than this. */
  private static final float FUNCTION_SHARE = 0.01f;

  /** Every word starts with this many linked occurrences, so that rare words are content. */
  private static final float BENEFIT = 5;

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
    var counts = new Counts();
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

  /** The counts by which to judge a pair: it must not vouch for itself. */
  Counts apartFrom(Pair pair, @Nullable LexicalScorer aligner) {
    return hasSeen(pair) ? without(pair, Links.of(aligner, pair)) : counts;
  }

  /** Whether the counts hold any links. */
  boolean isAligned() {
    return all.linked() > 0;
  }

  Features features(Pair pair, Counts known, @Nullable LexicalScorer aligner) {
    return LexicalFeatures.of(new Reading(pair, known, aligner), contentWords(pair));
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

  private boolean hasCounterparts(Token token) {
    Habits word = counts.source(token.word());
    return isAligned()
        ? word.linked() + BENEFIT >= CONTENT_RATE * (word.occurrences() + BENEFIT)
        : word.occurrences() <= BENEFIT + FUNCTION_SHARE * all.occurrences();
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
