package org.taiyaku.smt.align.ibm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.OneWayLinks;
import org.taiyaku.smt.align.ibm.AlignmentClimb.Change;

/**
 * IBM Model 3, 4 or 5, according to its distortion. No exact E-step is known, so it climbs from the
 * HMM's best path and counts over the moves and swaps around the optimum.
 *
 * @param climbing the distortion of Model 3 or 4
 * @param vacancies for Model 5, in which one change can alter every later term. As in Brown et al.,
 *     Model 4 then proposes the neighbours and Model 5 scores them
 */
record FertilityModel(
    Hmm hmm, Fertility fertility, Distortion.Local climbing, @Nullable VacancyDistortion vacancies)
    implements AlignmentModel {
  /** Bounds the work on a long pair that the model knows nothing about. */
  private static final int MAX_NEIGHBOURS = 512;

  private static final int MAX_MODEL_5_STEPS = 10;

  private Distortion distortion() {
    return vacancies == null ? climbing : vacancies;
  }

  /** Climbs from the HMM's best path to a local optimum of Model 3 or 4. */
  AlignmentClimb climb(int[] f, int[] e, float[][] t) {
    var climb = new AlignmentClimb(new Cepts(f, e, hmm.viterbi(e, t)), t, fertility, climbing);
    climb.toLocalOptimum();
    return climb;
  }

  /**
   * The likeliest neighbours of this model's optimum, to which Model 5 may first move the climb.
   */
  private List<Change> neighbours(AlignmentClimb climb) {
    List<Change> neighbours = likeliest(climb.neighbours());
    if (vacancies == null) {
      return neighbours;
    }
    for (int step = 0; ; step++) {
      double centre = climb.scoreWith(vacancies);
      var rescored = new ArrayList<Change>();
      var best = new Change(0, 0, false, 0);
      for (Change change : neighbours) {
        Change undo = climb.apply(change);
        double gain = climb.scoreWith(vacancies) - centre;
        climb.apply(undo);
        rescored.add(new Change(change.j(), change.to(), change.isSwap(), gain));
        best = gain > best.gain() ? rescored.get(rescored.size() - 1) : best;
      }
      if (best.gain() < 1e-6 || step == MAX_MODEL_5_STEPS) {
        return rescored;
      }
      climb.apply(best);
      neighbours = likeliest(climb.listNeighbours());
    }
  }

  private static List<Change> likeliest(List<Change> changes) {
    if (changes.size() <= MAX_NEIGHBOURS) {
      return changes;
    }
    var byGain = Comparator.comparingDouble(Change::gain).reversed();
    return changes.stream().sorted(byGain).limit(MAX_NEIGHBOURS).toList();
  }

  @Override
  public int countSize() {
    return fertility.countSize() + distortion().countSize();
  }

  @Override
  public Expectation expect(int[] f, int[] e, float[][] t, @Nullable ExpectedCounts counts) {
    return expect(climb(f, e, t), counts);
  }

  private Expectation expect(AlignmentClimb climb, @Nullable ExpectedCounts counts) {
    List<Change> neighbours = neighbours(climb);
    Cepts cepts = climb.cepts;
    double total = 1;
    for (Change change : neighbours) {
      total += Math.exp(change.gain());
    }
    var posteriors = new float[cepts.m][];
    for (int j = 0; j < cepts.m; j++) {
      posteriors[j] = new float[cepts.l + 1];
      posteriors[j][cepts.link(j)] = 1;
    }
    for (Change change : neighbours) {
      float weight = (float) (Math.exp(change.gain()) / total);
      int old = cepts.link(change.j());
      int to = change.isSwap() ? cepts.link(change.to()) : change.to();
      shift(posteriors[change.j()], old, to, weight);
      if (change.isSwap()) {
        shift(posteriors[change.to()], to, old, weight);
      }
      if (counts != null) {
        Change undo = climb.apply(change);
        count(cepts, weight, counts);
        climb.apply(undo);
      }
    }
    if (counts != null) {
      count(cepts, 1 / total, counts);
    }
    return new Expectation(posteriors, climb.scoreWith(distortion()) + Math.log(total));
  }

  private static void shift(float[] posterior, int from, int to, float weight) {
    posterior[from] -= weight;
    posterior[to] += weight;
  }

  /** Adds the fertilities and positions of one alignment to the counts. */
  void count(Cepts cepts, double weight, ExpectedCounts counts) {
    fertility.count(cepts, weight, counts);
    distortion().count(cepts, weight, counts, fertility.countSize());
  }

  @Override
  public OneWayLinks guess(int[] f, int[] e, float[][] t) {
    AlignmentClimb climb = climb(f, e, t);
    float[][] posteriors = expect(climb, null).posteriors();
    return new OneWayLinks(climb.alignment(), posteriors);
  }

  @Override
  public FertilityModel maximise(ExpectedCounts counts) {
    int offset = fertility.countSize();
    Fertility next = fertility.maximise(counts);
    return vacancies == null
        ? new FertilityModel(hmm, next, climbing.maximise(counts, offset), null)
        : new FertilityModel(hmm, next, climbing, vacancies.maximise(counts, offset));
  }

  @Override
  public void write(ModelFile.Output out) {
    hmm.write(out);
    fertility.write(out);
    climbing.write(out);
    if (vacancies != null) {
      vacancies.write(out);
    }
  }

  /** Reads Model 3, 4 or 5. */
  static FertilityModel read(ModelFile.Input in, int model, int eWords) {
    return new FertilityModel(
        Hmm.read(in),
        Fertility.read(in, eWords),
        model == 3 ? AbsoluteDistortion.read(in) : RelativeDistortion.read(in),
        model == 5 ? VacancyDistortion.read(in) : null);
  }
}
