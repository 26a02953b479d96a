package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/** The model that {@code train} leaves while its networks are trained. */
class InterimModelTest {
  private Workspace files;
  private Path corpus;
  private Path model;
  private Path beside;

  @FunctionalInterface
  private interface Action {
    void run() throws IOException;
  }

  @BeforeEach
  void write(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    corpus = files.file("corpus.tsv", "red car\tvoiture rouge\nred house\tmaison rouge\n");
    model = directory.resolve("model");
    beside = directory.resolve("model.interim");
  }

  private List<Object> train(Object... more) {
    return List.of("train", corpus, "-o", model, "--sizes", "4,4,4", "--epochs", 2, List.of(more));
  }

  /** Trains, and acts as soon as the interim model is announced. Returns the messages. */
  private static String meanwhile(List<Object> command, Action action) {
    var err =
        new ByteArrayOutputStream() {
          boolean acted;

          @Override
          public void flush() throws IOException {
            if (!acted && toString(UTF_8).contains("without its networks")) {
              acted = true;
              action.run();
            }
          }
        };
    var terminal =
        new Terminal(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false, false);
    int exit = Main.run(terminal, Run.strings(command));
    assertTrue(exit == 0 && err.acted, err.toString(UTF_8));
    return err.toString(UTF_8);
  }

  private void change(String verb, Path path, String pair) throws IOException {
    Run.of(verb, "-m", path, files.file("pair.tsv", pair + "\n")).lines();
  }

  private static List<String> corrections(Path path) throws IOException {
    return Taiyaku.load(path).corrections().stream().map(Segment::target).toList();
  }

  @Test
  void aNewModelWorksBeforeItsNetworksAndKeepsWhatItIsTaughtMeanwhile() throws IOException {
    String messages =
        meanwhile(
            train(),
            () -> {
              Taiyaku interim = Taiyaku.load(model);
              assertFalse(interim.engines().contains(Engine.NEURAL));
              assertEquals("maison rouge", interim.translate("red house").text());
              assertEquals(List.of(), interim.check("red car", "voiture rouge").omitted());
              change("add", model, "blue car\tauto bleue");
            });
    assertTrue(messages.contains("Training the networks will take about"), messages);
    Taiyaku finished = Taiyaku.load(model);
    assertTrue(finished.engines().contains(Engine.NEURAL) && !finished.isInterim());
    assertEquals(List.of("auto bleue"), corrections(model));
  }

  @Test
  void anOlderModelStaysUntilTheEndAndBothAreHeeded() throws IOException {
    Run.of(train("--to", "fr", "--engine", "statistical")).lines();
    change("add", model, "one\tun\ntwo\tdeux");
    byte[] older = Files.readAllBytes(model);
    meanwhile(
        train("--to", "fr"),
        () -> {
          assertArrayEquals(older, Files.readAllBytes(model));
          assertEquals(List.of("un", "deux"), corrections(beside));
          change("remove", model, "one\tun");
          change("add", model, "three\ttrois");
          change("add", beside, "four\tquatre");
        });
    assertEquals(List.of("deux", "trois", "quatre"), corrections(model));
    assertFalse(Files.exists(beside));
  }

  @Test
  void forceDropsOnlyTheCorrectionsThatCameBeforeIt() throws IOException {
    Run.of(train("--engine", "statistical")).lines();
    change("add", model, "one\tun");
    meanwhile(train("--force"), () -> change("add", beside, "two\tdeux"));
    assertEquals(List.of("deux"), corrections(model));
  }

  @Test
  void aStoppedTrainingsModelGivesWayOnlyToOneFromItsOwnCorpus() throws IOException {
    Taiyaku.InterimListener stop =
        interim -> {
          interim.add("one", "un").save(model);
          throw new CancellationException();
        };
    assertThrows(
        CancellationException.class,
        () -> Taiyaku.train(Corpus.of(corpus), TrainOptions.DEFAULT, stop, Workers.CALLER));
    Run.of("train", files.file("other.tsv", "red\trot\n"), "-o", model)
        .assertFails(1, "a correction would be lost");
    meanwhile(train("--resume"), () -> assertFalse(Files.exists(beside)));
    assertEquals(List.of("un"), corrections(model));
  }

  @Test
  void aFileOfTheUsersOwnUnderTheInterimNameIsLeftAlone() throws IOException {
    Run.of(train("--engine", "statistical")).lines();
    Files.copy(model, beside);
    Run.of(train()).assertFails(1, "model.interim");
    assertTrue(Files.exists(beside));
  }

  @Test
  void aCheckpointThatCannotBeResumedIsRefusedBeforeAnythingIsWritten() throws IOException {
    Files.createDirectory(files.directory().resolve("model.checkpoint"));
    files.file("model.checkpoint/forward", "damaged");
    Run.of(train("--resume")).assertFails(1, "forward");
    assertFalse(Files.exists(model));
  }
}
