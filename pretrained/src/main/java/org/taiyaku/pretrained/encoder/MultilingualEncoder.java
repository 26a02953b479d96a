package org.taiyaku.pretrained.encoder;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.bert.BertShape;
import org.taiyaku.pretrained.bert.BertWeights;
import org.taiyaku.pretrained.encoder.TextEncoder.Readout;
import org.taiyaku.pretrained.folder.ModelFolder;
import org.taiyaku.pretrained.layers.WeightPacker;
import org.taiyaku.pretrained.pieces.TextPiece;

/** A BERT or XLM-R encoder as an aligner, a scorer of completeness and a sentence encoder. */
public final class MultilingualEncoder implements PretrainedModel.Encoder {
  // The vectors of this many words are held at once.
  private static final int CHUNK_WORDS = 8000;
  private static final double MAX_UNKNOWN_SHARE = 0.25;
  // Model-written text on which an encoder that nobody calibrated shows the range of its cosines.
  private static final List<SentencePair> PROBES =
      List.of(
          SentencePair.ofTokens(
              "The old bridge was closed after the storm .",
              "Die alte Brücke wurde nach dem Sturm gesperrt ."),
          SentencePair.ofTokens(
              "She sells fresh bread to her neighbours every morning .",
              "Elle vend du pain frais à ses voisins chaque matin ."),
          SentencePair.ofTokens(
              "We cannot open the file without a password .",
              "No podemos abrir el archivo sin una contraseña ."));

  private final BertShape shape;
  private final TextEncoder encoder;
  private final EncoderCalibration calibration;
  private final boolean calibrated;

  private MultilingualEncoder(
      BertShape shape, TextEncoder encoder, EncoderCalibration calibration, boolean calibrated) {
    this.shape = shape;
    this.encoder = encoder;
    this.calibration = calibration;
    this.calibrated = calibrated;
  }

  /** Reads a model. One with no calibration borrows mBERT's, and vouches for no translation. */
  public static MultilingualEncoder read(ModelFolder folder, Precision precision, Workers workers) {
    BertShape shape = BertShape.read(folder.config());
    var weights = new BertWeights(new WeightPacker(folder.weights(), precision), shape);
    Optional<EncoderCalibration> known = EncoderCalibration.find(folder, weights);
    if (known.isPresent()) {
      return new MultilingualEncoder(
          shape,
          new TextEncoder(folder, weights, known.get().readout(), workers),
          known.get(),
          true);
    }
    var readout =
        new Readout(Math.max(1, 2 * shape.layers() / 3), Pooling.WORD_LAYER_MEAN, shape.window());
    var encoder = new TextEncoder(folder, weights, readout, workers);
    CosineScale scale =
        CosineScale.measure(
            encoder.encode(PROBES.stream().map(SentencePair::source).toList(), false, workers),
            encoder.encode(PROBES.stream().map(SentencePair::target).toList(), false, workers));
    EncoderCalibration lent = EncoderCalibration.shipped("mbert");
    var borrowed =
        new EncoderCalibration(
            "none, so no translation can be called ok",
            List.of(),
            readout,
            scale,
            lent.words(),
            lent.omission(),
            lent.addition());
    return new MultilingualEncoder(shape, encoder, borrowed, false);
  }

  @Override
  public List<WordLink> links(SentencePair pair) {
    return links(List.of(pair), Workers.CALLER).get(0);
  }

  @Override
  public List<List<WordLink>> links(List<SentencePair> pairs, Workers workers) {
    List<SentencePair> usable = pairs.stream().filter(SentencePair::isUsable).toList();
    var found =
        compare(usable, false, (source, target) -> softLinks(source, target).likely(), workers)
            .iterator();
    var links = new ArrayList<List<WordLink>>();
    pairs.forEach(pair -> links.add(pair.isUsable() ? found.next() : List.of()));
    return links;
  }

  @Override
  public List<Completeness> score(List<SentencePair> pairs, Workers workers) {
    return compare(pairs, true, this::completeness, workers);
  }

  @Override
  public float[][] embed(List<Sentence> sentences, Workers workers) {
    return inChunks(
            "Encoding",
            sentences,
            Sentence::size,
            chunk ->
                encoder.encode(chunk, true, workers).stream()
                    .map(text -> text.whole().clone())
                    .toList(),
            workers)
        .toArray(float[][]::new);
  }

  @Override
  public Map<String, String> info() {
    var info = new LinkedHashMap<String, String>();
    info.put("architecture", "encoder, " + shape.layers() + " layers of width " + shape.width());
    info.put("vocabulary", encoder.tokenizer().size() + " pieces");
    info.put("calibration", calibration.name());
    info.put("words read at layer", String.valueOf(calibration.readout().wordLayer()));
    return Collections.unmodifiableMap(info);
  }

  private SoftLinks softLinks(EncodedText source, EncodedText target) {
    return SoftLinks.of(calibration.scale().closeness(source, target));
  }

  private Completeness completeness(EncodedText source, EncodedText target) {
    SoftLinks links = softLinks(source, target);
    return new Completeness(
        new Unmatched(source, target, links).score(calibration.words(), calibration.omission()),
        new Unmatched(target, source, links.reversed())
            .score(calibration.words(), calibration.addition()),
        calibrated && isReadable(source) && isReadable(target));
  }

  /** Whether the vocabulary can spell most of the words that have letters. */
  private boolean isReadable(EncodedText text) {
    int content = 0;
    int unknown = 0;
    for (int word = 0; word < text.sentence().size(); word++) {
      if (Unmatched.isContent(text.sentence().word(word))) {
        content++;
        unknown +=
            text.pieces().get(word).stream()
                    .map(TextPiece::id)
                    .toList()
                    .contains(encoder.tokenizer().unknown())
                ? 1
                : 0;
      }
    }
    return unknown <= MAX_UNKNOWN_SHARE * content;
  }

  private <R> List<R> compare(
      List<SentencePair> pairs,
      boolean wholes,
      BiFunction<EncodedText, EncodedText, R> comparison,
      Workers workers) {
    return inChunks(
        "Comparing",
        pairs,
        pair -> pair.source().size() + pair.target().size(),
        chunk -> {
          List<Sentence> sides =
              chunk.stream().flatMap(pair -> Stream.of(pair.source(), pair.target())).toList();
          List<EncodedText> texts = encoder.encode(sides, wholes, workers);
          return workers.map(
              IntStream.range(0, chunk.size()).boxed().toList(),
              k -> comparison.apply(texts.get(2 * k), texts.get(2 * k + 1)));
        },
        workers);
  }

  private static <T, R> List<R> inChunks(
      String stage,
      List<T> items,
      ToIntFunction<T> words,
      Function<List<T>, List<R>> work,
      Workers workers) {
    var results = new ArrayList<R>();
    for (int from = 0, to = 0; from < items.size(); from = to) {
      workers.progress().update(stage, from, items.size());
      for (int held = 0; to < items.size() && held < CHUNK_WORDS; to++) {
        held += 1 + words.applyAsInt(items.get(to));
      }
      results.addAll(work.apply(items.subList(from, to)));
      workers.progress().update(stage, to, items.size());
    }
    return results;
  }
}
