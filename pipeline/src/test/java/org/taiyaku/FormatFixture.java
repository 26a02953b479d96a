package org.taiyaku;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.nmt.coverage.Coverage;

/** Writes the current format's fixture for {@link StoredFormatsTest}. Run it before a release. */
public final class FormatFixture {
  /** An entry with every kind of metadata. */
  static final Segment DESCRIBED =
      Segment.of("toy", 1, "hats", "%d <b>hats</b>", "%d <b>chapeaux</b>")
          .withMetadata(
              Segment.Metadata.NONE
                  .withContext("shop")
                  .withPlural(new Segment.Plural("other", List.of(2, 3, 4)))
                  .withSyntax("c")
                  .withLanguages("en", "fr")
                  .withProvenance("reviewer", "2024-05-17T09:30:00Z", "tm"));

  private FormatFixture() {}

  /** Run in the project's root directory. */
  public static void main(String[] args) throws IOException {
    var network =
        NeuralOptions.DEFAULT
            .withSizes(12, 12, 12)
            .withCoverage(Coverage.NEURAL)
            .withEpochs(60)
            .withBatchSize(8)
            .withLearningRate(0.02)
            .withDropout(0);
    var options =
        TrainOptions.DEFAULT
            .withNeural(network)
            .withDevelopment(Corpus.of(Toy.CORPUS.subList(300, 400)));
    Corpus corpus =
        Corpus.concat(
            List.of(Corpus.of(Toy.CORPUS.subList(0, 300)), Corpus.of(List.of(DESCRIBED))));
    String name = "format-" + ModelFile.FORMAT_VERSION + ".taiyaku";
    Taiyaku.train(corpus, options, Workers.CALLER)
        .add("Hello!", "Bonjour !")
        .save(Path.of("pipeline/src/test/resources/org/taiyaku", name));
  }
}
