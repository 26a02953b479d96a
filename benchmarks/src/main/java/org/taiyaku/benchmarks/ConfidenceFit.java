package org.taiyaku.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.taiyaku.confidence.Estimate;
import org.taiyaku.confidence.Signal;
import org.taiyaku.confidence.Signal.Basis;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.core.pretrained.PretrainedTranslator;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.storage.Untrained;
import org.taiyaku.translating.EngineFactory;
import org.taiyaku.translating.NeuralEngine;
import org.taiyaku.translating.Settings;
import org.taiyaku.translating.StatisticalEngine;
import org.taiyaku.translating.TranslatedText;
import org.taiyaku.translating.Translating;

/**
 * Fits the weights of {@link Signal} by logistic regression, and prints them. The arguments are any
 * number of triples: a model, a source file and its reference, whose extension is its language. The
 * translations of engines with a network's probabilities also serve to fit {@link Basis#SURFACE}.
 */
public final class ConfidenceFit {
  private static final int STEPS = 30_000;
  private static final double RATE = 1;
  // Of a normal prior on each weight.
  private static final double VARIANCE = 25;

  private record Case(Estimate estimate, boolean close) {}

  private ConfidenceFit() {}

  /** Translates each file with the phrase engine, or else the network, and fits. */
  public static void main(String[] args) throws IOException {
    var cases = new ArrayList<Case>();
    for (int n = 0; n + 2 < args.length; n += 3) {
      cases.addAll(cases(Path.of(args[n]), Path.of(args[n + 1]), Path.of(args[n + 2])));
    }
    for (Basis basis : Basis.values()) {
      Basis seen = basis == Basis.MEMORY ? Basis.MEMORY : Basis.NETWORK;
      List<Case> own = cases.stream().filter(each -> each.estimate.basis() == seen).toList();
      List<Signal> signals =
          Stream.of(Signal.values()).filter(each -> each.weight(basis) != 0).toList();
      double[] weights = fit(own, signals);
      System.out.println(basis + ", " + own.size() + " sentences");
      for (int k = 0; k < weights.length; k++) {
        System.out.printf(Locale.ROOT, "  %s %.1f%n", signals.get(k), weights[k]);
      }
    }
  }

  private static List<Case> cases(Path file, Path sources, Path references) throws IOException {
    boolean pretrained = Files.isDirectory(file);
    Model model =
        pretrained ? Untrained.around(network(file, references)) : Model.of(ModelFile.read(file));
    boolean tokenized = "tokenized".equals(model.get(Part.PROVENANCE).entries().get("text"));
    Tokenizers tokenizers = tokenized ? Tokenizers.SPACES : Tokenizers.of(model);
    EngineFactory engine =
        model.has(Part.STATISTICAL)
            ? new StatisticalEngine(StatisticalModel.Engine.PHRASE)
            : new NeuralEngine();
    var settings =
        new Settings(
            Optional.empty(),
            1,
            Reranker.Mode.NONE,
            false,
            false,
            true,
            StatisticalModel.Weights.TUNED,
            Glossary.EMPTY,
            MessageSyntax.ANY);
    List<Segment> segments = Corpus.of(sources, references).readAll();
    List<TranslatedText> results =
        new Translating(model, tokenizers, engine, settings).translate(segments, Workers.CALLER);
    var cases = new ArrayList<Case>();
    for (int n = 0; n < segments.size(); n++) {
      TranslatedText result = results.get(n);
      if (result.sentences().size() == 1 && result.estimates().size() == 1) {
        List<String> reference = tokenizers.target().tokenize(segments.get(n).target()).words();
        cases.add(
            new Case(
                result.estimates().get(0),
                Estimate.isClose(result.sentences().get(0).words(), reference)));
      }
    }
    return cases;
  }

  private static PretrainedModel network(Path folder, Path references) throws IOException {
    String name = references.toString();
    return ((PretrainedTranslator) PretrainedModel.load(folder, Precision.FLOAT32, Workers.CALLER))
        .into(Language.of(name.substring(name.lastIndexOf('.') + 1)));
  }

  /** Plain gradient ascent on the log-posterior. */
  private static double[] fit(List<Case> cases, List<Signal> signals) {
    double[][] x =
        cases.stream()
            .map(
                each ->
                    signals.stream()
                        .mapToDouble(s -> each.estimate.signals().getOrDefault(s, 0.0))
                        .toArray())
            .toArray(double[][]::new);
    var weights = new double[signals.size()];
    for (int step = 0; step < STEPS && x.length > 0; step++) {
      double[] slope = Arrays.stream(weights).map(weight -> -weight / VARIANCE).toArray();
      for (int n = 0; n < x.length; n++) {
        double logOdds = 0;
        for (int k = 0; k < weights.length; k++) {
          logOdds += weights[k] * x[n][k];
        }
        double error = (cases.get(n).close ? 1 : 0) - 1 / (1 + Math.exp(-logOdds));
        for (int k = 0; k < weights.length; k++) {
          slope[k] += error * x[n][k];
        }
      }
      Arrays.setAll(weights, k -> weights[k] + RATE * slope[k] / x.length);
    }
    return weights;
  }
}
