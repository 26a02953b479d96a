package org.taiyaku.smt.align.ibm;

import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.WordClasses;

/**
 * Model 5's distortion. Cepts are placed in order, each word into a position that is still vacant
 * and that leaves room for the rest of its cept. With v(j) the vacancies up to position j:
 *
 * <pre>
 * Π_heads  d1(v(j) − v(centre of the previous cept) | class of f_j)
 * Π_others d&gt;1(v(j) − v(the cept's previous position) | class of f_j)
 * </pre>
 *
 * Each factor is normalised over the permitted positions, so no probability is lost on impossible
 * sentences. Jumps past a table's ends weigh the same as the ends.
 */
final class VacancyDistortion implements Distortion {
  static final int REACH = 30;
  static final int EVENTS = 2 * REACH + 1;

  private final WordClasses fClasses;

  /** Two contexts for each class: heads, then others. */
  private final Distributions jumps;

  private final double[][] cumulative;

  VacancyDistortion(WordClasses fClasses, Distributions jumps) {
    this.fClasses = fClasses;
    this.jumps = jumps;
    cumulative = new double[jumps.contexts()][EVENTS + 1];
    for (int context = 0; context < cumulative.length; context++) {
      for (int event = 0; event < EVENTS; event++) {
        cumulative[context][event + 1] =
            cumulative[context][event] + jumps.probability(context, event);
      }
    }
  }

  static VacancyDistortion start(WordClasses fClasses) {
    return new VacancyDistortion(fClasses, Distributions.uniform(2 * fClasses.count(), EVENTS));
  }

  @Override
  public double log(Cepts cepts) {
    return place(cepts, 0, null, 0);
  }

  @Override
  public void count(Cepts cepts, double weight, ExpectedCounts counts, int offset) {
    place(cepts, weight, counts, offset);
  }

  private double place(Cepts cepts, double weight, @Nullable ExpectedCounts counts, int offset) {
    var taken = new long[cepts.m / Long.SIZE + 1];
    int vacant = cepts.m;
    double log = 0;
    for (int previous = 0, i; (i = cepts.nextCept(previous)) != 0; previous = i) {
      int from = vacancies(taken, cepts.centre(previous));
      int toCome = cepts.fertility(i);
      for (int j = cepts.head(i); j != Cepts.END; j = cepts.next(j)) {
        boolean head = j == cepts.head(i);
        int context = 2 * fClasses.of(cepts.f[j]) + (head ? 0 : 1);
        int rank = vacancies(taken, j + 1);
        toCome--;
        int least = head ? 1 - from : 1;
        int most = vacant - toCome - from;
        int event = jumps.indexOfOffset(0, rank - from);
        if (counts != null) {
          counts.add(offset + context * EVENTS + event, weight);
        } else {
          double permitted = below(context, most + 1) - below(context, least);
          log += Math.log(jumps.probability(context, event) / permitted);
        }
        taken[j / Long.SIZE] |= 1L << j;
        vacant--;
        from = rank - 1;
      }
    }
    return log;
  }

  /** The vacancies among the first {@code positions}. */
  private static int vacancies(long[] taken, int positions) {
    int count = positions - Long.bitCount(taken[positions / Long.SIZE] & ((1L << positions) - 1));
    for (int word = 0; word < positions / Long.SIZE; word++) {
      count -= Long.bitCount(taken[word]);
    }
    return count;
  }

  /** The running sum of the jumps' weights, short of {@code jump}. */
  private double below(int context, int jump) {
    int event = jump + REACH;
    int clipped = Math.max(0, Math.min(EVENTS - 1, event));
    return cumulative[context][clipped]
        + (event - clipped) * (double) jumps.probability(context, clipped);
  }

  @Override
  public int countSize() {
    return jumps.size();
  }

  @Override
  public VacancyDistortion maximise(ExpectedCounts counts, int offset) {
    double[] values = counts.slice(offset, jumps.size());
    return new VacancyDistortion(fClasses, Distributions.estimate(values, EVENTS, 50, 0.2));
  }

  @Override
  public void write(ModelFile.Output out) {
    fClasses.write(out);
    jumps.write(out);
  }

  static VacancyDistortion read(ModelFile.Input in) {
    var fClasses = WordClasses.read(in);
    return new VacancyDistortion(fClasses, Distributions.read(in, 2 * fClasses.count(), EVENTS));
  }
}
