package org.taiyaku.smt.align.ibm;

import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.CorpusPass;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.LexicalTable;

/**
 * IBM Model 4 in one direction, as a decoder needs it:
 *
 * <pre>
 * P(f, a | e) = C(m − φ0, φ0) p0^(m − 2φ0) p1^φ0 · Π_i n(φ_i | e_i) · Π_j t(f_j | e_(a_j))
 *               · Π_heads d1 · Π_others d&gt;1
 * </pre>
 *
 * Every factor is a natural logarithm that can be looked up without allocating, for unknown words
 * too. Instances are immutable.
 */
public final class Model4 {
  private static final float LOG_FLOOR = (float) Math.log(LexicalTable.FLOOR);

  private final LexicalTable lexicon;
  private final float[] logValues;
  private final FertilityModel model;
  private final Fertility fertility;
  private final RelativeDistortion distortion;

  Model4(LexicalTable lexicon, FertilityModel model) {
    this.lexicon = lexicon;
    this.model = model;
    fertility = model.fertility();
    distortion = (RelativeDistortion) model.climbing();
    logValues = new float[lexicon.size()];
    for (int slot = 0; slot < logValues.length; slot++) {
      logValues[slot] = (float) Math.log(Math.max(LexicalTable.FLOOR, lexicon.value(slot)));
    }
  }

  /** Clusters the words, then trains by the schedule 1⁵ H⁵ 3³ 4³. */
  public static Model4 train(Bitext corpus, Workers workers) {
    var fClasses = IbmDirection.classes(corpus.f(), corpus.fWords(), workers);
    var eClasses = IbmDirection.classes(corpus.e(), corpus.eWords(), workers);
    var trained = IbmDirection.withFertility(4, corpus, fClasses, eClasses, workers);
    return new Model4(trained.lexicon(), (FertilityModel) trained.model());
  }

  /**
   * Clusters the words, then estimates every parameter from one given alignment for each pair. That
   * is much quicker than {@link #train}, and as good as the alignments.
   */
  public static Model4 estimate(Bitext corpus, int[][] alignments, Workers workers) {
    var fClasses = IbmDirection.classes(corpus.f(), corpus.fWords(), workers);
    var eClasses = IbmDirection.classes(corpus.e(), corpus.eWords(), workers);
    Hmm hmm = Hmm.start(eClasses);
    var distortion = RelativeDistortion.start(eClasses, fClasses);
    var model = new FertilityModel(hmm, Fertility.start(corpus.eWords()), distortion, null);
    var jumps = new ExpectedCounts(hmm.countSize());
    var counts = new ExpectedCounts(model.countSize());
    for (int pair = 0; pair < corpus.size(); pair++) {
      workers.checkCancelled();
      hmm.count(corpus.e()[pair], alignments[pair], jumps);
      model.count(new Cepts(corpus.f()[pair], corpus.e()[pair], alignments[pair]), 1, counts);
    }
    // No EM follows, so p1 can be what the alignments say without running away.
    return new Model4(
        LexicalTable.ofAlignments(corpus, alignments),
        new FertilityModel(
            hmm.maximise(jumps),
            model.fertility().maximise(counts, 0.5),
            model.maximise(counts).climbing(),
            null));
  }

  /** The HMM's best path, made feasible and climbed to a local optimum. */
  public int[] align(int[] f, int[] e) {
    return model.climb(f, e, lexicon.matrix(f, e)).alignment();
  }

  /** {@link #align} for every pair. */
  public int[][] alignAll(Bitext corpus, Workers workers) {
    var alignments = new int[corpus.size()][];
    CorpusPass.run(
        "Aligning",
        corpus.size(),
        workers,
        () -> pair -> alignments[pair] = align(corpus.f()[pair], corpus.e()[pair]));
    return alignments;
  }

  /** log P(f, a | e), which is −∞ if NULL produces over half of f. */
  public double score(int[] f, int[] e, int[] a) {
    var cepts = new Cepts(f, e, a);
    double sum = fertility.log(cepts) + distortion.log(cepts);
    for (int j = 0; j < f.length; j++) {
      sum += logT(f[j], a[j] == 0 ? 0 : e[a[j] - 1]);
    }
    return sum;
  }

  /** Starts a climb at a copy of {@code a}. */
  public AlignmentClimb climb(int[] f, int[] e, int[] a) {
    return new AlignmentClimb(new Cepts(f, e, a), lexicon.matrix(f, e), fertility, distortion);
  }

  /** t(f | e), with a row for each e. */
  public LexicalTable lexicon() {
    return lexicon;
  }

  /** log t(f | e), where e = 0 is NULL. */
  public float logT(int f, int e) {
    int slot = lexicon.slot(e, f);
    return slot < 0 ? LOG_FLOOR : logValues[slot];
  }

  /** log n(φ | e), for any φ from 0. */
  public float logFertility(int phi, int e) {
    return fertility.log(phi, e);
  }

  /** log [C(m − φ0, φ0) p0^(m − 2φ0) p1^φ0], which is −∞ if 2 φ0 &gt; m. */
  public double logNull(int phi0, int m) {
    return fertility.logNull(phi0, m);
  }

  /** The chance that a word of f brings one from NULL with it. */
  public double p1() {
    return fertility.p1();
  }

  /** The class of a word of e; 0 for NULL or an unknown word. */
  public int eClass(int e) {
    return distortion.eClasses.of(e);
  }

  /** The class of a word of f; 0 for an unknown word. */
  public int fClass(int f) {
    return distortion.fClasses.of(f);
  }

  /**
   * log d1. The jump is the head's position, from 1, less the previous cept's centre. For the first
   * cept, that centre and class are both 0.
   */
  public float logHead(int jump, int previousEClass, int fClass) {
    return distortion.logHead(jump, previousEClass, fClass);
  }

  /** log d&gt;1, for a jump of at least 1 from the cept's previous word. */
  public float logNonHead(int jump, int fClass) {
    return distortion.logOther(jump, fClass);
  }

  /** Writes the parameters. */
  public void write(ModelFile.Output out) {
    new IbmDirection(lexicon, model).write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static Model4 read(ModelFile.Input in) {
    var lexicon = LexicalTable.read(in);
    return new Model4(lexicon, FertilityModel.read(in, 4, lexicon.rows()));
  }
}
