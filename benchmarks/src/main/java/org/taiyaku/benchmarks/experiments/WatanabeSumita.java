package org.taiyaku.benchmarks.experiments;

import java.io.IOException;
import java.util.List;
import org.taiyaku.TrainOptions;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.PhraseModel;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.TranslationMemory;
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
    var options = TrainOptions.DEFAULT.withEngines(TrainOptions.Engines.STATISTICAL);
    ModelFile file = ModelFile.read(model("statistical", options, workers));
    List<SentencePair> test = pairs("test", file);
    if (test.isEmpty()) {
      throw new InputException(directory + " has no usable test pairs");
    }
    var report = new Report("Example-based decoding, " + from + " to " + to);
    return new DecoderComparison(read(file), test, workers).addTo(report);
  }

  private static StatisticalModel read(ModelFile file) {
    TranslationMemory memory = file.parse("memory", TranslationMemory::read);
    Aligner aligner = file.parse("aligner", Aligner::read);
    var model = file.parse("statistical", in -> StatisticalModel.read(in, memory, aligner));
    return file.parts().contains("phrase")
        ? model.withPhraseModel(file.parse("phrase", PhraseModel::read))
        : model;
  }
}
