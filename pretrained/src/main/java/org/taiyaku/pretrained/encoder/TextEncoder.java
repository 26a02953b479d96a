package org.taiyaku.pretrained.encoder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Tensors;
import org.taiyaku.pretrained.bert.Bert;
import org.taiyaku.pretrained.bert.BertShape;
import org.taiyaku.pretrained.bert.BertWeights;
import org.taiyaku.pretrained.folder.ModelFaults;
import org.taiyaku.pretrained.folder.ModelFolder;
import org.taiyaku.pretrained.layers.Linear;
import org.taiyaku.pretrained.pieces.PieceTokenizer;
import org.taiyaku.pretrained.pieces.TextPiece;

/** Gives texts of any length their vectors. A text's vectors depend on no other text. */
public final class TextEncoder {
  // Enough rows to pay for reading the weights, and few enough to share the work out evenly.
  private static final int BATCH_ROWS = 256;

  private final Kernels kernels = Kernels.best();
  private final ModelFolder folder;
  private final BertShape shape;
  private final Readout readout;
  private final PieceTokenizer tokenizer;
  private final Bert bert;
  private final @Nullable Linear pooler;

  /**
   * Where vectors are read from the network.
   *
   * @param wordLayer the layer whose states stand for words, from 1
   * @param window the most pieces read at once, which for a sentence encoder is what it was trained
   *     on
   */
  public record Readout(int wordLayer, Pooling pooling, int window) {}

  @SuppressWarnings("ArrayRecordComponent") // Only ever taken apart.
  private record Window(List<float[]> states, float[] whole) {}

  /** Reads the tokeniser, and meanwhile the layers that the readout needs. */
  public TextEncoder(ModelFolder folder, BertWeights weights, Readout readout, Workers workers) {
    this.folder = folder;
    this.shape = weights.shape();
    this.readout = readout;
    int depth = readout.pooling == Pooling.WORD_LAYER_MEAN ? readout.wordLayer : shape.layers();
    var tokenizers = new PieceTokenizer[1];
    var networks = new Bert[1];
    List<Runnable> jobs =
        List.of(
            () -> tokenizers[0] = PieceTokenizer.read(folder.file("tokenizer.json")),
            () -> networks[0] = new Bert(weights, depth, workers));
    workers.forEach(jobs.size(), job -> jobs.get(job).run());
    tokenizer = tokenizers[0];
    bert = networks[0];
    pooler = readout.pooling == Pooling.FIRST_PIECE ? weights.pooler() : null;
    if (tokenizer.size() > shape.vocabulary() || capacity() < 1) {
      throw ModelFaults.damaged(
          folder.file("tokenizer.json"), "this tokeniser is too large for the network");
    }
  }

  /** The model's own tokeniser. */
  public PieceTokenizer tokenizer() {
    return tokenizer;
  }

  /**
   * Encodes each text, and one that is repeated only once.
   *
   * @param wholes whether the vector of each whole text is wanted, which may need more layers
   */
  public List<EncodedText> encode(List<Sentence> sentences, boolean wholes, Workers workers) {
    List<CutText> texts =
        workers.map(sentences.stream().distinct().toList(), each -> new CutText(each, tokenizer));
    List<List<List<TextPiece>>> runs =
        texts.stream().map(text -> text.windows(capacity())).toList();
    List<int[]> ids = runs.stream().flatMap(List::stream).map(tokenizer::framed).toList();
    Iterator<Window> windows =
        workers.map(batches(ids, workers.threads()), batch -> run(batch, wholes, workers)).stream()
            .flatMap(List::stream)
            .iterator();
    var encoded = new HashMap<Sentence, EncodedText>();
    for (int t = 0; t < texts.size(); t++) {
      var states = new ArrayList<float[]>();
      var whole = new float[wholes ? shape.width() : 0];
      for (List<TextPiece> run : runs.get(t)) {
        Window window = windows.next();
        states.addAll(
            window.states.subList(
                tokenizer.openingLength(), tokenizer.openingLength() + run.size()));
        Tensors.addScaled(window.states.size(), window.whole, whole);
      }
      encoded.put(texts.get(t).sentence(), byWord(texts.get(t), states, unit(whole)));
    }
    return sentences.stream().map(encoded::get).toList();
  }

  private int capacity() {
    return Math.min(readout.window, shape.window()) - tokenizer.framed(List.of()).length;
  }

  /** Batches of about equal size, at least one for each thread if there are texts enough. */
  private static List<List<int[]>> batches(List<int[]> texts, int threads) {
    long total = texts.stream().mapToLong(ids -> ids.length).sum();
    double goal = Math.min(BATCH_ROWS, (double) total / threads);
    var batches = new ArrayList<List<int[]>>();
    for (int from = 0, to; from < texts.size(); from = to) {
      int rows = texts.get(from).length;
      for (to = from + 1; to < texts.size() && rows + texts.get(to).length / 2.0 <= goal; to++) {
        rows += texts.get(to).length;
      }
      batches.add(texts.subList(from, to));
    }
    return batches;
  }

  private List<Window> run(List<int[]> texts, boolean wholes, Workers workers) {
    Bert.Batch batch = bert.start(texts);
    List<float[][]> states = batch.statesAt(readout.wordLayer, workers);
    float[][] pooled = wholes ? pool(batch, states, workers) : Tensors.zeros(texts.size(), 0);
    return IntStream.range(0, texts.size())
        .mapToObj(
            t -> new Window(Arrays.stream(states.get(t)).map(this::unit).toList(), unit(pooled[t])))
        .toList();
  }

  private float[][] pool(Bert.Batch batch, List<float[][]> wordStates, Workers workers) {
    if (pooler != null) {
      float[][] pooled = pooler.apply(batch.firstStatesAt(shape.layers(), workers));
      Arrays.stream(pooled).forEach(row -> kernels.tanh(row, 0, row.length));
      return pooled;
    }
    List<float[][]> states =
        readout.pooling == Pooling.TOP_MEAN ? batch.statesAt(shape.layers(), workers) : wordStates;
    return states.stream().map(rows -> sum(Arrays.asList(rows))).toArray(float[][]::new);
  }

  private EncodedText byWord(CutText text, List<float[]> states, float[] whole) {
    var pieces = new ArrayList<List<TextPiece>>();
    var words = new float[text.sentence().size()][];
    for (int word = 0; word < words.length; word++) {
      pieces.add(text.ofWord(text.pieces(), word));
      words[word] = unit(sum(text.ofWord(states, word)));
    }
    return new EncodedText(text.sentence(), pieces, words, whole);
  }

  private float[] sum(List<float[]> rows) {
    var sum = new float[shape.width()];
    rows.forEach(row -> Tensors.add(row, sum));
    return sum;
  }

  /** Scales x to length 1, in place. */
  private float[] unit(float[] x) {
    float square = kernels.dot(x, x);
    if (!Float.isFinite(square)) {
      throw ModelFaults.damaged(folder.file(""), "its weights give values that are not numbers");
    }
    Tensors.scale(square == 0 ? 0 : (float) (1 / Math.sqrt(square)), x);
    return x;
  }
}
