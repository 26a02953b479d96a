package org.taiyaku.rerank.detect;

import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.rerank.counts.AgreedLinks;
import org.taiyaku.rerank.counts.CorpusCounts;
import org.taiyaku.rerank.counts.CountedCorpus;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.MachineOmissions.Reference;
import org.taiyaku.rerank.detect.OmissionClassifier.Case;
import org.taiyaku.rerank.detect.TrainingCorpus.Contrast;
import org.taiyaku.rerank.learn.ClassifierTrainer;

/**
 * Judges a pair by a corpus's counts. Because a pair's own counts can be left out, every training
 * pair can serve as a new one, and the classifier is fitted on the training corpus itself.
 */
public final class LexicalDetector {
  /** The source words in the pairs that are damaged. More do not make the classifier better. */
  private static final int WORDS = 50_000;

  /** The mean of several classifiers moves less than one when the corpus is edited. */
  private static final int MEMBERS = 5;

  private static final int HIDDEN = 16;
  private static final int THINNING = 5;
  private static final int EPOCHS = 3;

  private final CountedCorpus counted;
  private final OmissionClassifier classifier;

  private LexicalDetector(CountedCorpus counted, OmissionClassifier classifier) {
    this.counted = counted;
    this.classifier = classifier;
  }

  /**
   * Learns from translated pairs. With no aligner, only length and spelling are left to go by.
   *
   * @param forItself whether it will judge these very pairs, and so may expect as few omissions as
   *     they have
   */
  public static LexicalDetector fit(
      @Nullable LexicalScorer aligner,
      List<TokenPair> pairs,
      boolean forItself,
      long seed,
      Workers workers) {
    return fit(new TrainingCorpus(aligner, pairs, workers), forItself, seed, workers);
  }

  /** The same for a corpus in shards. */
  public static LexicalDetector fit(
      SharedValue<LexicalScorer> aligner,
      Shards<List<TokenPair>> pairs,
      boolean forItself,
      long seed,
      Workers workers) {
    return fit(new TrainingCorpus(aligner, pairs), forItself, seed, workers);
  }

  private static LexicalDetector fit(
      TrainingCorpus corpus, boolean forItself, long seed, Workers workers) {
    List<Contrast> all = corpus.contrasts(WORDS, new SplittableRandom(seed), workers);
    var sound = SoundExamples.of(all, cases -> fit(cases, 1, 0, seed, workers));
    OmissionClassifier classifier =
        fit(Contrast.cases(sound.contrasts()), MEMBERS, sound.excess(), seed, workers);
    if (forItself) {
      classifier.expectNoMoreThan(
          workers.watched(all).stream().map(each -> each.original().features()).toList(),
          sound.proven());
    }
    return new LexicalDetector(corpus.counted, classifier);
  }

  static OmissionClassifier fit(
      List<Case> cases, int members, double excess, long seed, Workers workers) {
    var plan =
        new OmissionClassifier.Plan(
            WordFeature.COUNT,
            SeamFeature.COUNT,
            SegmentFeature.COUNT,
            HIDDEN,
            EPOCHS,
            members,
            THINNING,
            ClassifierTrainer.UNLABELLED + excess,
            false);
    return OmissionClassifier.fit(cases, plan, new SplittableRandom(seed), workers);
  }

  /** The verdict on each pair. */
  public List<PairScores> judge(
      @Nullable LexicalScorer aligner, List<TokenPair> pairs, Workers workers) {
    return workers.map(pairs, pair -> judge(aligner, pair));
  }

  private PairScores judge(@Nullable LexicalScorer aligner, TokenPair pair) {
    return classifier.verdict(
        LexicalEvidence.of(LabelledPair.complete(pair), counted, fitted(aligner)));
  }

  /** What the counts say of an example, as evidence for another classifier. */
  Opinion opinion(@Nullable LexicalScorer aligner, LabelledPair example) {
    PairFeatures features = LexicalEvidence.of(example, counted, fitted(aligner));
    float[] words = classifier.wordLogOdds(features);
    return new Opinion(features, words, classifier.segmentLogOdds(features, words));
  }

  /** A pair's features, and the log-odds that they give its words and the whole. */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  record Opinion(PairFeatures features, float[] words, float segment) {}

  private @Nullable LexicalScorer fitted(@Nullable LexicalScorer aligner) {
    if (aligner == null && counted.isAligned()) {
      throw new IllegalArgumentException("the detector needs the aligner that it was fitted with");
    }
    return counted.isAligned() ? aligner : null;
  }

  Reference reference(@Nullable LexicalScorer aligner, TokenPair pair) {
    return new Reference(
        pair, AgreedLinks.of(aligner, pair), contentWords(pair), counted.fragility(pair));
  }

  /** The counts of words and links to judge the parts of a pair by: all but their own. */
  public CorpusCounts countsFor(@Nullable LexicalScorer aligner, List<TokenPair> parts) {
    return counted.wordsWithout(parts, fitted(aligner));
  }

  /** Whether this pair was learned from. */
  public boolean hasSeen(TokenPair pair) {
    return counted.hasSeen(pair);
  }

  /** Which source words may be flagged. */
  public boolean[] contentWords(TokenPair pair) {
    return counted.contentWords(pair);
  }

  /** Which target words may be flagged. */
  public boolean[] targetContentWords(TokenPair pair) {
    return counted.targetContentWords(pair);
  }

  /** Writes the counts and the classifier. */
  public void write(ModelFile.Output out) {
    counted.write(out);
    classifier.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static LexicalDetector read(ModelFile.Input in) {
    return new LexicalDetector(
        CountedCorpus.read(in),
        OmissionClassifier.read(in, WordFeature.COUNT, SeamFeature.COUNT, SegmentFeature.COUNT));
  }
}
