package org.taiyaku.confidence;

import java.util.List;
import org.taiyaku.core.ModelFile;

/**
 * What one corpus adds to every log-odds. Translators of some texts agree with each other more than
 * those of others, and no signal shows that.
 *
 * @param offset in nats
 */
public record Calibration(double offset) {
  /** For a model that had no development pairs. */
  public static final Calibration NONE = new Calibration(0);

  private static final int NEWTON_STEPS = 20;

  /**
   * The likeliest offset under a standard normal prior, which keeps a small sample from moving it
   * far: {@code Σ_n (close_n − p_n) = offset}.
   */
  public static Calibration fit(List<Estimate> estimates, List<Boolean> close) {
    double offset = 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      double slope = -offset;
      double curvature = 1;
      for (int n = 0; n < estimates.size(); n++) {
        double p = new Calibration(offset).confidence(estimates.get(n));
        slope += (close.get(n) ? 1 : 0) - p;
        curvature += p * (1 - p);
      }
      offset += Math.max(-1, Math.min(1, slope / curvature));
    }
    return new Calibration(offset);
  }

  /** The chance that the translation is {@linkplain Estimate#isClose close}. */
  public double confidence(Estimate estimate) {
    // The other bases serve engines that the offset was not fitted to.
    double own = estimate.basis() == Signal.Basis.MEMORY ? offset : 0;
    return 1 / (1 + Math.exp(-estimate.logOdds() - own));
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
