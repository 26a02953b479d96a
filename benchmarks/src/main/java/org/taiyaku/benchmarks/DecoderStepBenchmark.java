package org.taiyaku.benchmarks;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.taiyaku.core.Workers;
import org.taiyaku.core.search.Batching;
import org.taiyaku.core.search.Beam;
import org.taiyaku.core.search.Markers;
import org.taiyaku.core.search.StepFunction.Outcome;
import org.taiyaku.core.search.StepFunction.Row;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.folder.JsonSettings;
import org.taiyaku.pretrained.folder.NumberType;
import org.taiyaku.pretrained.folder.StoredTensor;
import org.taiyaku.pretrained.folder.WeightFile;
import org.taiyaku.pretrained.layers.WeightPacker;
import org.taiyaku.pretrained.transformer.MarianWeights;
import org.taiyaku.pretrained.transformer.Transformer;
import org.taiyaku.pretrained.transformer.TransformerDecoder;
import org.taiyaku.pretrained.transformer.TransformerDecoder.State;

/** The ninth step of a Transformer of OPUS-MT's size, for beams of 4 over sources of 30 pieces. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp first.
public class DecoderStepBenchmark extends KernelBenchmark {
  private static final int PIECES = 58101;
  private static final int WIDTH = 512;
  private static final int INNER = 2048;
  private static final int LAYERS = 6;
  private static final String CONFIG =
      """
      {"vocab_size": %1$s, "d_model": %2$s, "activation_function": "swish",
       "encoder_ffn_dim": %3$s, "encoder_layers": %4$s, "encoder_attention_heads": 8,
       "decoder_ffn_dim": %3$s, "decoder_layers": %4$s, "decoder_attention_heads": 8}
      """
          .formatted(PIECES, WIDTH, INNER, LAYERS);

  @Param({"FLOAT32", "INT8"})
  public Precision precision;

  @Param({"1", "16"})
  public int sentences;

  private TransformerDecoder decoder;
  private List<Row<State>> rows;

  @Setup
  public void setUp() throws IOException {
    decoder = new TransformerDecoder(network(), 0);
    List<int[]> sources =
        IntStream.range(0, sentences).mapToObj(s -> IntStream.range(s, s + 30).toArray()).toList();
    var markers = new Markers(PIECES - 1, PIECES - 2, Set.of());
    List<Beam<State>> beams =
        decoder.start(sources).stream().map(state -> new Beam<>(state, markers, 4, 30)).toList();
    for (int step = 0; step < 8; step++) {
      Batching.step(decoder, beams);
    }
    rows = beams.stream().flatMap(beam -> beam.rows().stream()).toList();
    if (rows.size() != 4 * sentences) {
      throw new IllegalStateException("a hypothesis has ended, so the step would do too little");
    }
  }

  /** A step leaves its states alone, so the same one can be taken again. */
  @Benchmark
  public List<Outcome<State>> step() {
    return decoder.step(rows);
  }

  /** Every tensor is read from the start of one file of random numbers. */
  private Transformer network() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * PIECES * WIDTH).order(LITTLE_ENDIAN);
    var random = new SplittableRandom(1);
    for (FloatBuffer numbers = bytes.asFloatBuffer(); numbers.hasRemaining(); ) {
      numbers.put(random.nextFloat(-0.05f, 0.05f));
    }
    Path file = Files.createTempFile("weights", ".bin");
    try {
      Files.write(file, bytes.array());
      var tensors = new HashMap<String, StoredTensor>();
      shapes()
          .forEach(
              (name, shape) ->
                  tensors.put(
                      name, new StoredTensor(file, 0, bytes.capacity(), NumberType.F32, shape)));
      return MarianWeights.read(
          new JsonSettings(file, JsonParser.parseString(CONFIG).getAsJsonObject()),
          new WeightPacker(new WeightFile(file, tensors), kernels(), precision),
          Workers.CALLER);
    } finally {
      Files.delete(file);
    }
  }

  private static Map<String, List<Long>> shapes() {
    var shapes = new HashMap<String, List<Long>>();
    addLayer(shapes, "model.shared", PIECES, WIDTH);
    for (int n = 0; n < 2 * LAYERS; n++) {
      String layer = "model." + (n < LAYERS ? "encoder" : "decoder") + ".layers." + n % LAYERS;
      for (String attention : List.of(layer + ".self_attn", layer + ".encoder_attn")) {
        for (String matrix : List.of(".q_proj", ".k_proj", ".v_proj", ".out_proj")) {
          addLayer(shapes, attention + matrix, WIDTH, WIDTH);
        }
        addLayer(shapes, attention + "_layer_norm", WIDTH);
      }
      addLayer(shapes, layer + ".fc1", INNER, WIDTH);
      addLayer(shapes, layer + ".fc2", WIDTH, INNER);
      addLayer(shapes, layer + ".final_layer_norm", WIDTH);
    }
    return shapes;
  }

  private static void addLayer(Map<String, List<Long>> shapes, String name, long... shape) {
    shapes.put(name + ".weight", Arrays.stream(shape).boxed().toList());
    shapes.put(name + ".bias", List.of(shape[0]));
  }
}
