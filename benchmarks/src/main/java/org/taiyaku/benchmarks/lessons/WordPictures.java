package org.taiyaku.benchmarks.lessons;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.search.ForcedDecoding;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.nmt.network.Network;
import org.taiyaku.nmt.network.Weights;
import org.taiyaku.nmt.search.LstmDecoder;
import org.taiyaku.nmt.subword.Subwords;
import org.taiyaku.rerank.OmissionDetector.Score;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.ibm.IbmAligner;
import org.taiyaku.smt.align.ibm.IbmDirection;
import org.taiyaku.smt.align.ibm.IbmStage;

/** What the models make of each word of a pair: attention, link posteriors, omission scores. */
final class WordPictures {
  private static final String ALIGNED = "I will go to Yokohama with my family tomorrow.";

  private WordPictures() {}

  /** The inside of a neural model, which its API keeps to itself. */
  private record Forward(Subwords source, Subwords target, Network network) {
    static Forward read(ModelFile.Input in) {
      Subwords source = Subwords.read(in);
      Subwords target = Subwords.read(in);
      in.readDouble();
      return new Forward(source, target, new Network(Kernels.best(), Weights.read(in)));
    }
  }

  /** α for each step of a forced decoding. */
  static String attention(Toy toy) {
    Forward model = toy.file().parse("neural-forward", Forward::read);
    int[] from = model.source.encode(toy.source().tokenize(Toy.SOURCE).words()).pieces();
    int[] to = model.target.encode(toy.target().tokenize(Toy.COMPLETE).words()).pieces();
    List<Prefix> steps =
        ForcedDecoding.run(new LstmDecoder(model.network), LstmDecoder.MARKERS, from, to).steps();
    var alpha = new float[from.length][to.length];
    for (int i = 0; i < to.length; i++) {
      for (int j = 0; j < from.length; j++) {
        alpha[j][i] = steps.get(i).attention()[j];
      }
    }
    var svg =
        new Svg(170 + 22 * to.length, 110 + 22 * from.length, "Attention: each column sums to 1");
    svg.heatMap(146, 40, 22, spell(model.source, from), spell(model.target, to), alpha);
    return svg.toString();
  }

  private static List<String> spell(Subwords subwords, int[] pieces) {
    return Arrays.stream(pieces)
        .mapToObj(piece -> piece == Subwords.END ? "END" : Toy.glossed(subwords.letters(piece)))
        .toList();
  }

  /** One training pair's posteriors under three models, with English producing Japanese. */
  static String posteriors(Toy toy) {
    List<SentencePair> pairs = toy.model().memory().pairs();
    var japanese = new HashMap<String, Integer>();
    var english = new HashMap<String, Integer>();
    int[][] f = pairs.stream().map(pair -> number(pair.source(), japanese)).toArray(int[][]::new);
    int[][] e = pairs.stream().map(pair -> number(pair.target(), english)).toArray(int[][]::new);
    var corpus = new Bitext(f, e, japanese.size() + 1, english.size() + 1);
    int n = pairs.stream().map(pair -> pair.target().text()).toList().indexOf(ALIGNED);
    List<String> rows = pairs.get(n).source().words().stream().map(Toy::glossed).toList();
    List<String> columns =
        Stream.concat(Stream.of("NULL"), pairs.get(n).target().words().stream()).toList();

    int panel = 16 * columns.size() + 16;
    var svg =
        new Svg(120 + 3 * panel, 132 + 16 * rows.size(), "Link posteriors: each row sums to 1");
    List<IbmStage> methods = List.of(IbmStage.MODEL_1, IbmStage.HMM, IbmStage.MODEL_4);
    List<String> names = List.of("Model 1", "HMM", "Model 4");
    for (int k = 0; k < methods.size(); k++) {
      IbmDirection model = IbmAligner.train(methods.get(k), corpus, Workers.CALLER).reverse();
      float[][] posteriors = model.guess(f[n], e[n]).posteriors();
      svg.text(120 + k * panel, 50, Svg.START + Svg.BOLD, names.get(k));
      svg.heatMap(120 + k * panel, 58, 16, k == 0 ? rows : List.of(), columns, posteriors);
    }
    return svg.toString();
  }

  private static int[] number(Sentence sentence, Map<String, Integer> ids) {
    return sentence.words().stream()
        .mapToInt(word -> ids.computeIfAbsent(word.toLowerCase(Locale.ROOT), w -> ids.size() + 1))
        .toArray();
  }

  /** Each source word's scores against a translation that lacks a phrase. */
  static String omissions(Toy toy) throws IOException {
    var segments = Corpus.of(List.of(Toy.SOURCE), List.of(Toy.PARTIAL)).readAll();
    List<Score> scores = List.of(Score.ATN_P, Score.ATN_R, Score.BT_P, Score.BT_R, Score.LEXICAL);
    var columns = new ArrayList<List<Check.Word>>();
    for (Score score : scores) {
      CheckOptions options = CheckOptions.DEFAULT.withScore(score);
      columns.add(toy.model().check(segments, options, Workers.CALLER).get(0).words());
    }
    int words = columns.get(0).size();
    var svg = new Svg(660, 70 + 19 * words, "Scores against “" + Toy.PARTIAL + "”");
    for (int j = 0; j < words; j++) {
      svg.text(124, 71 + 19 * j, Svg.END, Toy.glossed(columns.get(0).get(j).text()));
    }
    for (int k = 0; k < scores.size(); k++) {
      int x = 134 + 104 * k;
      List<Check.Word> column = columns.get(k);
      double most = column.stream().mapToDouble(Check.Word::score).max().orElseThrow();
      svg.text(x, 50, Svg.START + Svg.BOLD, scores.get(k).toString());
      svg.line(x, 56, x, 58 + 19 * words, Svg.PALE);
      for (int j = 0; j < words; j++) {
        Check.Word word = column.get(j);
        int length = (int) Math.round(66 * Math.max(0, word.score()) / Math.max(1, most));
        svg.box(x, 60 + 19 * j, length, 14, Svg.fill(word.score() == most ? Svg.ORANGE : Svg.BLUE));
        String label = Svg.round(word.score(), 1);
        svg.text(x + length + 4, 71 + 19 * j, "font-size='11'" + Svg.fill(Svg.GREY), label);
      }
    }
    return svg.toString();
  }
}
