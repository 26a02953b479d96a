package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.smt.StatisticalModelTest.MODEL;
import static org.taiyaku.smt.StatisticalModelTest.TRAINING;
import static org.taiyaku.smt.StatisticalModelTest.text;
import static org.taiyaku.smt.StatisticalModelTest.train;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.ModelArchive;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalModel.TrainingOptions;

/** Statistical models written, read back, and damaged in between. */
class StatisticalStorageTest {
  private static final String PART = "part";

  private static byte[] bytes(StatisticalModel model) throws IOException {
    var out = new ByteArrayOutputStream();
    ModelFile.EMPTY
        .with("m", model::write)
        .with("p", model.phraseModel(Workers.CALLER)::write)
        .write(out);
    return out.toByteArray();
  }

  @Test
  void threadsAndSavingChangeNothing() throws IOException {
    try (var workers = new Workers(3, Progress.NONE)) {
      assertArrayEquals(bytes(MODEL), bytes(train(workers)));
    }
    var model = MODEL.add(List.of(SentencePair.ofTokens("kappa ga surub 。", "the Imp doesb .")));
    var phrases =
        ModelFile.EMPTY
            .with("p", MODEL.phraseModel(Workers.CALLER)::write)
            .parse("p", PhraseModel::read);
    var read = withoutPhraseModel(model).withPhraseModel(phrases);
    assertArrayEquals(bytes(model), bytes(read));
    for (SentencePair pair : VerbFinalToy.pairs(6, 10, 12)) {
      var source = Sentence.ofTokens(pair.source().text().replaceFirst("mono.", "kappa"));
      for (Options options :
          List.of(Options.DEFAULT, Options.of(Engine.PHRASE), Options.of(Engine.HIERO))) {
        assertEquals(
            model.translate(source, options, Workers.CALLER),
            read.translate(source, options, Workers.CALLER));
      }
    }
  }

  private static StatisticalModel withoutPhraseModel(StatisticalModel model) {
    return ModelFile.EMPTY
        .with("m", model::write)
        .parse("m", in -> StatisticalModel.read(in, model.memory(), model.aligner()));
  }

  @Test
  void aModelWithoutItsPhraseModelLearnsTheSameOneWithDefaultWeights() throws IOException {
    List<SentencePair> few = TRAINING.subList(0, 100);
    var added = List.of(SentencePair.ofTokens("kappa ga surub 。", "the Imp doesb ."));
    var untuned =
        StatisticalModel.train(few, List.of(), TrainingOptions.DEFAULT, Workers.CALLER).add(added);
    var read = withoutPhraseModel(untuned);
    var cancelled =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public boolean cancelled() {
            return true;
          }
        };
    assertThrows(CancellationException.class, () -> read.phraseModel(new Workers(1, cancelled)));
    assertArrayEquals(bytes(untuned), bytes(read));
    assertNotEquals(
        read.phraseModel(Workers.CALLER).weights(), MODEL.phraseModel(Workers.CALLER).weights());
  }

  @Test
  void aDamagedPhraseModelIsRefusedOrStillTranslates() throws IOException {
    var model =
        StatisticalModel.train(
            TRAINING.subList(0, 3), List.of(), TrainingOptions.DEFAULT, Workers.CALLER);
    byte[] part = part(model.phraseModel(Workers.CALLER)::write);
    var random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 150; trial++) {
      byte[] damaged = part.clone();
      damaged[Math.floorMod(random.nextInt(3000) - 1500, part.length)] = (byte) random.nextInt(256);
      ModelFile file = fileOf(damaged);
      String source = TRAINING.get(trial % 3).source() + " monoa 5";
      try {
        PhraseModel read = file.parse(PART, PhraseModel::read);
        assertTrue(text(model.withPhraseModel(read), source, Engine.PHRASE).contains("5"));
      } catch (InputException e) {
        refused++;
      }
    }
    assertTrue(refused > 50, "refused " + refused);
  }

  @Test
  void aDamagedModelIsRefusedOrStillTranslates() throws IOException {
    var model =
        StatisticalModel.train(
            TRAINING.subList(0, 3), List.of(), TrainingOptions.DEFAULT, Workers.CALLER);
    byte[] part = part(model::write);
    var random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 150; trial++) {
      byte[] damaged = part.clone();
      // The channel's tables fill the middle, and have tests of their own.
      int at = Math.floorMod(random.nextInt(3000) - 2400, part.length);
      damaged[at] = (byte) (random.nextBoolean() ? damaged[at] + 1 : random.nextInt(256));
      ModelFile file = fileOf(damaged);
      StatisticalModel read;
      try {
        read = file.parse(PART, in -> StatisticalModel.read(in, model.memory(), model.aligner()));
      } catch (InputException e) {
        refused++;
        continue;
      }
      assertFalse(text(read, TRAINING.get(trial % 3).source() + " monoa 5").isEmpty());
    }
    assertTrue(refused > 50, "refused " + refused);
  }

  private static byte[] part(Consumer<ModelFile.Output> writer) throws IOException {
    var zip = new ByteArrayOutputStream();
    ModelFile.EMPTY.with(PART, writer).write(zip);
    var in = new ByteArrayInputStream(zip.toByteArray());
    var bytes = new ByteArrayOutputStream();
    ModelArchive.read(in, ModelFile.FORMAT_VERSION).get(PART).writeTo(bytes);
    return bytes.toByteArray();
  }

  /** A file whose checksum is right, so that only the part's own reader can find the damage. */
  private static ModelFile fileOf(byte[] part) throws IOException {
    var zip = new ByteArrayOutputStream();
    ModelArchive.write(zip, Map.<String, AtomicFiles.Contents>of(PART, out -> out.write(part)), 1);
    return ModelFile.read(new ByteArrayInputStream(zip.toByteArray()), PART);
  }
}
