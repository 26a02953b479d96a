package org.taiyaku.smt.align.ibm;

import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.ExchangeClustering;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.OneWayLinks;
import org.taiyaku.smt.align.WordClasses;

/** One of the IBM models or the HMM in one direction, and the schedules that train them. */
public record IbmDirection(LexicalTable lexicon, AlignmentModel model) {
  private static final int EXACT_ITERATIONS = 5;
  private static final int FERTILITY_ITERATIONS = 3;
  private static final int CLASSES = 50;

  /** Trains by the schedule 1⁵. */
  public static IbmDirection ibm1(Bitext corpus, Workers workers) {
    return new IbmDirection(afterModel1(corpus, workers).lexicon(), new Ibm1());
  }

  /** Trains by the schedule 1⁵ 2⁵. */
  public static IbmDirection ibm2(Bitext corpus, Workers workers) {
    Em em = afterModel1(corpus, workers);
    Ibm2 model = em.train("Model 2", EXACT_ITERATIONS, Ibm2.START, Ibm2::maximise);
    return new IbmDirection(em.lexicon(), model);
  }

  /** Trains by the schedule 1⁵ H⁵. */
  public static IbmDirection hmm(Bitext corpus, Workers workers) {
    Em em = afterModel1(corpus, workers);
    Hmm model = trainHmm(em, WordClasses.single(corpus.eWords()));
    return new IbmDirection(em.lexicon(), model);
  }

  /** Trains by the schedule 1⁵ H⁵ 3³ 4³ 5³, as far as Model {@code last}. */
  static IbmDirection withFertility(
      int last, Bitext corpus, WordClasses fClasses, WordClasses eClasses, Workers workers) {
    Em em = afterModel1(corpus, workers);
    Hmm hmm = trainHmm(em, eClasses);
    var fertility = Fertility.start(corpus.eWords());
    var model = new FertilityModel(hmm, fertility, AbsoluteDistortion.start(), null);
    model = trainStage(em, 3, model, (f, e, t) -> hmm.viterbi(e, t));
    for (int stage = 4; stage <= last; stage++) {
      FertilityModel earlier = model;
      var start =
          stage == 4
              ? new FertilityModel(
                  hmm, fertility, RelativeDistortion.start(eClasses, fClasses), null)
              : new FertilityModel(
                  hmm, fertility, earlier.climbing(), VacancyDistortion.start(fClasses));
      model = trainStage(em, stage, start, (f, e, t) -> earlier.climb(f, e, t).alignment());
    }
    return new IbmDirection(em.lexicon(), model);
  }

  /** The word classes that the fertility models use for one side. */
  static WordClasses classes(int[][] sentences, int words, Workers workers) {
    return ExchangeClustering.cluster(sentences, words, CLASSES, workers);
  }

  private static Em afterModel1(Bitext corpus, Workers workers) {
    var em = new Em(corpus, workers);
    em.train("Model 1", EXACT_ITERATIONS, new Ibm1(), Ibm1::maximise);
    return em;
  }

  private static Hmm trainHmm(Em em, WordClasses eClasses) {
    Hmm start = Hmm.start(eClasses);
    return em.train("HMM", EXACT_ITERATIONS, start, Hmm::maximise);
  }

  private static FertilityModel trainStage(
      Em em, int stage, FertilityModel start, Em.Aligning earlier) {
    String name = "Model " + stage;
    FertilityModel first = em.transfer(name + ", start", start, earlier);
    return em.train(name, FERTILITY_ITERATIONS, first, FertilityModel::maximise);
  }

  /** Aligns any pair without an empty side. */
  public OneWayLinks guess(int[] f, int[] e) {
    return model.guess(f, e, lexicon.matrix(f, e));
  }

  void write(ModelFile.Output out) {
    lexicon.write(out);
    model.write(out);
  }
}
