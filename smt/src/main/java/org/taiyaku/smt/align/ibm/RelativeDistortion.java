package org.taiyaku.smt.align.ibm;

import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.align.Distributions;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.WordClasses;

/**
 * Model 4's distortion:
 *
 * <pre>
 * Π_heads  d1(j − centre of the previous cept | class of that cept's word, class of f_j)
 * Π_others d&gt;1(j − the cept's previous position | class of f_j)
 * </pre>
 */
final class RelativeDistortion implements Distortion.Local {
  static final int HEAD_EVENTS = 61;
  static final int OTHER_EVENTS = 30;

  private static final double STRENGTH = 50;
  private static final double FLATTENING = 0.2;

  final WordClasses eClasses;
  final WordClasses fClasses;
  private final Distributions heads;
  private final Distributions others;

  RelativeDistortion(
      WordClasses eClasses, WordClasses fClasses, Distributions heads, Distributions others) {
    this.eClasses = eClasses;
    this.fClasses = fClasses;
    this.heads = heads;
    this.others = others;
  }

  static RelativeDistortion start(WordClasses eClasses, WordClasses fClasses) {
    return new RelativeDistortion(
        eClasses,
        fClasses,
        Distributions.uniform(eClasses.count() * fClasses.count(), HEAD_EVENTS),
        Distributions.uniform(fClasses.count(), OTHER_EVENTS));
  }

  float logHead(int jump, int previousEClass, int fClass) {
    return heads.logOfOffset(previousEClass * fClasses.count() + fClass, jump);
  }

  float logOther(int jump, int fClass) {
    return others.logOfCount(fClass, jump - 1);
  }

  private int headContext(Cepts cepts, int previous, int j) {
    int eClass = previous == 0 ? 0 : eClasses.of(cepts.e[previous - 1]);
    return eClass * fClasses.count() + fClasses.of(cepts.f[j]);
  }

  private double logHead(Cepts cepts, int i) {
    int previous = cepts.previousCept(i);
    int j = cepts.head(i);
    return heads.logOfOffset(headContext(cepts, previous, j), j + 1 - cepts.centre(previous));
  }

  private double logCept(Cepts cepts, int i) {
    if (i == 0 || cepts.fertility(i) == 0) {
      return 0;
    }
    double sum = logHead(cepts, i);
    for (int j = cepts.head(i), k; (k = cepts.next(j)) != Cepts.END; j = k) {
      sum += logOther(k - j, fClasses.of(cepts.f[k]));
    }
    return sum;
  }

  @Override
  public double log(Cepts cepts) {
    double sum = 0;
    for (int i = 1; i <= cepts.l; i++) {
      sum += logCept(cepts, i);
    }
    return sum;
  }

  /** The two cepts, and the head of the cept after each. */
  @Override
  public double logAround(Cepts cepts, int i1, int i2) {
    double sum = logCept(cepts, i1) + logCept(cepts, i2);
    int after1 = i1 == 0 ? 0 : cepts.nextCept(i1);
    int after2 = i2 == 0 ? 0 : cepts.nextCept(i2);
    if (after1 != 0 && after1 != i2) {
      sum += logHead(cepts, after1);
    }
    if (after2 != 0 && after2 != i1 && after2 != after1) {
      sum += logHead(cepts, after2);
    }
    return sum;
  }

  @Override
  public int countSize() {
    return heads.size() + others.size();
  }

  @Override
  public void count(Cepts cepts, double weight, ExpectedCounts counts, int offset) {
    for (int previous = 0, i; (i = cepts.nextCept(previous)) != 0; previous = i) {
      int j = cepts.head(i);
      int jump = j + 1 - cepts.centre(previous);
      counts.add(offset + heads.indexOfOffset(headContext(cepts, previous, j), jump), weight);
      for (int k; (k = cepts.next(j)) != Cepts.END; j = k) {
        int index = others.indexOfCount(fClasses.of(cepts.f[k]), k - j - 1);
        counts.add(offset + heads.size() + index, weight);
      }
    }
  }

  @Override
  public RelativeDistortion maximise(ExpectedCounts counts, int offset) {
    double[] headCounts = counts.slice(offset, heads.size());
    double[] otherCounts = counts.slice(offset + heads.size(), others.size());
    return new RelativeDistortion(
        eClasses,
        fClasses,
        Distributions.estimate(headCounts, HEAD_EVENTS, STRENGTH, FLATTENING),
        Distributions.estimate(otherCounts, OTHER_EVENTS, STRENGTH, FLATTENING));
  }

  @Override
  public void write(ModelFile.Output out) {
    eClasses.write(out);
    fClasses.write(out);
    heads.write(out);
    others.write(out);
  }

  static RelativeDistortion read(ModelFile.Input in) {
    var eClasses = WordClasses.read(in);
    var fClasses = WordClasses.read(in);
    long contexts = (long) eClasses.count() * fClasses.count();
    in.require(contexts <= Integer.MAX_VALUE, "too many word classes");
    return new RelativeDistortion(
        eClasses,
        fClasses,
        Distributions.read(in, (int) contexts, HEAD_EVENTS),
        Distributions.read(in, fClasses.count(), OTHER_EVENTS));
  }
}
