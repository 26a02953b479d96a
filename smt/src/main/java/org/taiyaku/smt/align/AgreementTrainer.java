package org.taiyaku.smt.align;

import org.taiyaku.core.Workers;

/** Trains both directions at once, on the links that they agree on (Liang et al. 2006). */
final class AgreementTrainer {
  private static final int MODEL_1_ITERATIONS = 4;
  private static final int HMM_ITERATIONS = 5;
  private static final int OWN_CLASS = 20;
  private static final float PRUNED = 0.01f;
  private static final Hmm.Smoothing SMOOTHING = new Hmm.Smoothing(50f, 0.05f, false);

  private final Bitext corpus;
  private final Vocabularies vocabularies;
  private final Workers workers;
  private final Cells cells;
  private final Counts links;
  private final Counts unlinkedSources;

  /** For each slot, t(f | e) and then t(e | f). */
  private final float[] t;

  private JointLexicon lexicon;
  private int iteration;

  AgreementTrainer(Bitext corpus, Vocabularies vocabularies, Workers workers) {
    this.corpus = corpus;
    this.vocabularies = vocabularies;
    this.workers = workers;
    cells = new Cells(corpus, workers);
    links = new Counts(cells.size(), workers.threads() > 1);
    unlinkedSources = new Counts(corpus.eWords(), workers.threads() > 1);
    t = new float[2 * cells.size()];
    lexicon = collect();
  }

  AgreementModel train() {
    for (int n = 1; n <= MODEL_1_ITERATIONS; n++) {
      iterate("Model 1, iteration " + n, new Ibm1(), new Ibm1());
    }
    Hmm forward = start(vocabularies.source);
    Hmm reverse = start(vocabularies.target);
    for (int n = 1; n <= HMM_ITERATIONS; n++) {
      Counts[] counts = iterate("HMM, iteration " + n, forward, reverse);
      forward = forward.maximise(counts[0]);
      reverse = reverse.maximise(counts[1]);
    }
    return new AgreementModel(lexicon, forward, reverse);
  }

  private static Hmm start(Side side) {
    return Hmm.start(WordClasses.frequent(side.frequencies(), OWN_CLASS), SMOOTHING);
  }

  private Counts[] iterate(String stage, Structure forward, Structure reverse) {
    iteration++;
    spread();
    links.clear();
    unlinkedSources.clear();
    var forwardShards = new Pass.Shards(forward.countSize());
    var reverseShards = new Pass.Shards(reverse.countSize());
    Pass.run(
        stage,
        corpus.size(),
        workers,
        () -> {
          Counts forwardCounts = forwardShards.take();
          Counts reverseCounts = reverseShards.take();
          return pair -> {
            int[] e = corpus.e()[pair];
            int[] f = corpus.f()[pair];
            int[] slots = cells.slots(pair);
            Matrices matrices = gather(pair, slots);
            count(
                pair,
                slots,
                forward.expect(f, e, matrices.forward, forwardCounts).posteriors(),
                reverse.expect(e, f, matrices.reverse, reverseCounts).posteriors());
          };
        });
    lexicon = collect();
    return new Counts[] {forwardShards.sum(), reverseShards.sum()};
  }

  /** Writes the lexicon's probabilities into the slots. */
  private void spread() {
    for (int row = 1; row < corpus.eWords(); row++) {
      Word e = vocabularies.source.word(row);
      float total = lexicon.source.ofWord(e);
      float prefixTotal = lexicon.source.ofPrefix(e);
      for (int slot = cells.start(row); slot < cells.end(row); slot++) {
        Word f = vocabularies.target.word(cells.column(slot));
        float prefixCount = lexicon.prefixCount(e, f);
        float count = prefixCount == 0 ? 0 : lexicon.count(e, f);
        t[2 * slot] = JointLexicon.probability(e, f, count, total, prefixCount, prefixTotal);
        t[2 * slot + 1] =
            JointLexicon.probability(
                f, e, count, lexicon.target.ofWord(f), prefixCount, lexicon.target.ofPrefix(f));
      }
    }
  }

  private Matrices gather(int pair, int[] slots) {
    Word[] e = vocabularies.source(corpus.e()[pair]);
    Word[] f = vocabularies.target(corpus.f()[pair]);
    int m = f.length;
    var matrices = new Matrices(e.length, m);
    for (int j = 0; j < m; j++) {
      matrices.forward[j][0] = lexicon.target.ofNull(f[j], 0);
    }
    for (int i = 0; i < e.length; i++) {
      float[] row = matrices.reverse[i];
      row[0] = lexicon.source.ofNull(e[i], 0);
      for (int j = 0; j < m; j++) {
        int slot = slots[(i + 1) * m + j];
        matrices.forward[j][i + 1] = t[2 * slot];
        row[j + 1] = t[2 * slot + 1];
      }
    }
    return matrices;
  }

  private void count(int pair, int[] slots, float[][] forward, float[][] reverse) {
    int m = forward.length;
    int l = reverse.length;
    var ofTarget = new float[m];
    for (int i = 0; i < l; i++) {
      float ofSource = 0;
      for (int j = 0; j < m; j++) {
        float a = forward[j][i + 1];
        float b = reverse[i][j + 1];
        float count = a * b;
        if (count > 1e-5f) {
          count = iteration <= MODEL_1_ITERATIONS ? (float) Math.sqrt(count) : count;
          links.add(slots[(i + 1) * m + j], count);
          ofSource += count;
          ofTarget[j] += count;
        }
      }
      float count = Math.max(0, 1 - ofSource);
      unlinkedSources.add(corpus.e()[pair][i], count);
    }
    for (int j = 0; j < m; j++) {
      float count = Math.max(0, 1 - ofTarget[j]);
      links.add(slots[j], count);
    }
  }

  private JointLexicon collect() {
    var builder = new Lexicon.Builder(corpus.eWords(), corpus.fWords());
    for (int e = 0; e < corpus.eWords(); e++) {
      if (unlinkedSources.get(e) > PRUNED) {
        builder.add(e, 0, unlinkedSources.get(e));
      }
      for (int slot = cells.start(e); slot < cells.end(e); slot++) {
        if (links.get(slot) > PRUNED) {
          builder.add(e, cells.column(slot), links.get(slot));
        }
      }
    }
    return new JointLexicon(builder.build(), vocabularies);
  }
}
