package org.taiyaku.smt.align;

import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Random parameters and sentences, and enumeration of alignments. */
public final class Fixtures {
  public static final int WORDS = 8;
  public static final WordClasses CLASSES = new WordClasses(new int[] {0, 1, 2, 3, 1, 2, 3, 1});

  private Fixtures() {}

  public static int[] sentence(Random random, int length) {
    return random.ints(length, 1, WORDS).toArray();
  }

  public static Distributions table(Random random, int contexts, int events) {
    double[] counts = random.doubles((long) contexts * events, 1, 100).toArray();
    return Distributions.estimate(counts, events, 1, 0);
  }

  public static float[][] matrix(Random random, int m, int l) {
    var t = new float[m][l + 1];
    for (float[] row : t) {
      for (int i = 0; i <= l; i++) {
        row[i] = (float) Math.exp(-5 * random.nextDouble());
      }
    }
    return t;
  }

  /** Sentences of random words, in which f mostly copies e. */
  public static Bitext corpus(Random random, int pairs) {
    var e = new int[pairs][];
    var f = new int[pairs][];
    for (int n = 0; n < pairs; n++) {
      e[n] = sentence(random, 1 + random.nextInt(6));
      var copied = IntStream.of(e[n]).filter(word -> random.nextInt(5) > 0);
      f[n] = IntStream.concat(copied, IntStream.of(sentence(random, 1))).toArray();
    }
    return new Bitext(f, e, WORDS, WORDS);
  }

  /** Visits all (l + 1)^m alignments. */
  public static void enumerate(int m, int l, Consumer<int[]> visitor) {
    var a = new int[m];
    for (int carry = 0; carry < m; ) {
      visitor.accept(a);
      for (carry = 0; carry < m && ++a[carry] > l; carry++) {
        a[carry] = 0;
      }
    }
  }

  /** P(k | i) as the HMM defines it: far positions on one side share their width's probability. */
  public static double jump(Distributions widths, int context, int i, int k, int l) {
    var positions = new int[JumpWidths.WIDTHS];
    for (int to = 1; to <= l + 1; to++) {
      positions[width(to - i)]++;
    }
    double possible = 0;
    for (int width = 0; width < positions.length; width++) {
      possible += positions[width] == 0 ? 0 : widths.probability(context, width);
    }
    return widths.probability(context, width(k - i)) / possible / positions[width(k - i)];
  }

  public static int width(int jump) {
    return JumpWidths.REACH + Math.max(-JumpWidths.REACH, Math.min(JumpWidths.REACH, jump));
  }
}
