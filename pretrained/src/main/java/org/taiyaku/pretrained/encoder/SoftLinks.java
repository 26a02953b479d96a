package org.taiyaku.pretrained.encoder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.WordLink;

/**
 * The chance of each link between two texts. Every word chooses one word of the other side, or
 * none, by a softmax over energies:
 *
 * <pre>
 * energy(j, i) = (closeness(j, i) − NULL_CLOSENESS) / TEMPERATURE + support(j, i)
 * forward(j, i) = exp energy(j, i) / (1 + Σ_i' exp energy(j, i'))
 * </pre>
 *
 * and likewise backward, with the sum over j. The 1 is the choice of none. Support is the weighted
 * strength of the eight links around (j, i) in the round before, since phrases stay together. It is
 * what tells two copies of one word apart.
 */
public final class SoftLinks {
  // Chosen for agreement with the trained aligner on unlabelled text. The optimum is broad.
  private static final double NULL_CLOSENESS = 0.1;
  private static final double TEMPERATURE = 0.12;
  private static final double SUPPORT_IN_ORDER = 1.5;
  private static final double SUPPORT_BESIDE = 0.7;
  private static final int ROUNDS = 3;
  private static final double MAX_ENERGY = 600;

  private final double[][] closeness;
  private final double[][] forward;
  private final double[][] backward;

  private SoftLinks(double[][] closeness, double[][] forward, double[][] backward) {
    this.closeness = closeness;
    this.forward = forward;
    this.backward = backward;
  }

  /** Takes the {@linkplain CosineScale closeness} of each pair of words. No side is empty. */
  public static SoftLinks of(double[][] closeness) {
    var none = new double[closeness.length][closeness[0].length];
    var links = new SoftLinks(closeness, none, none);
    for (int round = 0; round < ROUNDS; round++) {
      links = links.nextRound();
    }
    return links;
  }

  /** The same links, seen from the target. */
  public SoftLinks reversed() {
    return new SoftLinks(transposed(closeness), transposed(backward), transposed(forward));
  }

  /** The links whose two chances average over one half, in order. */
  public List<WordLink> likely() {
    var links = new ArrayList<WordLink>();
    for (int j = 0; j < sources(); j++) {
      for (int i = 0; i < targets(); i++) {
        double confidence = (forward[j][i] + backward[j][i]) / 2;
        if (confidence > 0.5) {
          links.add(new WordLink(j, i, confidence));
        }
      }
    }
    return links;
  }

  /** How firmly the two words choose each other, from 0 to 1. */
  public double strength(int j, int i) {
    boolean inside = j >= 0 && j < sources() && i >= 0 && i < targets();
    return inside ? Math.sqrt(forward[j][i] * backward[j][i]) : 0;
  }

  double closeness(int j, int i) {
    return closeness[j][i];
  }

  int sources() {
    return closeness.length;
  }

  int targets() {
    return closeness[0].length;
  }

  private SoftLinks nextRound() {
    var ahead = new double[sources()][targets()];
    var back = new double[sources()][targets()];
    var columnSums = new double[targets()];
    for (int j = 0; j < sources(); j++) {
      for (int i = 0; i < targets(); i++) {
        double energy = (closeness[j][i] - NULL_CLOSENESS) / TEMPERATURE + support(j, i);
        ahead[j][i] = Math.exp(Math.min(MAX_ENERGY, energy));
        columnSums[i] += ahead[j][i];
      }
    }
    for (int j = 0; j < sources(); j++) {
      double rowSum = Arrays.stream(ahead[j]).sum();
      for (int i = 0; i < targets(); i++) {
        back[j][i] = ahead[j][i] / (1 + columnSums[i]);
        ahead[j][i] = Math.min(1, ahead[j][i] / (1 + rowSum));
      }
    }
    return new SoftLinks(closeness, ahead, back);
  }

  private double support(int j, int i) {
    double support = 0;
    for (int down = -1; down <= 1; down++) {
      for (int across = -1; across <= 1; across++) {
        if (down != 0 || across != 0) {
          support +=
              (down == across ? SUPPORT_IN_ORDER : SUPPORT_BESIDE) * strength(j + down, i + across);
        }
      }
    }
    return support;
  }

  private static double[][] transposed(double[][] matrix) {
    var transposed = new double[matrix[0].length][matrix.length];
    for (int row = 0; row < matrix.length; row++) {
      for (int column = 0; column < transposed.length; column++) {
        transposed[column][row] = matrix[row][column];
      }
    }
    return transposed;
  }
}
