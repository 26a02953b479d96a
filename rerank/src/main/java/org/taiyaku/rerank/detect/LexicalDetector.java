package org.taiyaku.rerank.detect;

import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.detect.MachineOmissions.Reference;

/**
 * Judges a pair by a corpus's counts. Because a pair's own counts can be left out, every training
 * pair can serve as a new one, and the judge is fitted on the training corpus itself.
 */
public final class LexicalDetector {
  /** The source words in the pairs that are damaged. More do not make the judge better. */
  private static final int WORDS = 50_000;

  /** A model is fitted once, and can afford more classifiers than a check that is waited for. */
  private static final int MODEL_MEMBERS = 5;

  private static final int HIDDEN = 16;
  private static final int THINNING = 5;
  private static final int EPOCHS = 3;

  private final Knowledge knowledge;
  private final Judge judge;

  private LexicalDetector(Knowledge knowledge, Judge judge) {
    this.knowledge = knowledge;
    this.judge = judge;
  }

  /** A detector, and its verdicts on the pairs that it learned from. */
  public record Audit(LexicalDetector detector, List<Verdict> verdicts) {}

  /** Learns from translated pairs. With no aligner, only length and spelling are left to go by. */
  public static LexicalDetector fit(
      @Nullable LexicalScorer aligner, List<Pair> pairs, long seed, Workers workers) {
    return fit(new Lessons(aligner, pairs, workers), MODEL_MEMBERS, seed, workers);
  }

  private static LexicalDetector fit(Lessons lessons, int members, long seed, Workers workers) {
    var random = new SplittableRandom(seed);
    var plan =
        new Judge.Plan(
            LexicalFeatures.OF_WORD,
            LexicalFeatures.OF_SEAM,
            LexicalFeatures.OF_SEGMENT,
            HIDDEN,
            EPOCHS,
            members,
            THINNING,
            false);
    return new LexicalDetector(
        lessons.knowledge, Judge.fit(lessons.cases(WORDS, random, workers), plan, random, workers));
  }

  /** Learns from the pairs that are translated, and judges them all. */
  public static Audit audit(LexicalScorer aligner, List<Pair> pairs, long seed, Workers workers) {
    var lessons = new Lessons(aligner, pairs, workers);
    LexicalDetector detector = fit(lessons, 1, seed, workers);
    return new Audit(
        detector,
        Stage.map(
            "Checking",
            pairs.size(),
            workers,
            n -> detector.judge.verdict(lessons.features(pairs.get(n)))));
  }

  /** The verdict on each pair. */
  public List<Verdict> judge(@Nullable LexicalScorer aligner, List<Pair> pairs, Workers workers) {
    return workers.map(pairs, pair -> judge(aligner, pair));
  }

  private Verdict judge(@Nullable LexicalScorer aligner, Pair pair) {
    return judge.verdict(knowledge.features(Example.complete(pair), fitted(aligner)));
  }

  /** What the counts say of an example, as evidence for another judge. */
  Opinion opinion(@Nullable LexicalScorer aligner, Example example) {
    Features features = knowledge.features(example, fitted(aligner));
    float[] words = judge.wordLogOdds(features);
    return new Opinion(features, words, judge.segmentLogOdds(features, words));
  }

  /** A pair's features, and the log-odds that they give its words and the whole. */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  record Opinion(Features features, float[] words, float segment) {}

  private @Nullable LexicalScorer fitted(@Nullable LexicalScorer aligner) {
    if (aligner == null && knowledge.isAligned()) {
      throw new IllegalArgumentException("the detector needs the aligner that it was fitted with");
    }
    return knowledge.isAligned() ? aligner : null;
  }

  Reference reference(@Nullable LexicalScorer aligner, Pair pair) {
    return new Reference(
        pair, Links.of(aligner, pair), contentWords(pair), knowledge.fragility(pair));
  }

  /** Whether this pair was learned from. */
  public boolean hasSeen(Pair pair) {
    return knowledge.hasSeen(pair);
  }

  /** Which source words may be flagged. */
  public boolean[] contentWords(Pair pair) {
    return knowledge.contentWords(pair);
  }

  /** Writes the counts and the judge. */
  public void write(ModelFile.Output out) {
    knowledge.write(out);
    judge.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static LexicalDetector read(ModelFile.Input in) {
    return new LexicalDetector(
        Knowledge.read(in),
        Judge.read(
            in, LexicalFeatures.OF_WORD, LexicalFeatures.OF_SEAM, LexicalFeatures.OF_SEGMENT));
  }
}
