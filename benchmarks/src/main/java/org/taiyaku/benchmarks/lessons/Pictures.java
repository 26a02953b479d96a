package org.taiyaku.benchmarks.lessons;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.benchmarks.experiments.Plot;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.support.Polynomials;
import org.taiyaku.nmt.NeuralOptions;

/** Redraws every picture in docs/lessons. */
public final class Pictures {
  private static final int SIZE = 64;

  private Pictures() {}

  /** Takes the lessons' directory, and the guide's toy model if it has been trained already. */
  public static void main(String[] args) throws IOException {
    if (args.length < 1 || args.length > 2) {
      System.err.println("usage: Pictures docs/lessons [toy.taiyaku]");
      System.exit(2);
    }
    Path lessons = Path.of(args[0]);
    Taiyaku model = args.length == 2 ? Taiyaku.load(Path.of(args[1])) : train(lessons);
    for (var picture : draw(lessons, Toy.of(model)).entrySet()) {
      Files.writeString(lessons.resolve(picture.getKey()), picture.getValue());
    }
  }

  private static Taiyaku train(Path lessons) throws IOException {
    var options =
        TrainOptions.DEFAULT.withNeural(NeuralOptions.DEFAULT.withSizes(SIZE, SIZE, SIZE));
    try (Workers workers = Workers.allCores(Progress.NONE)) {
      return Taiyaku.train(Corpus.of(lessons.resolve("phrasebook.tsv")), options, workers);
    }
  }

  private static Map<String, String> draw(Path lessons, Toy toy) throws IOException {
    return Map.of(
        "attention.svg", WordPictures.attention(toy),
        "beam-search.svg", SearchPictures.beam(Page.read(lessons.resolve("beam-search.md"))),
        "em.svg", WordPictures.posteriors(toy),
        "hill-climbing.svg", SearchPictures.climbs(toy),
        "omission-scores.svg", WordPictures.omissions(toy),
        "kernels.svg", tanhError());
  }

  private static String tanhError() {
    double[] x = IntStream.rangeClosed(0, 400).mapToDouble(i -> i / 40f).toArray();
    double[] polynomial =
        Arrays.stream(x).map(at -> error(Polynomials.tanh((float) at), at)).toArray();
    double[] nearest = Arrays.stream(x).map(at -> error((float) StrictMath.tanh(at), at)).toArray();
    return new Plot("The error of tanh from polynomials", "x", "error, in millionths")
        .line("Polynomials.tanh", x, polynomial)
        .line("the nearest float", x, nearest)
        .toSvg();
  }

  private static double error(float value, double x) {
    return 1e6 * (value - StrictMath.tanh(x));
  }
}
