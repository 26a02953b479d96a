package org.taiyaku.storage;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.taiyaku.check.CorpusNorms;
import org.taiyaku.confidence.Calibration;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.io.Audience;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.nmt.NeuralModel;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.PhraseModel;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.TranslationMemory;

/** A kind of component: its name in the model file, and how it is read and written. */
public record Part<T>(
    String name,
    BiFunction<ModelFile.Input, Model, T> reader,
    BiConsumer<T, ModelFile.Output> writer) {
  public static final Part<Provenance> PROVENANCE =
      of("provenance", Provenance::read, Provenance::write);
  public static final Part<Tokenizer> SOURCE_TOKENIZER =
      of("source-tokenizer", Tokenizer::read, Tokenizer::write);
  public static final Part<Tokenizer> TARGET_TOKENIZER =
      of("target-tokenizer", Tokenizer::read, Tokenizer::write);
  public static final Part<Aligner> ALIGNER = of("aligner", Aligner::read, Aligner::write);
  public static final Part<TranslationMemory> MEMORY =
      of("memory", TranslationMemory::read, TranslationMemory::write);
  public static final Part<StatisticalModel> STATISTICAL =
      new Part<>(
          "statistical",
          (in, model) -> StatisticalModel.read(in, model.get(MEMORY), model.get(ALIGNER)),
          StatisticalModel::write);
  public static final Part<PhraseModel> PHRASE =
      of("phrase", PhraseModel::read, PhraseModel::write);
  public static final Part<NeuralModel> FORWARD =
      of("neural-forward", NeuralModel::read, NeuralModel::write);
  public static final Part<NeuralModel> BACKWARD =
      of("neural-backward", NeuralModel::read, NeuralModel::write);
  public static final Part<Shortlist> SHORTLIST =
      of("shortlist", Shortlist::read, Shortlist::write);
  public static final Part<Rerankers> RERANKERS =
      of("rerankers", Rerankers::read, Rerankers::write);
  public static final Part<FallbackRule> FALLBACK =
      of("fallback", FallbackRule::read, FallbackRule::write);
  public static final Part<OmissionDetector> DETECTOR =
      of("detector", OmissionDetector::read, OmissionDetector::write);
  public static final Part<CorpusNorms> NORMS =
      new Part<>("norms", DetectorModels::readNorms, CorpusNorms::write);
  public static final Part<Calibration> CALIBRATION =
      of("calibration", Calibration::read, Calibration::write);
  public static final Part<Base> BASE = of("base", Base::read, Base::write);
  public static final Part<String> BEST_ENGINE =
      of("best-engine", ModelFile.Input::readString, (name, out) -> out.writeString(name));

  /** Every part that a file may hold. */
  public static final List<Part<?>> ALL =
      List.of(
          PROVENANCE,
          SOURCE_TOKENIZER,
          TARGET_TOKENIZER,
          ALIGNER,
          MEMORY,
          STATISTICAL,
          PHRASE,
          FORWARD,
          BACKWARD,
          SHORTLIST,
          RERANKERS,
          FALLBACK,
          CALIBRATION,
          DETECTOR,
          NORMS,
          BASE,
          BEST_ENGINE);

  // What an app hands to a model. These are never saved.
  public static final Part<Translator> GIVEN_FORWARD = given("forward");
  public static final Part<Translator> GIVEN_BACKWARD = given("backward");
  public static final Part<Reranker> GIVEN_RERANKER = given("reranker");
  public static final Part<PretrainedModel.Encoder> GIVEN_ENCODER = given("encoder");
  // Who may read the files that the model came from, and so the files that it goes to.
  public static final Part<Audience> AUDIENCE = given("audience");

  private static final String GIVEN = "given ";

  static boolean isSaved(String name) {
    return !name.startsWith(GIVEN);
  }

  private static <T> Part<T> given(String name) {
    return of(
        GIVEN + name,
        in -> {
          throw new IllegalStateException("not a stored part");
        },
        (value, out) -> {});
  }

  private static <T> Part<T> of(
      String name, Function<ModelFile.Input, T> reader, BiConsumer<T, ModelFile.Output> writer) {
    return new Part<>(name, (in, model) -> reader.apply(in), writer);
  }
}
