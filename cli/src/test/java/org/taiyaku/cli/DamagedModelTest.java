package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.TranslateOptions;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralModel;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.nmt.NeuralTrainer;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;

/** A part that was damaged behind a right checksum is refused, or gives results that are usable. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class DamagedModelTest {
  private static final List<Segment> PAIRS = pairs();
  private static final Segment NEW =
      Segment.of("new", 1, "", "明日は%sと空港に行きます。", "I will go with %s.");
  private static final NeuralOptions NETWORK =
      NeuralOptions.DEFAULT.withSizes(4, 4, 4).withBatchSize(8);
  static final byte[] MODEL = model();

  private static List<Segment> pairs() {
    try {
      return Corpus.of(Shared.CORPUS).readAll().subList(0, 50);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] model() {
    try {
      var options =
          TrainOptions.DEFAULT
              .withNeural(NETWORK.withEpochs(1))
              .withDevelopment(Corpus.of(PAIRS.subList(28, 50)));
      return bytes(
          Taiyaku.train(Corpus.of(PAIRS.subList(0, 28)), options, Workers.CALLER)
              .add("はい。", "Yes."));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] bytes(Taiyaku model) throws IOException {
    var out = new ByteArrayOutputStream();
    model.save(out);
    return out.toByteArray();
  }

  static void use(byte[] file) throws IOException {
    Taiyaku model = Taiyaku.load(new ByteArrayInputStream(file));
    assertFalse(model.info().isEmpty());
    List<Segment> pairs = List.of(NEW, PAIRS.get(0));
    List<String> sources = pairs.stream().map(Segment::source).toList();
    align(model);
    for (var score : List.of(OmissionDetector.Score.BEST, OmissionDetector.Score.BT_P)) {
      for (Check check :
          model.check(pairs, CheckOptions.DEFAULT.withScore(score), Workers.CALLER)) {
        assertFinite(check.score());
        check.words().forEach(word -> assertFinite(word.score()));
      }
    }
    for (Engine engine : Engine.values()) {
      var options = TranslateOptions.DEFAULT.withEngine(engine).withBeam(2).withShortlist(true);
      model
          .translate(sources, options, Workers.CALLER)
          .forEach(found -> assertFinite(found.nBest().get(0).score()));
    }
    model.search(NEW.source(), 2).forEach(match -> assertFinite(match.score()));
    assertEquals(
        NEW.target(), model.add(NEW.source(), NEW.target()).translate(NEW.source()).text());
  }

  static void align(Taiyaku model) {
    for (Segment pair : List.of(NEW, PAIRS.get(0))) {
      for (Alignment.Link link : model.align(pair.source(), pair.target()).alignment().links()) {
        assertTrue(link.confidence() >= 0 && link.confidence() <= 1, link.toString());
      }
    }
  }

  private static void assertFinite(double score) {
    assertTrue(Double.isFinite(score), "a score of " + score);
  }

  @Example
  void theUndamagedModelDoesAllThatTheOthersAreAskedTo() throws IOException {
    use(MODEL);
  }

  @Property(seed = "1", tries = 300)
  void everyPart(@ForAll long seed) throws IOException {
    byte[] damaged = Damage.part(MODEL, seed);
    Damage.assertWorksOrIsRefused("model", () -> use(damaged));
  }

  static byte[] aligner(Aligner.Method method) throws IOException {
    return bytes(
        Taiyaku.trainAligner(
            Corpus.of(PAIRS.subList(0, 4)), Aligner.Options.of(method), false, 1, Workers.CALLER));
  }

  @Property(seed = "1", tries = 12)
  void everyAligner(@ForAll Aligner.Method method, @ForAll long seed) throws IOException {
    byte[] whole = aligner(method);
    for (int k = 0; k < 20; k++) {
      byte[] damaged = Damage.part(whole, seed + k);
      Damage.assertWorksOrIsRefused(
          "model", () -> align(Taiyaku.load(new ByteArrayInputStream(damaged))));
    }
  }

  /**
   * A count or a weight that is absurd, at each place in the small parts and the detector's end.
   */
  @Example
  void absurdCountsAndWeights() throws IOException {
    Map<String, byte[]> parts = Damage.parts(MODEL);
    int judge = parts.get("detector").length;
    for (int at = judge - 4; at > judge - 1600; at -= 4) {
      byte[] damaged = Damage.withInt(parts.get("detector"), at, 1 << 28);
      ModelFile file =
          ModelFile.read(
              new ByteArrayInputStream(Damage.archive(Map.of("detector", damaged))), "model");
      Damage.assertWorksOrIsRefused("model", () -> file.parse("detector", OmissionDetector::read));
    }
    parts.put(
        "rerankers", Damage.withInt(parts.get("rerankers"), 4 * Double.BYTES + 4, 0x7fe00000));
    assertThrows(InputException.class, () -> use(Damage.archive(parts)));
  }

  @Property(seed = "1", tries = 200)
  void theContainer(@ForAll long seed) {
    var random = new Random(seed);
    byte[] damaged = MODEL.clone();
    // The first entries' headers hold the sizes, and are a tiny share of the file.
    int at = random.nextInt(random.nextBoolean() ? 400 : damaged.length - Integer.BYTES);
    ByteBuffer.wrap(damaged).putInt(at, random.nextBoolean() ? -1 : random.nextInt());
    Damage.assertWorksOrIsRefused(
        "model",
        () -> assertArrayEquals(MODEL, bytes(Taiyaku.load(new ByteArrayInputStream(damaged)))));
  }

  /** Trains from a checkpoint to the end, or from nothing to the first checkpoint. */
  static NeuralTrainer.Models train(Path checkpoints, boolean resume) throws IOException {
    List<SentencePair> pairs =
        List.of(SentencePair.ofTokens("a b", "x y"), SentencePair.ofTokens("b c", "y z"));
    var stop =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public boolean cancelled() {
            return !resume && NeuralTrainer.hasCheckpoints(checkpoints);
          }
        };
    return NeuralTrainer.train(
        pairs,
        pairs,
        NETWORK.withEpochs(2).withCheckpoints(checkpoints, resume),
        new Workers(1, stop));
  }

  @Property(seed = "1", tries = 10)
  void everyPartOfACheckpoint(@ForAll long seed) throws IOException {
    Path directory = Shared.FILES.directory().resolve("damaged.checkpoint");
    NeuralTrainer.deleteCheckpoints(directory);
    assertThrows(CancellationException.class, () -> train(directory, false));
    byte[] whole = Files.readAllBytes(directory.resolve("forward"));
    for (int k = 0; k < 15; k++) {
      Files.write(directory.resolve("forward"), Damage.part(whole, seed + k));
      Damage.assertWorksOrIsRefused("damaged.checkpoint", () -> resume(directory));
    }
  }

  static void resume(Path directory) throws IOException {
    NeuralModel resumed = train(directory, true).forward();
    assertFinite(
        resumed.translate(List.of(List.of("a")), 1, Workers.CALLER).get(0).get(0).logProbability());
  }
}
