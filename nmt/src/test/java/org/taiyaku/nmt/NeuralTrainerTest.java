package org.taiyaku.nmt;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Exchanger;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.coverage.Coverage;

class NeuralTrainerTest {
  private static final NeuralOptions SMALL =
      NeuralOptions.DEFAULT
          .withSizes(32, 32, 32)
          .withBatchSize(16)
          .withLearningRate(0.01)
          .withDropout(0.1);
  private static final List<SentencePair> CORPUS = corpus(1, 800);
  private static final List<SentencePair> UNSEEN = corpus(2, 40);
  private static final List<SentencePair> FEW = CORPUS.subList(0, 70);
  private static NeuralTrainer.Models models;

  /** The translation is the source backwards and in capitals. Some words are rare numbers. */
  private static List<SentencePair> corpus(long seed, int size) {
    var random = new Random(seed);
    var pairs = new ArrayList<SentencePair>();
    while (pairs.size() < size) {
      var words =
          new ArrayList<>(
              List.of("a", "b", "c", "d", "e", "f", "g", "h", "" + random.nextInt(1_000_000)));
      Collections.shuffle(words, random);
      List<String> chosen = words.subList(0, 2 + random.nextInt(4));
      String source = String.join(" ", chosen);
      Collections.reverse(chosen);
      pairs.add(SentencePair.ofTokens(source, String.join(" ", chosen).toUpperCase(Locale.ROOT)));
    }
    return pairs;
  }

  private static List<List<String>> sources() {
    return UNSEEN.stream().map(pair -> pair.source().words()).toList();
  }

  private static byte[] bytes(NeuralTrainer.Models trained) throws IOException {
    var out = new ByteArrayOutputStream();
    ModelFile.EMPTY
        .with("f", trained.forward()::write)
        .with("b", trained.backward()::write)
        .write(out);
    return out.toByteArray();
  }

  /** Records notes, and cancels once a share of the work is done. */
  private static final class Watcher implements Progress {
    final List<String> notes = new CopyOnWriteArrayList<>();
    private final double cancelAt;
    private volatile double share;

    Watcher(double cancelAt) {
      this.cancelAt = cancelAt;
    }

    @Override
    public void update(String stage, long done, long total) {
      share = (double) done / total;
    }

    @Override
    public void note(String message) {
      notes.add(message);
    }

    @Override
    public boolean cancelled() {
      return share > cancelAt;
    }
  }

  @BeforeAll
  static void train() throws IOException {
    models = NeuralTrainer.train(CORPUS, List.of(), SMALL.withEpochs(8), Workers.CALLER);
  }

  @Test
  void bothDirectionsTranslateUnseenSentencesAndCopyUnseenNumbers() {
    for (boolean forward : List.of(true, false)) {
      NeuralModel model = forward ? models.forward() : models.backward();
      long right =
          UNSEEN.stream()
              .map(pair -> forward ? pair : pair.reversed())
              .filter(
                  pair ->
                      model
                          .translate(List.of(pair.source().words()), 3, Workers.CALLER)
                          .get(0)
                          .get(0)
                          .words()
                          .equals(pair.target().words()))
              .count();
      assertTrue(right >= 36, right + " of 40");
    }
  }

  @Test
  void backTranslationPointsAtTheDroppedWord() {
    Hypothesis back =
        models
            .backward()
            .score(
                List.of(List.of("D", "B", "A")),
                List.of(List.of("a", "b", "c", "d")),
                Workers.CALLER)
            .get(0);
    double[] logProbabilities = back.wordLogProbabilities();
    assertEquals(
        2,
        IntStream.range(0, 4)
            .reduce((i, j) -> logProbabilities[j] < logProbabilities[i] ? j : i)
            .orElseThrow());
  }

  @Test
  void aResultDoesNotDependOnItsBatchTheThreadsOrSaving() {
    NeuralModel loaded =
        ModelFile.EMPTY.with("m", models.forward()::write).parse("m", NeuralModel::read);
    try (var workers = new Workers(3, Progress.NONE)) {
      List<List<Hypothesis>> together = loaded.translate(sources(), 5, workers);
      for (int s = 0; s < together.size(); s++) {
        List<Hypothesis> alone =
            models.forward().translate(List.of(sources().get(s)), 5, Workers.CALLER).get(0);
        assertEquals(alone.toString(), together.get(s).toString());
        assertArrayEquals(alone.get(0).attention(), together.get(s).get(0).attention());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LINGUISTIC", "NEURAL"})
  void aCoverageModelLearnsIsSavedAndIgnoresTheThreads(Coverage coverage) throws IOException {
    NeuralOptions options = SMALL.withCoverage(coverage);
    NeuralModel trained =
        NeuralTrainer.trainForward(CORPUS, List.of(), options.withEpochs(8), Workers.CALLER);
    NeuralModel loaded = ModelFile.EMPTY.with("m", trained::write).parse("m", NeuralModel::read);
    assertTrue(loaded.toString().endsWith(coverage + " coverage"), loaded.toString());
    List<Hypothesis> best =
        loaded.translate(sources(), 4, Workers.CALLER).stream().map(list -> list.get(0)).toList();
    List<Hypothesis> forced =
        trained.score(sources(), best.stream().map(Hypothesis::words).toList(), Workers.CALLER);
    int right = 0;
    for (int s = 0; s < best.size(); s++) {
      right += best.get(s).words().equals(UNSEEN.get(s).target().words()) ? 1 : 0;
      assertEquals(forced.get(s).logProbability(), best.get(s).logProbability(), 1e-4);
    }
    assertTrue(right >= 36, right + " of 40");

    try (var workers = new Workers(6, Progress.NONE)) {
      assertArrayEquals(
          bytes(NeuralTrainer.train(FEW, List.of(), options.withEpochs(1), Workers.CALLER)),
          bytes(NeuralTrainer.train(FEW, List.of(), options.withEpochs(1), workers)));
    }
  }

  @Test
  void onlyAnEmptySourceGetsAnEmptyTranslation() {
    List<List<Hypothesis>> lists =
        models
            .forward()
            .translate(List.of(List.of(), List.of("猫"), List.of("a")), 20, Workers.CALLER);
    assertEquals(List.of(), lists.get(0).get(0).words());
    assertFalse(lists.get(0).get(0).truncated());
    assertTrue(lists.get(1).stream().noneMatch(hypothesis -> hypothesis.words().isEmpty()));
    assertTrue(lists.get(2).stream().noneMatch(hypothesis -> hypothesis.words().isEmpty()));
  }

  @Test
  void reachingTheCapIsReported() throws IOException {
    var pairs =
        new ArrayList<>(Collections.nCopies(30, SentencePair.ofTokens("x ".repeat(20), "y")));
    pairs.addAll(
        Collections.nCopies(30, SentencePair.ofTokens("long", "a b c d e f g h i j k l m")));
    NeuralModel model =
        NeuralTrainer.train(pairs, List.of(), SMALL.withEpochs(20), Workers.CALLER).forward();
    Hypothesis cut = model.translate(List.of(List.of("long")), 1, Workers.CALLER).get(0).get(0);
    assertEquals(10, cut.words().size());
    assertTrue(cut.truncated());
  }

  @Test
  void trainingGivesTheSameModelOnAnyNumberOfThreads() throws IOException {
    byte[] expected = bytes(NeuralTrainer.train(FEW, UNSEEN, SMALL.withEpochs(2), Workers.CALLER));
    for (int threads : new int[] {2, 7}) {
      try (var workers = new Workers(threads, Progress.NONE)) {
        assertArrayEquals(
            expected, bytes(NeuralTrainer.train(FEW, UNSEEN, SMALL.withEpochs(2), workers)));
      }
    }
  }

  /**
   * Holds the backward direction up until the forward one ends, then looks for two busy threads.
   */
  private static final class Straggler implements Progress {
    private final CompletableFuture<Void> forwardEnded = new CompletableFuture<>();
    private final Exchanger<Thread> meeting = new Exchanger<>();
    private volatile boolean isAlone;
    volatile boolean twoThreadsMet;

    @Override
    public void update(String stage, long done, long total) {}

    @Override
    public void note(String message) {
      if (message.startsWith("forward: epoch 3")) {
        forwardEnded.complete(null);
      } else if (message.startsWith("backward: epoch 1")) {
        forwardEnded.join();
      }
      isAlone |= message.startsWith("backward: epoch 2");
    }

    @Override
    public boolean cancelled() {
      try {
        if (isAlone && !twoThreadsMet) {
          meeting.exchange(Thread.currentThread(), 10, TimeUnit.MILLISECONDS);
          twoThreadsMet = true;
        }
      } catch (InterruptedException | TimeoutException e) {
        // No other thread is at work just now.
      }
      return false;
    }
  }

  @Test
  void bothThreadsWorkOnTheDirectionThatEndsLastAndChangeNothing() throws IOException {
    var straggler = new Straggler();
    try (var workers = new Workers(2, straggler)) {
      assertArrayEquals(
          bytes(NeuralTrainer.train(FEW, UNSEEN, SMALL.withEpochs(3), Workers.CALLER)),
          bytes(NeuralTrainer.train(FEW, UNSEEN, SMALL.withEpochs(3), workers)));
    }
    assertTrue(straggler.twoThreadsMet);
  }

  @Test
  void resumingReachesTheModelOfAnUnbrokenRun(@TempDir Path directory) throws IOException {
    NeuralOptions options = SMALL.withEpochs(4);
    byte[] expected = bytes(NeuralTrainer.train(FEW, UNSEEN, options, Workers.CALLER));
    for (double share : new double[] {0.05, 0.3, 0.8}) {
      Path checkpoints = directory.resolve("at" + share);
      try (var workers = new Workers(2, new Watcher(share))) {
        assertThrows(
            CancellationException.class,
            () ->
                NeuralTrainer.train(
                    FEW, UNSEEN, options.withCheckpoints(checkpoints, false), workers));
      }
      var watcher = new Watcher(2);
      NeuralOptions resume = options.withCheckpoints(checkpoints, true);
      assertArrayEquals(
          expected, bytes(NeuralTrainer.train(FEW, UNSEEN, resume, new Workers(1, watcher))));
      assertEquals(share > 0.25, watcher.notes.toString().contains("resuming"));

      var refusal =
          assertThrows(
              InputException.class, () -> NeuralTrainer.train(UNSEEN, FEW, resume, Workers.CALLER));
      assertTrue(refusal.getMessage().contains("another corpus"));
      Files.createFile(checkpoints.resolve(".taiyaku-killed.tmp"));
      NeuralTrainer.deleteCheckpoints(checkpoints);
      assertFalse(Files.exists(checkpoints));
    }
  }

  @Test
  void trainingStopsWhenTheDevelopmentSetGetsWorse() throws IOException {
    var watcher = new Watcher(2);
    List<SentencePair> training = Collections.nCopies(32, SentencePair.ofTokens("a b", "A B"));
    List<SentencePair> contrary = List.of(SentencePair.ofTokens("b b b b a a a", "B B B B A A A"));
    NeuralTrainer.train(training, contrary, SMALL.withEpochs(30), new Workers(1, watcher));
    assertTrue(watcher.notes.size() < 30, watcher.notes.toString());
  }

  @Test
  void constraintsHoldEvenForWordsThatTheNetworkCannotSpell() {
    var constraints =
        new Constraints(
            List.of(3),
            List.of(
                new Constraints.Term(0, 1, List.of(Sentence.ofTokens("H G"))),
                new Constraints.Term(1, 2, List.of(Sentence.ofTokens("猫")))),
            List.of(Sentence.ofTokens("c")));
    var request = new Translator.Request(Sentence.ofTokens("a b c %s"), constraints);
    for (Translator model :
        List.of(models.forward(), models.forward().withShortlist(word -> List.of()))) {
      List<String> words =
          model
              .search(
                  List.of(request),
                  new Translator.SearchOptions(4, 1, Tokenizer.SPACES),
                  Workers.CALLER)
              .get(0)
              .get(0)
              .words();
      assertTrue(Collections.indexOfSubList(words, List.of("H", "G")) >= 0, words.toString());
      assertTrue(words.contains("猫") && !words.contains("C"), words.toString());
      assertEquals(1, Collections.frequency(words, "%s"), words.toString());
    }
  }
}
