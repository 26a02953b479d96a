package org.taiyaku.confidence;

import java.util.List;
import org.taiyaku.core.ModelFile;

/**
 * What one corpus adds to the log-odds of texts like its own. Translators of some texts agree with
 * each other more than those of others, and no signal shows that.
 *
 * @param offset in nats
 */
public record Calibration(double offset) {
  /** For a model that had no development pairs. */
  public static final Calibration NONE = new Calibration(0);

  private static final int NEWTON_STEPS = 20;

  /**
   * The likeliest offset under a standard normal prior, which keeps a small sample from moving it
   * far: {@code Σ_n share_n (close_n − p_n) = offset}.
   */
  public static Calibration fit(List<Estimate> estimates, List<Boolean> close) {
    double offset = 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      double slope = -offset;
      double curvature = 1;
      for (int n = 0; n < estimates.size(); n++) {
        double p = new Calibration(offset).confidence(estimates.get(n));
        double share = share(estimates.get(n));
        slope += share * ((close.get(n) ? 1 : 0) - p);
        curvature += share * share * p * (1 - p);
      }
      offset += Math.max(-1, Math.min(1, slope / curvature));
    }
    return new Calibration(offset);
  }

  /** The chance that the translation is {@linkplain Estimate#isClose close}. */
  public double confidence(Estimate estimate) {
    return logistic(estimate.logOdds() + offset * share(estimate));
  }

  /** The offset was fitted to familiar text and one basis, so it must not lift anything else. */
  private static double share(Estimate estimate) {
    return estimate.basis() == Signal.Basis.MEMORY ? logistic(estimate.logOdds()) : 0;
  }

  private static double logistic(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  /** Reads what {@link #write} wrote. */
  public static Calibration read(ModelFile.Input in) {
    double offset = in.readDouble();
    in.require(Math.abs(offset) <= NEWTON_STEPS, "an impossible offset");
    return new Calibration(offset);
  }

  /** Writes the offset. */
  public void write(ModelFile.Output out) {
    out.writeDouble(offset);
  }
}
