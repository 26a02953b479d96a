package org.taiyaku.benchmarks.encoders;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.pretrained.bert.Bert;
import org.taiyaku.pretrained.bert.BertShape;
import org.taiyaku.pretrained.bert.BertWeights;
import org.taiyaku.pretrained.folder.ModelFolder;
import org.taiyaku.pretrained.layers.WeightPacker;
import org.taiyaku.pretrained.pieces.PieceTokenizer;
import org.taiyaku.pretrained.pieces.TextPiece;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;

/**
 * {@code ChooseLayer SOURCE TARGET FOLDER...} trains the aligner on a tokenised corpus, and prints
 * how well each layer of each encoder agrees with it: the F1 of linking the pieces that are each
 * other's closest. No link that a person made is used.
 */
public final class ChooseLayer {
  private static final int TRAINING_PAIRS = 15_000;
  private static final int SAMPLE = 70;
  private static final int MAX_WORDS = 40;
  private static final Kernels KERNELS = Kernels.best();

  private ChooseLayer() {}

  /** Runs the command. */
  public static void main(String[] args) throws IOException {
    List<SentencePair> pairs =
        Corpus.of(Path.of(args[0]), Path.of(args[1])).readAll().stream()
            .limit(TRAINING_PAIRS)
            .map(segment -> SentencePair.ofTokens(segment.source(), segment.target()))
            .toList();
    List<SentencePair> fitting =
        pairs.stream()
            .filter(
                pair ->
                    pair.isUsable() && pair.source().size() + pair.target().size() <= 2 * MAX_WORDS)
            .toList();
    List<SentencePair> sample =
        IntStream.range(0, SAMPLE).mapToObj(k -> fitting.get(k * fitting.size() / SAMPLE)).toList();
    try (Workers workers = Workers.allCores(Progress.NONE)) {
      Aligner aligner = Aligner.train(pairs, Aligner.Options.DEFAULT, workers);
      List<Alignment.Gold> wanted =
          sample.stream()
              .map(aligner::align)
              .map(links -> new Alignment.Gold(links, links))
              .toList();
      for (String folder : List.of(args).subList(2, args.length)) {
        System.out.println(
            folder + agreement(new ModelFolder(Path.of(folder)), sample, wanted, workers));
      }
    }
  }

  private static String agreement(
      ModelFolder folder, List<SentencePair> sample, List<Alignment.Gold> wanted, Workers workers) {
    BertShape shape = BertShape.read(folder.config());
    PieceTokenizer tokenizer = PieceTokenizer.read(folder.file("tokenizer.json"));
    var bert =
        new Bert(
            new BertWeights(new WeightPacker(folder.weights(), Precision.FLOAT32), shape),
            shape.layers(),
            workers);
    var pieces = new ArrayList<List<TextPiece>>();
    for (SentencePair pair : sample) {
      pieces.add(tokenizer.cut(pair.source().text()));
      pieces.add(tokenizer.cut(pair.target().text()));
    }
    Bert.Batch batch = bert.start(pieces.stream().map(tokenizer::framed).toList());
    var line = new StringBuilder();
    for (int layer = 1; layer <= shape.layers(); layer++) {
      List<float[][]> states = batch.statesAt(layer, workers);
      var found = new ArrayList<Alignment>();
      for (int k = 0; k < sample.size(); k++) {
        List<TextPiece> source = pieces.get(2 * k);
        List<TextPiece> target = pieces.get(2 * k + 1);
        float[][] f = units(states.get(2 * k), tokenizer.openingLength(), source.size());
        float[][] e = units(states.get(2 * k + 1), tokenizer.openingLength(), target.size());
        int[] forward = closest(f, e);
        int[] backward = closest(e, f);
        var links = new ArrayList<Alignment.Link>();
        for (int j = 0; j < forward.length; j++) {
          if (backward[forward[j]] == j) {
            links.add(
                new Alignment.Link(
                    wordOf(source.get(j), sample.get(k).source()),
                    wordOf(target.get(forward[j]), sample.get(k).target()),
                    1));
          }
        }
        found.add(new Alignment(links));
      }
      line.append(
          String.format(
              Locale.ROOT,
              "  %d: %.1f",
              layer,
              100 * (1 - Alignment.Score.of(found, wanted).errorRate())));
    }
    return line.toString();
  }

  private static float[][] units(float[][] states, int first, int count) {
    float[][] rows = Tensors.select(states, IntStream.range(first, first + count).toArray());
    for (float[] row : rows) {
      Tensors.scale((float) (1 / Math.sqrt(KERNELS.dot(row, row))), row);
    }
    return rows;
  }

  private static int[] closest(float[][] from, float[][] among) {
    float[][] cosines = KERNELS.packTransposed(among).times(from);
    return IntStream.range(0, from.length)
        .map(j -> KERNELS.indexAbove(cosines[j], 0, Math.nextDown(KERNELS.max(cosines[j]))))
        .toArray();
  }

  private static int wordOf(TextPiece piece, Sentence text) {
    return IntStream.range(0, text.size())
        .filter(word -> text.end(word) > piece.start())
        .findFirst()
        .orElse(text.size() - 1);
  }
}
