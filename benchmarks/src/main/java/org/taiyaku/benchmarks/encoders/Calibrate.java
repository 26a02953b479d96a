package org.taiyaku.benchmarks.encoders;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.bert.BertShape;
import org.taiyaku.pretrained.bert.BertWeights;
import org.taiyaku.pretrained.encoder.EncodedText;
import org.taiyaku.pretrained.encoder.EncoderCalibration;
import org.taiyaku.pretrained.encoder.Pooling;
import org.taiyaku.pretrained.encoder.TextEncoder;
import org.taiyaku.pretrained.folder.ModelFolder;
import org.taiyaku.pretrained.layers.WeightPacker;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fits the coefficients by which an encoder checks translations, and writes its calibration. */
@Command(name = "Calibrate", showDefaultValues = true)
public final class Calibrate implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FOLDER", description = "The encoder.")
  Path model = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "2..*",
      paramLabel = "FILE",
      description = "Sound translations to damage: a source file and its target file, and so on.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--name", required = true, description = "What info calls the calibration.")
  String name = "";

  @Option(names = "--layer", required = true, description = "The layer that ChooseLayer found.")
  int layer;

  @Option(names = "--pooling", description = "${COMPLETION-CANDIDATES}")
  Pooling pooling = Pooling.WORD_LAYER_MEAN;

  @Option(names = "--window", description = "The most pieces to read at once.")
  int window = 512;

  @Option(names = "--pairs", description = "How many pairs to damage from each two files.")
  int pairs = 100;

  @Option(
      names = "--labelled",
      paramLabel = "FOLDER",
      description =
          "Holds source.txt, translation.txt and labels.jsonl, whose lines have talk, omission, addition and omitted.")
  @Nullable Path labelled;

  @Option(names = "-o", required = true, paramLabel = "FILE", description = "The calibration.")
  Path output = Path.of("");

  private final Tokenizer tokenizer = Tokenizer.learn(List.of());

  /** Runs the command. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Calibrate()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    if (files.size() % 2 != 0) {
      throw new IllegalArgumentException("each source file needs its target file");
    }
    var examples = new ArrayList<FittingPair>();
    var faults = new SyntheticFaults(1, tokenizer);
    for (int file = 0; file < files.size(); file += 2) {
      examples.addAll(faults.from(read(files.get(file), files.get(file + 1)), pairs));
    }
    if (labelled != null) {
      examples.addAll(readLabelled(labelled));
    }
    examples.removeIf(example -> !example.pair().isUsable());
    var folder = new ModelFolder(model);
    var weights =
        new BertWeights(
            new WeightPacker(folder.weights(), Precision.FLOAT32), BertShape.read(folder.config()));
    var readout = new TextEncoder.Readout(layer, pooling, window);
    var encoded = new HashMap<Sentence, EncodedText>();
    try (Workers workers = Workers.allCores(Progress.NONE)) {
      List<Sentence> texts =
          examples.stream()
              .flatMap(each -> Stream.of(each.pair().source(), each.pair().target()))
              .toList();
      new TextEncoder(folder, weights, readout, workers)
          .encode(texts, true, workers)
          .forEach(text -> encoded.put(text.sentence(), text));
    }
    var fit = new CoefficientFit(examples, encoded);
    Files.writeString(
        output,
        new EncoderCalibration(
                name,
                EncoderCalibration.fingerprintOf(weights),
                readout,
                fit.scale,
                fit.words,
                fit.omission,
                fit.addition)
            .toJson());
    if (labelled != null) {
      reportHeldOut(examples, encoded);
    }
    return 0;
  }

  private List<SentencePair> read(Path source, Path target) throws IOException {
    return Corpus.of(source, target).readAll().stream()
        .map(
            segment ->
                new SentencePair(
                    tokenizer.tokenize(segment.source()), tokenizer.tokenize(segment.target())))
        .toList();
  }

  private List<FittingPair> readLabelled(Path folder) throws IOException {
    List<SentencePair> texts =
        read(folder.resolve("source.txt"), folder.resolve("translation.txt"));
    List<String> lines = Files.readAllLines(folder.resolve("labels.jsonl"));
    var examples = new ArrayList<FittingPair>();
    for (int k = 0; k < texts.size(); k++) {
      JsonObject label = JsonParser.parseString(lines.get(k)).getAsJsonObject();
      var omitted = new ArrayList<Span>();
      label
          .getAsJsonArray("omitted")
          .forEach(
              span ->
                  omitted.add(
                      new Span(
                          span.getAsJsonArray().get(0).getAsInt(),
                          span.getAsJsonArray().get(1).getAsInt())));
      boolean addition = label.get("addition").getAsBoolean();
      Boolean omission = addition ? null : label.get("omission").getAsBoolean();
      examples.add(
          new FittingPair(
              texts.get(k), label.get("talk").getAsString(), omission, addition, omitted, null));
    }
    return examples;
  }

  /** Scores each talk by a fit that leaves it out. */
  private static void reportHeldOut(
      List<FittingPair> examples, Map<Sentence, EncodedText> encoded) {
    var omissions = new RocArea();
    var additions = new RocArea();
    int sound = 0;
    int alarms = 0;
    for (String talk :
        examples.stream()
            .map(FittingPair::talk)
            .filter(each -> !each.isEmpty())
            .distinct()
            .toList()) {
      var fit =
          new CoefficientFit(
              examples.stream().filter(each -> !each.talk().equals(talk)).toList(), encoded);
      for (FittingPair example :
          examples.stream().filter(each -> each.talk().equals(talk)).toList()) {
        double omission = fit.omissionScore(example.pair());
        double addition = fit.additionScore(example.pair());
        if (example.omission() != null) {
          omissions.add(omission, example.omission());
        }
        additions.add(addition, example.addition());
        sound += example.isSound() ? 1 : 0;
        alarms += example.isSound() && Math.max(omission, addition) >= 0.5 ? 1 : 0;
      }
    }
    System.out.printf(
        Locale.ROOT,
        "each talk held out: omissions %.3f, additions %.3f; %d of %d sound segments flagged%n",
        omissions.area(),
        additions.area(),
        alarms,
        sound);
  }

  /** The chance that a faulty segment scores above a sound one. */
  private static final class RocArea {
    private final List<Double> faulty = new ArrayList<>();
    private final List<Double> sound = new ArrayList<>();

    void add(double score, boolean isFaulty) {
      (isFaulty ? faulty : sound).add(score);
    }

    double area() {
      return faulty.stream()
          .flatMapToDouble(f -> sound.stream().mapToDouble(s -> (1 + Math.signum(f - s)) / 2))
          .average()
          .orElse(Double.NaN);
    }
  }
}
