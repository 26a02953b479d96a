package org.taiyaku.smt.align;

import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;

/** One of the IBM models or the HMM in one direction, and the schedules that train them. */
public record Textbook(Lexicon lexicon, Structure structure) {
  private static final int EXACT_ITERATIONS = 5;
  private static final int FERTILITY_ITERATIONS = 3;
  private static final int CLASSES = 50;

  /** Trains by the schedule 1⁵. */
  public static Textbook ibm1(Bitext corpus, Workers workers) {
    return new Textbook(afterModel1(corpus, workers).lexicon(), new Ibm1());
  }

  /** Trains by the schedule 1⁵ 2⁵. */
  public static Textbook ibm2(Bitext corpus, Workers workers) {
    Em em = afterModel1(corpus, workers);
    Ibm2 model = em.train("Model 2", EXACT_ITERATIONS, Ibm2.START, Ibm2::maximise);
    return new Textbook(em.lexicon(), model);
  }

  /** Trains by the schedule 1⁵ H⁵. */
  public static Textbook hmm(Bitext corpus, Workers workers) {
    Em em = afterModel1(corpus, workers);
    Hmm model = trainHmm(em, WordClasses.single(corpus.eWords()));
    return new Textbook(em.lexicon(), model);
  }

  /** Trains by the schedule 1⁵ H⁵ 3³ 4³ 5³, as far as Model {@code last}. */
  static Textbook withFertility(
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
    return new Textbook(em.lexicon(), model);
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
  public Structure.Guess guess(int[] f, int[] e) {
    return structure.guess(f, e, lexicon.matrix(f, e));
  }

  void write(ModelFile.Output out) {
    lexicon.write(out);
    structure.write(out);
  }
}
