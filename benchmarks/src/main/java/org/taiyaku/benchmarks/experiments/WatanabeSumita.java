package org.taiyaku.benchmarks.experiments;

import java.io.IOException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import picocli.CommandLine.Command;

/** The tables of Watanabe and Sumita (2003), "Example-based Decoding for Statistical MT". */
@Command(
    name = "WatanabeSumita",
    description = "Compare the statistical decoders, with the model MODELS/statistical.taiyaku.")
public final class WatanabeSumita extends Experiment {
  /** Runs the experiment. */
  public static void main(String[] args) {
    System.exit(new WatanabeSumita().execute(args));
  }

  @Override
  Report run(Workers workers) throws IOException {
    ModelFile file = statisticalFile(workers);
    var report = new Report("Example-based decoding, " + from + " to " + to);
    return new DecoderComparison(statisticalModel(file), testPairs(file), workers).addTo(report);
  }
}
