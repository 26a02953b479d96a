package org.taiyaku.rerank.detect;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.detect.Judge.Case;

/**
 * Judges a pair by a corpus's counts. Because a pair's own counts can be left out, every training
 * pair can serve as a new one, and the judge is fitted on the training corpus itself.
 */
public final class LexicalDetector {
  /**
   * The source words in the pairs that are damaged for a model, and for a check that is awaited.
   */
  private static final int MODEL_WORDS = 300_000;

  private static final int AUDIT_WORDS = 60_000;

  /** A small corpus is damaged at most this many times over. */
  private static final int MAX_ROUNDS = 10;

  private static final Judge.Plan PLAN =
      new Judge.Plan(LexicalFeatures.OF_WORD, LexicalFeatures.OF_SEGMENT, 16, 5);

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
    return fit(aligner, pairs, MODEL_WORDS, seed, workers);
  }

  /** Learns from the pairs that are translated, and judges them all. */
  public static Audit audit(LexicalScorer aligner, List<Pair> pairs, long seed, Workers workers) {
    LexicalDetector detector = fit(aligner, pairs, AUDIT_WORDS, seed, workers);
    return new Audit(
        detector,
        Stage.map("Checking", pairs.size(), workers, n -> detector.judge(aligner, pairs.get(n))));
  }

  private static LexicalDetector fit(
      @Nullable LexicalScorer aligner, List<Pair> all, int words, long seed, Workers workers) {
    var met = new HashSet<Long>();
    List<Pair> pairs =
        all.stream().filter(p -> p.isTranslated() && met.add(p.fingerprint())).toList();
    List<Links> links =
        Stage.map("Counting links", pairs.size(), workers, n -> Links.of(aligner, pairs.get(n)));
    var knowledge = Knowledge.of(pairs, links);

    var random = new SplittableRandom(seed);
    var order = new Shuffle(pairs.size(), random);
    var chosen = new ArrayList<Integer>();
    for (int left = words; left > 0 && chosen.size() < (long) MAX_ROUNDS * pairs.size(); ) {
      int n = order.next();
      chosen.add(n);
      left -= pairs.get(n).source.length;
    }
    List<SplittableRandom> randoms = chosen.stream().map(n -> random.split()).toList();
    List<List<Case>> cases =
        Stage.map(
            "Making omissions",
            chosen.size(),
            workers,
            k -> {
              int n = chosen.get(k);
              Pair pair = pairs.get(n);
              SplittableRandom own = randoms.get(k);
              Example damaged =
                  new Damage(pair, links.get(n), knowledge.contentWords(pair), own)
                      .any(() -> pairs.get(own.nextInt(pairs.size())).source);
              if (damaged == null) {
                return List.of();
              }
              Counts others = knowledge.without(pair, links.get(n));
              return List.of(
                  new Case(Example.complete(pair), knowledge.features(pair, others, aligner)),
                  new Case(damaged, knowledge.features(damaged.pair(), others, aligner)));
            });
    List<Case> flat = cases.stream().flatMap(List::stream).toList();
    return new LexicalDetector(knowledge, Judge.fit(flat, PLAN, random, workers));
  }

  /** The verdict on each pair. */
  public List<Verdict> judge(@Nullable LexicalScorer aligner, List<Pair> pairs, Workers workers) {
    return workers.map(pairs, pair -> judge(aligner, pair));
  }

  private Verdict judge(@Nullable LexicalScorer aligner, Pair pair) {
    return judge.verdict(features(aligner, pair));
  }

  Features features(@Nullable LexicalScorer aligner, Pair pair) {
    if (aligner == null && knowledge.isAligned()) {
      throw new IllegalArgumentException("the detector needs the aligner that it was fitted with");
    }
    LexicalScorer fitted = knowledge.isAligned() ? aligner : null;
    return knowledge.features(pair, knowledge.apartFrom(pair, fitted), fitted);
  }

  Judge judge() {
    return judge;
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
    return new LexicalDetector(Knowledge.read(in), Judge.read(in, PLAN));
  }
}
