package org.taiyaku.pretrained.encoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.pretrained.bert.BertWeights;
import org.taiyaku.pretrained.encoder.TextEncoder.Readout;
import org.taiyaku.pretrained.encoder.Unmatched.SideFeature;
import org.taiyaku.pretrained.encoder.Unmatched.WordFeature;
import org.taiyaku.pretrained.folder.JsonSettings;
import org.taiyaku.pretrained.folder.ModelFolder;

/**
 * What was measured of one encoder, so that its vectors can give probabilities. The command {@code
 * Calibrate} in {@code benchmarks} writes these, and docs/pretrained.md gives its inputs.
 *
 * @param fingerprint a few of the model's weights, by which it is known in any folder
 */
public record EncoderCalibration(
    String name,
    List<Double> fingerprint,
    Readout readout,
    CosineScale scale,
    Coefficients<WordFeature> words,
    Coefficients<SideFeature> omission,
    Coefficients<SideFeature> addition) {
  private static final String FILE = "taiyaku-calibration.json";
  private static final List<String> SHIPPED = List.of("labse", "minilm", "mbert", "xlm-r");
  private static final int FINGERPRINT_LENGTH = 4;
  // Wide enough for a copy in bfloat16.
  private static final double TOLERANCE = 0.005;

  /** The calibration in a model's own folder, or else the one shipped for its weights. */
  static Optional<EncoderCalibration> find(ModelFolder folder, BertWeights weights) {
    if (folder.has(FILE)) {
      JsonSettings json = JsonSettings.read(folder.file(FILE));
      EncoderCalibration own = read(json);
      if (!own.fits(weights)) {
        throw json.damaged("this calibration was made for other weights");
      }
      return Optional.of(own);
    }
    return SHIPPED.stream()
        .map(EncoderCalibration::shipped)
        .filter(each -> each.fits(weights))
        .findFirst();
  }

  static EncoderCalibration shipped(String name) {
    String file = name + ".json";
    try (var in =
        new InputStreamReader(
            Objects.requireNonNull(EncoderCalibration.class.getResourceAsStream(file)), UTF_8)) {
      return read(new JsonSettings(Path.of(file), JsonParser.parseReader(in).getAsJsonObject()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The start of the top layer's last bias, which any further training moves. */
  public static List<Double> fingerprintOf(BertWeights weights) {
    float[] bias = weights.outputBias(weights.shape().layers());
    return IntStream.range(0, Math.min(FINGERPRINT_LENGTH, bias.length))
        .mapToObj(u -> (double) bias[u])
        .toList();
  }

  /** The text of a calibration's file. */
  public String toJson() {
    var json = new JsonObject();
    var values = new JsonArray();
    fingerprint.forEach(value -> values.add(rounded(value)));
    json.addProperty("name", name);
    json.add("fingerprint", values);
    json.addProperty("word_layer", readout.wordLayer());
    json.addProperty("pooling", Coefficients.nameOf(readout.pooling()));
    json.addProperty("window", readout.window());
    json.addProperty("unrelated_cosine", rounded(scale.unrelated()));
    json.addProperty("related_cosine", rounded(scale.related()));
    json.add("words", words.toJson());
    json.add("omission", omission.toJson());
    json.add("addition", addition.toJson());
    return new GsonBuilder().setPrettyPrinting().create().toJson(json) + "\n";
  }

  static BigDecimal rounded(double value) {
    return new BigDecimal(value, new MathContext(4));
  }

  private static EncoderCalibration read(JsonSettings json) {
    Pooling pooling =
        Arrays.stream(Pooling.values())
            .filter(each -> Coefficients.nameOf(each).equals(json.text("pooling")))
            .findFirst()
            .orElseThrow(() -> json.unsupported("the pooling " + json.text("pooling")));
    return new EncoderCalibration(
        json.text("name"),
        json.list("fingerprint", JsonElement::getAsDouble),
        new Readout(json.size("word_layer"), pooling, json.size("window")),
        new CosineScale(json.number("unrelated_cosine", 0), json.number("related_cosine", 1)),
        Coefficients.read(json.child("words"), WordFeature.class),
        Coefficients.read(json.child("omission"), SideFeature.class),
        Coefficients.read(json.child("addition"), SideFeature.class));
  }

  private boolean fits(BertWeights weights) {
    List<Double> found = fingerprintOf(weights);
    return readout.wordLayer() <= weights.shape().layers()
        && found.size() == fingerprint.size()
        && IntStream.range(0, found.size())
            .allMatch(
                u ->
                    Math.abs(found.get(u) - fingerprint.get(u))
                        <= TOLERANCE * Math.abs(found.get(u)));
  }
}
