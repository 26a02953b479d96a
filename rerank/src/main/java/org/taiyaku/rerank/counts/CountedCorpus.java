package org.taiyaku.rerank.counts;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.ModelFile;
import org.taiyaku.rerank.counts.CorpusCounts.Habits;
import org.taiyaku.rerank.counts.Token.Kind;

/** The counts of a training corpus, and which pairs went into them. Each went in only once. */
public final class CountedCorpus {
  /** A word is a function word if it is linked less often than this. */
  private static final float CONTENT_RATE = 0.5f;

  /** A common word is often linked by chance, so more is asked of it. */
  private static final float COMMON_RATE = 0.8f;

  /** A common word makes up more of the corpus than this. With no aligner, none is content. */
  private static final float COMMON_SHARE = 0.003f;

  /** Every word starts with this many linked occurrences, so that rare words are content. */
  private static final float BENEFIT = 5;

  private final CorpusCounts counts;
  private final CorpusCounts words;
  private final long[] fingerprints;
  private final Habits all;

  CountedCorpus(CorpusCounts counts, long[] fingerprints) {
    this.counts = counts;
    words = counts.withoutNeighbours();
    this.fingerprints = fingerprints;
    all = counts.source(CorpusCounts.ALL);
  }

  public boolean hasSeen(TokenPair pair) {
    return Arrays.binarySearch(fingerprints, pair.fingerprint()) >= 0;
  }

  /** The counts without a pair that was counted with these links. */
  public CorpusCounts without(TokenPair pair, AgreedLinks links) {
    return counts.without(List.of(pair), List.of(links));
  }

  /**
   * The counts to judge some pairs by. Any that was counted is left out: it must not vouch for
   * itself.
   */
  public CorpusCounts without(List<TokenPair> pairs, @Nullable LexicalScorer aligner) {
    return without(counts, pairs, aligner);
  }

  /** The same, for a reader that asks only about words and links. */
  public CorpusCounts wordsWithout(List<TokenPair> pairs, @Nullable LexicalScorer aligner) {
    return without(words, pairs, aligner);
  }

  private CorpusCounts without(
      CorpusCounts counts, List<TokenPair> pairs, @Nullable LexicalScorer aligner) {
    var seen = new LinkedHashMap<Long, TokenPair>();
    pairs.stream().filter(this::hasSeen).forEach(pair -> seen.put(pair.fingerprint(), pair));
    List<TokenPair> distinct = List.copyOf(seen.values());
    return seen.isEmpty()
        ? counts
        : counts.without(
            distinct, distinct.stream().map(pair -> AgreedLinks.of(aligner, pair)).toList());
  }

  /** Whether the counts hold any links. */
  public boolean isAligned() {
    return all.linked() > 0;
  }

  /** The source words that are no grammar. */
  public boolean[] contentWords(TokenPair pair) {
    return contentWords(pair.source, counts::source);
  }

  /** The same in the translation. */
  public boolean[] targetContentWords(TokenPair pair) {
    return contentWords(pair.target, counts::target);
  }

  /** Unless the script tells, as in Japanese, grammar is what usually has no counterpart. */
  private boolean[] contentWords(Token[] sentence, LongFunction<Habits> side) {
    boolean toldByScript = Arrays.stream(sentence).anyMatch(f -> f.kind().setsGrammarApart());
    var content = new boolean[sentence.length];
    for (int k = 0; k < content.length; k++) {
      Kind kind = sentence[k].kind();
      content[k] =
          !kind.isGrammar()
              && (toldByScript
                  || kind.isVerbatim()
                  || hasCounterparts(side.apply(sentence[k].word())));
    }
    return content;
  }

  /** Each word's odds of being dropped. Machines drop content words, and the rare ones most. */
  public double[] fragility(TokenPair pair) {
    boolean[] content = contentWords(pair);
    var odds = new double[content.length];
    for (int j = 0; j < odds.length; j++) {
      double occurrences = counts.source(pair.source[j].word()).occurrences() + BENEFIT;
      odds[j] = (content[j] ? 1 : 0.01) / Math.sqrt(occurrences);
    }
    return odds;
  }

  private boolean hasCounterparts(Habits word) {
    boolean common = word.occurrences() > 4 * BENEFIT + COMMON_SHARE * all.occurrences();
    float rate = (word.linked() + BENEFIT) / (word.occurrences() + BENEFIT);
    return isAligned() ? rate >= (common ? COMMON_RATE : CONTENT_RATE) : !common;
  }

  public void write(ModelFile.Output out) {
    counts.write(out);
    out.writeLongs(fingerprints);
  }

  public static CountedCorpus read(ModelFile.Input in) {
    CorpusCounts counts = CorpusCounts.read(in);
    long[] fingerprints = in.readLongs();
    for (int n = 1; n < fingerprints.length; n++) {
      in.require(fingerprints[n - 1] < fingerprints[n], "fingerprints out of order");
    }
    return new CountedCorpus(counts, fingerprints);
  }
}
