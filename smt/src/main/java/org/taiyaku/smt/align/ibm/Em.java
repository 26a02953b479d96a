package org.taiyaku.smt.align.ibm;

import java.util.Arrays;
import java.util.function.BiFunction;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.CorpusPass;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.LexicalTable;

/** Expectation maximisation in one direction. The lexicon carries over from model to model. */
public final class Em {
  /** A posterior that is too small to be worth a write to memory. */
  private static final float NEGLIGIBLE = 1e-6f;

  /** The finished lexicon drops a pair with less than this count and this share of its row. */
  private static final double PRUNED = 1e-3;

  private final Bitext corpus;
  private final Workers workers;
  private final WordPairSlots wordPairs;
  private final float[] t;
  private final ExpectedCounts lexical;
  private double logLikelihood;

  /** Starts from a uniform lexicon. */
  public Em(Bitext corpus, Workers workers) {
    this.corpus = corpus;
    this.workers = workers;
    wordPairs = new WordPairSlots(corpus, workers);
    t = new float[wordPairs.size()];
    Arrays.fill(t, 1f / Math.max(1, corpus.fWords() - 1));
    lexical = new ExpectedCounts(wordPairs.size(), workers.threads() > 1);
  }

  /** Runs some iterations, and returns the re-estimated model. */
  <S extends AlignmentModel> S train(
      String name, int iterations, S start, BiFunction<S, ExpectedCounts, S> maximise) {
    S model = start;
    for (int iteration = 1; iteration <= iterations; iteration++) {
      model = maximise.apply(model, iterate(name + ", iteration " + iteration, model));
    }
    return model;
  }

  /** One E-step and the lexicon's M-step. Returns the counts for the model's own M-step. */
  public ExpectedCounts iterate(String stage, AlignmentModel model) {
    lexical.clear();
    var shards = new CorpusPass.ThreadCounts(model.countSize());
    var likelihood = new ExpectedCounts(1, true);
    CorpusPass.run(
        stage,
        corpus.size(),
        workers,
        () -> {
          ExpectedCounts counts = shards.take();
          return pair -> {
            int[] slots = wordPairs.slots(pair);
            int[] f = corpus.f()[pair];
            var found = model.expect(f, corpus.e()[pair], gather(slots, f.length), counts);
            scatter(found.posteriors(), slots);
            likelihood.add(0, found.logLikelihood());
          };
        });
    logLikelihood = likelihood.get(0);
    for (int e = 0; e < corpus.eWords(); e++) {
      double total = Math.max(total(e), Double.MIN_NORMAL);
      for (int slot = wordPairs.start(e); slot < wordPairs.end(e); slot++) {
        t[slot] = Math.max(LexicalTable.FLOOR, (float) (lexical.get(slot) / total));
      }
    }
    return shards.sum();
  }

  /** Estimates a fertility model's first parameters from an earlier model's best alignments. */
  FertilityModel transfer(String stage, FertilityModel model, Aligning earlier) {
    var shards = new CorpusPass.ThreadCounts(model.countSize());
    CorpusPass.run(
        stage,
        corpus.size(),
        workers,
        () -> {
          ExpectedCounts counts = shards.take();
          return pair -> {
            int[] f = corpus.f()[pair];
            int[] e = corpus.e()[pair];
            int[] a = earlier.align(f, e, gather(wordPairs.slots(pair), f.length));
            model.count(new Cepts(f, e, a), 1, counts);
          };
        });
    return model.maximise(shards.sum());
  }

  private float[][] gather(int[] slots, int m) {
    // Slot by slot: with no branch between them, the cache misses overlap.
    var values = new float[slots.length];
    for (int k = 0; k < slots.length; k++) {
      values[k] = t[slots[k]];
    }
    var matrix = new float[m][];
    int positions = slots.length / m;
    for (int j = 0; j < m; j++) {
      var row = new float[positions];
      for (int i = 0; i < positions; i++) {
        row[i] = values[i * m + j];
      }
      matrix[j] = row;
    }
    return matrix;
  }

  private void scatter(float[][] posteriors, int[] slots) {
    int m = posteriors.length;
    for (int j = 0; j < m; j++) {
      float[] row = posteriors[j];
      for (int i = 0; i < row.length; i++) {
        if (row[i] > NEGLIGIBLE) {
          lexical.add(slots[i * m + j], row[i]);
        }
      }
    }
  }

  private double total(int e) {
    double total = 0;
    for (int slot = wordPairs.start(e); slot < wordPairs.end(e); slot++) {
      total += lexical.get(slot);
    }
    return total;
  }

  /** The corpus's log-likelihood in the last E-step. */
  double logLikelihood() {
    return logLikelihood;
  }

  /** The last E-step's counts, less the negligible ones. */
  LexicalTable lexicon() {
    var builder = new LexicalTable.Builder(corpus.eWords(), corpus.fWords());
    for (int e = 0; e < corpus.eWords(); e++) {
      double least = PRUNED * Math.min(1, total(e));
      for (int slot = wordPairs.start(e); slot < wordPairs.end(e); slot++) {
        if (lexical.get(slot) > least) {
          builder.add(e, wordPairs.column(slot), lexical.get(slot));
        }
      }
    }
    return builder.build();
  }

  /** Finds one alignment for a pair. */
  interface Aligning {
    int[] align(int[] f, int[] e, float[][] t);
  }
}
