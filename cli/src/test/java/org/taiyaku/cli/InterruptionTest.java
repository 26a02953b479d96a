package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.CheckOptions;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TrainOptions;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.nmt.NeuralTrainer;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.Aligner;

/** Work that is stopped at any moment ends cleanly, and training goes on to the same model. */
class InterruptionTest {
  private Workspace files;
  private Path corpus;
  private Path development;

  /** Counts how often it is asked, and cancels from one of those times on. */
  private static final class Stop implements Progress {
    private final AtomicLong polls = new AtomicLong();
    private final AtomicLong pollsAtFirstBatch = new AtomicLong();
    private final AtomicLong pollsAtLastBatch = new AtomicLong();
    private final long from;

    Stop(long from) {
      this.from = from;
    }

    @Override
    public void update(String stage, long done, long total) {
      if (stage.equals(NeuralTrainer.STAGE)) {
        pollsAtFirstBatch.compareAndSet(0, polls.get());
        pollsAtLastBatch.set(polls.get());
      }
    }

    @Override
    public boolean cancelled() {
      return polls.getAndIncrement() >= from;
    }
  }

  @FunctionalInterface
  private interface Call {
    Object run(Workers workers) throws IOException;
  }

  @BeforeEach
  void write(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    List<String> lines = Files.readAllLines(Shared.CORPUS, UTF_8);
    corpus = files.file("corpus.tsv", String.join("\n", lines.subList(0, 30)));
    development = files.file("dev.tsv", String.join("\n", lines.subList(30, 35)));
  }

  private static long polls(Call call) throws IOException {
    var never = new Stop(Long.MAX_VALUE);
    assertNotNull(call.run(new Workers(1, never)));
    return never.polls.get();
  }

  private static void assertStops(String name, Call call, long poll, int threads) {
    var stop = new Stop(poll);
    try (var workers = new Workers(threads, stop)) {
      assertThrows(CancellationException.class, () -> call.run(workers), name);
    }
    assertTrue(stop.polls.get() <= poll + 10L * threads, name + " went on after it was cancelled");
  }

  @Test
  void everyLongCallCanBeCancelledPartOfTheWayThrough() throws IOException {
    Taiyaku model = Taiyaku.load(Shared.model());
    List<Segment> pairs = Corpus.of(corpus).readAll();
    List<String> sentence = List.of("明日は家族と空港に行きますが駅はどこですか");
    var calls = new LinkedHashMap<String, Call>();
    for (Engine engine : Engine.values()) {
      calls.put(
          "translate " + engine,
          workers ->
              model.translate(sentence, TranslateOptions.DEFAULT.withEngine(engine), workers));
    }
    for (var score : OmissionDetector.Score.values()) {
      calls.put(
          "check " + score,
          workers ->
              model.check(pairs.subList(0, 2), CheckOptions.DEFAULT.withScore(score), workers));
    }
    for (Aligner.Method method : Aligner.Method.values()) {
      calls.put(
          "align " + method,
          workers -> Taiyaku.alignCorpus(pairs, Aligner.Options.of(method), false, workers));
    }
    var lists = List.of(List.of(new Translation.Alternative(Workspace.COMPLETE, 0)));
    calls.put("rerank", workers -> model.rerank(sentence, lists, Reranker.Mode.BOTH, workers));
    calls.put("align -m", workers -> model.align(pairs, Aligner.Symmetrization.UNION, workers));
    calls.put("add", workers -> model.add(pairs, workers));
    calls.put("read", workers -> Corpus.of(corpus).readAll(workers));
    calls.put("tokenise", workers -> Tokenizer.learn(sentence, workers));
    for (var call : calls.entrySet()) {
      long polls = polls(call.getValue());
      assertTrue(polls > 2, call.getKey());
      assertStops(call.getKey(), call.getValue(), polls - 1, 1);
      assertStops(call.getKey(), call.getValue(), polls / 3, 4);
    }
  }

  private byte[] train(Path checkpoints, Workers workers) throws IOException {
    NeuralOptions network = NeuralOptions.DEFAULT.withSizes(8, 8, 8).withEpochs(3).withBatchSize(8);
    var options =
        TrainOptions.DEFAULT
            .withDevelopment(Corpus.of(development))
            .withNeural(network.withCheckpoints(checkpoints, true));
    return DamagedModelTest.bytes(Taiyaku.train(Corpus.of(corpus), options, workers));
  }

  @Test
  void cancelledTrainingResumesToTheSameModel() throws IOException {
    var never = new Stop(Long.MAX_VALUE);
    byte[] unbroken = train(files.directory().resolve("unbroken"), new Workers(1, never));
    long first = never.pollsAtFirstBatch.get();
    long last = never.pollsAtLastBatch.get();
    for (long poll : List.of(first / 2, (first + last) / 2, (last + never.polls.get()) / 2)) {
      Path checkpoints = files.directory().resolve("at " + poll);
      assertStops("train", workers -> train(checkpoints, workers), poll, 2);
      assertArrayEquals(unbroken, train(checkpoints, Workers.CALLER));
    }
  }

  @Tag("slow")
  @Test
  void trainingKilledAtTwentyMomentsResumesToTheSameModel() throws Exception {
    Path model = files.directory().resolve("model");
    List<Object> train =
        List.of(
            "train",
            "-q",
            corpus,
            "--dev",
            development,
            "-o",
            model,
            "--sizes",
            "16,16,16",
            "--epochs",
            12,
            "--threads",
            2);
    long start = System.nanoTime();
    Child.finish(Child.taiyaku(train).start()).lines();
    long duration = System.nanoTime() - start;
    byte[] unbroken = Files.readAllBytes(model);
    byte[] older = Files.readAllBytes(Shared.model());
    var random = new Random(1);
    int resumed = 0;
    for (int kills = 0; kills < 20 || resumed < 5; ) {
      Files.write(model, older);
      start = System.nanoTime();
      Process process = Child.taiyaku(train).start();
      if (process.waitFor(
          (long) (duration * (0.15 + 0.85 * random.nextDouble())), TimeUnit.NANOSECONDS)) {
        assertEquals(0, process.exitValue());
        // The machine is less busy than it was, and most kills would come too late.
        duration = System.nanoTime() - start;
      } else {
        process.destroyForcibly().waitFor();
        kills++;
        resumed += NeuralTrainer.hasCheckpoints(Path.of(model + ".checkpoint")) ? 1 : 0;
        byte[] left = Files.readAllBytes(model);
        assertTrue(Arrays.equals(older, left) || Arrays.equals(unbroken, left));
        Child.finish(Child.taiyaku(train, "--resume").start()).lines();
      }
      assertArrayEquals(unbroken, Files.readAllBytes(model));
      try (var entries = Files.list(files.directory())) {
        // A temporary file that is still empty may be another writer's, and is spared for a minute.
        assertEquals(
            List.of(corpus, development, model),
            entries.filter(entry -> entry.toFile().length() > 0).sorted().toList());
      }
    }
  }
}
