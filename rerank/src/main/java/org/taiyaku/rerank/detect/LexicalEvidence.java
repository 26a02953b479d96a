package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.counts.AgreedLinks.UNIT;
import static org.taiyaku.rerank.detect.PairFeatures.log;
import static org.taiyaku.rerank.detect.PairFeatures.sum;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.rerank.counts.AgreedLinks;
import org.taiyaku.rerank.counts.CorpusCounts;
import org.taiyaku.rerank.counts.CorpusCounts.Context;
import org.taiyaku.rerank.counts.CountedCorpus;
import org.taiyaku.rerank.counts.HeldOutAlignment;
import org.taiyaku.rerank.counts.Seam;
import org.taiyaku.rerank.counts.Token;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.counts.WordProfile;

/** Compares what each source word got in the translation with what it usually gets. */
final class LexicalEvidence {
  /** A link whose words are e⁴ times likelier together than apart is taken as sure. */
  private static final float SURE = 4;

  final HeldOutAlignment aligned;
  final WordProfile[] source;

  // For each source word:

  /** How it behaves beside the word before it, and beside the one after. */
  final Context[] before;

  final Context[] after;

  /** How often it is linked between these neighbours. */
  final float[] expected;

  /** Its links, each discounted unless the lexicon supports it. */
  final float[] support;

  /** The part of what is expected that is not supported. */
  final float[] deficit;

  /** The letters of translation that it usually accounts for, less those that it does here. */
  final float[] shortfall;

  /** How far its chief translations are there, wherever they stand. */
  final float[] chief;

  /** How surprising their absence is, in nats. */
  final float[] alarm;

  private final int[] partners;

  /** The places where its translation would stand, going by the words before it and after it. */
  final int[] left;

  final int[] right;

  final boolean[] content;

  // For each target word:

  /** How much it lacks a source: a sign of rewording, not of omission. */
  final float[] surplus;

  private final int[] owners;

  // For the place before each target word, and after the last:

  /** The deficit of the words whose translations would stand here, going by either neighbour. */
  final float[] fromLeft;

  final float[] fromRight;

  final Seam[] endingSeams;
  final Seam[] wordSeams;

  /** The evidence for a cut. */
  final float[] seams;

  // For the whole:

  float expectedLetters;
  private final float[] segment;

  private LexicalEvidence(HeldOutAlignment aligned, boolean[] content, BitSet mended) {
    this.content = content;
    this.aligned = aligned;
    source = aligned.source;
    expected = new float[source.length];
    support = new float[source.length];
    deficit = new float[source.length];
    shortfall = new float[source.length];
    chief = new float[source.length];
    alarm = new float[source.length];
    partners = aligned.links.partnersOfSources(source.length);
    surplus = new float[aligned.target.length];
    endingSeams = Seam.ofEndings(aligned.pair.target, aligned.counts);
    wordSeams = Seam.ofWords(aligned.pair.target, aligned.counts, endingSeams);
    Seam.mend(endingSeams, mended);
    Seam.mend(wordSeams, mended);
    seams = new float[wordSeams.length];
    for (int i = 0; i < seams.length; i++) {
      seams[i] = wordSeams[i].evidence();
    }
    Token[] words = aligned.pair.source;
    before = new Context[words.length];
    after = new Context[words.length];
    for (int j = 0; j < words.length; j++) {
      before[j] = aligned.counts.context(TokenPair.at(words, j - 1), words[j], false);
      after[j] = aligned.counts.context(words[j], TokenPair.at(words, j + 1), true);
    }
    owners = aligned.links.partnersOfTargets(surplus.length);
    left = new int[words.length];
    right = new int[words.length];
    fromLeft = new float[seams.length];
    fromRight = new float[seams.length];
    weighLinks();
    weighLetters();
    placeDeficits();
    segment = SegmentFeature.row(this);
  }

  /** The features of a pair by some counts. The seams that it has mended look like any other. */
  static PairFeatures of(
      LabelledPair example,
      CountedCorpus corpus,
      CorpusCounts counts,
      @Nullable LexicalScorer aligner) {
    TokenPair pair = example.pair();
    BitSet mended = example.mended() ? example.cuts() : new BitSet();
    var evidence =
        new LexicalEvidence(
            new HeldOutAlignment(pair, counts, aligner), corpus.contentWords(pair), mended);
    var words = new float[pair.source.length][];
    Arrays.setAll(words, j -> WordFeature.row(evidence, j));
    var seams = new float[pair.target.length + 1][];
    Arrays.setAll(seams, i -> SeamFeature.row(evidence, i));
    return new PairFeatures(words, seams, evidence.segment, evidence.content);
  }

  /** The same by all the counts but the pair's own. */
  static PairFeatures of(
      LabelledPair example, CountedCorpus corpus, @Nullable LexicalScorer aligner) {
    return of(example, corpus, corpus.without(List.of(example.pair()), aligner), aligner);
  }

  private void weighLinks() {
    AgreedLinks links = aligned.links;
    var explained = new float[surplus.length];
    for (int k = 0; k < links.size(); k++) {
      int j = links.source(k);
      int i = links.target(k);
      float association = log(aligned.lexicon.forward()[i][j + 1] / aligned.target[i].unigram);
      float sure = association / Math.min(SURE, -0.6f * log(aligned.target[i].unigram) + 0.1f);
      float weight = Math.max(0, Math.min(1, sure)) * links.weight(k) / UNIT;
      support[j] += weight;
      explained[i] += weight;
    }
    for (int j = 0; j < source.length; j++) {
      support[j] = aligned.glued[j] ? 1 : Math.min(1, support[j]);
      expected[j] = inContext(j, Context::linked, source[j].linkRate);
      WordProfile f = source[j];
      float ofStem = chiefStemsPresent(j);
      chief[j] =
          (float)
              Math.sqrt(
                  Math.min(1, (aligned.wordSquares[j] + 4 * ofStem) / (f.word.squares() + 4)));
      float there = Math.max(Math.min(1, 3 * chief[j]), aligned.likeness[j] < 0.6f ? 0 : 1);
      alarm[j] = -log(f.missRate()) * (1 - there);
      deficit[j] = expected[j] * (1 - support[j]) * (1 - source[j].novelty() / 2);
    }
    for (int i = 0; i < surplus.length; i++) {
      surplus[i] = aligned.target[i].linkRate * Math.max(0, 1 - explained[i]);
    }
  }

  /** A word's mean beside its neighbours, which tells "kick the bucket" from "kick the ball". */
  private float inContext(int j, ToDoubleFunction<Context> sum, float anywhere) {
    float left =
        WordProfile.mean((float) sum.applyAsDouble(before[j]), before[j].occurrences(), anywhere);
    float right =
        WordProfile.mean((float) sum.applyAsDouble(after[j]), after[j].occurrences(), anywhere);
    // Each neighbour moves the mean, and the one that moves it further says more.
    return Math.abs(left - anywhere) > Math.abs(right - anywhere)
        ? (2 * left + right) / 3
        : (left + 2 * right) / 3;
  }

  private void weighLetters() {
    CorpusCounts counts = aligned.counts;
    float ratio =
        (counts.target(CorpusCounts.ALL).letters() + 1)
            / (counts.source(CorpusCounts.ALL).letters() + 1);
    int[] letters = aligned.links.lettersOfSources(aligned.pair);
    for (int j = 0; j < source.length; j++) {
      WordProfile f = source[j];
      float prior = (f.token.kind().isVerbatim() ? 1 : ratio) * (f.token.length() + 1);
      float usual =
          inContext(
              j, Context::letters, WordProfile.mean(f.word.letters(), f.word.occurrences(), prior));
      shortfall[j] = usual - letters[j];
      expectedLetters += usual;
    }
  }

  /** A feature of the whole pair. */
  float of(SegmentFeature feature) {
    return feature.in(segment);
  }

  float missingLetters() {
    return sum(shortfall);
  }

  /** The target words that a source of this length usually takes, less those that it has. */
  float missingWords() {
    CorpusCounts counts = aligned.counts;
    float wordRatio =
        (counts.target(CorpusCounts.ALL).occurrences() + 1)
            / (counts.source(CorpusCounts.ALL).occurrences() + 1);
    return wordRatio * source.length - surplus.length;
  }

  float uncopiedWords() {
    float uncopied = 0;
    for (int j = 0; j < source.length; j++) {
      uncopied += uncopied(j);
    }
    return uncopied;
  }

  /** Whether the source starts with a capital and the translation does not. */
  boolean lostCapital() {
    return Character.isUpperCase(initial(aligned.pair.source))
        && Character.isLowerCase(initial(aligned.pair.target));
  }

  private static int initial(Token[] sentence) {
    return sentence.length == 0 || sentence[0].text().isEmpty()
        ? 0
        : sentence[0].text().codePointAt(0);
  }

  static float letters(Token[] sentence) {
    float letters = 0;
    for (Token token : sentence) {
      letters += token.length() + 1;
    }
    return letters;
  }

  /** The chance that the word would be copied, if it was not. */
  float uncopied(int j) {
    Token token = source[j].token;
    int copies = token.countIn(aligned.pair.target);
    if (copies == 0) {
      return aligned.glued[j] ? 0 : source[j].copyRate;
    }
    return copies < token.countIn(aligned.pair.source)
        ? source[j].copyRate * (1 - support[j] / 2)
        : 0;
  }

  /** The highest t(e | f) that a source word gives to a word of the translation. */
  float bestForward(int j) {
    float best = 0;
    for (float[] row : aligned.lexicon.forward()) {
      best = Math.max(best, row[j + 1]);
    }
    return best;
  }

  /** The highest t(f | e) that a word of the translation gives to a source word. */
  float bestReverse(int j) {
    float best = 0;
    for (int i = 0; i < surplus.length; i++) {
      best = Math.max(best, aligned.lexicon.reverse()[j][i + 1]);
    }
    return best;
  }

  /** How many target words a source word is expected to have produced. */
  float produced(int j) {
    float produced = 0;
    for (float[] row : aligned.posteriors.forward()) {
      produced += row[j + 1];
    }
    return produced;
  }

  /**
   * The chance that a complete translation has none of a word's partners, beside these neighbours.
   */
  float missInContext(int j) {
    return 1 - Math.min(0.998f, inContext(j, Context::linked, 1 - source[j].missRate()));
  }

  /** The share of the links of a word's stem that go to stems in this translation. */
  float partnersPresent(int j) {
    return Math.min(1, aligned.present[j] / (source[j].stem.weight() + 0.5f));
  }

  /** The same in squares, which its chief translations dominate. */
  float chiefStemsPresent(int j) {
    return Math.min(1, aligned.stemSquares[j] / (source[j].stem.squares() + 0.5f));
  }

  /** The source word that target word i is linked to, or −1 for none and outside the sentence. */
  int owner(int i) {
    return i < 0 || i >= owners.length ? -1 : owners[i];
  }

  private void placeDeficits() {
    for (int j = 0; j < source.length; j++) {
      // Its translation would stand after that of the word before, or before that of the next.
      left[j] = place(j, -1) + 1;
      right[j] = place(j, 1);
      fromLeft[left[j]] += deficit[j] + alarm[j] / 3;
      fromRight[right[j]] += deficit[j] + alarm[j] / 3;
    }
  }

  /** The target position of the nearest linked word, from j on in one direction, or the edge. */
  private int place(int j, int direction) {
    for (int k = j; k >= 0 && k < source.length; k += direction) {
      if (partners[k] >= 0) {
        return k == j ? partners[k] + direction : partners[k];
      }
    }
    return direction < 0 ? -1 : surplus.length;
  }
}
