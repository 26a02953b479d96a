package org.taiyaku.storage;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.taiyaku.Engine;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.nmt.NeuralModel;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.PhraseModel;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.translating.Fallback;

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
  public static final Part<Fallback> FALLBACK = of("fallback", Fallback::read, Fallback::write);
  public static final Part<OmissionDetector> DETECTOR =
      of("detector", OmissionDetector::read, OmissionDetector::write);
  public static final Part<Engine> BEST_ENGINE =
      of(
          "best-engine",
          in -> Engine.valueOf(in.readString()),
          (engine, out) -> out.writeString(engine.name()));

  private static <T> Part<T> of(
      String name, Function<ModelFile.Input, T> reader, BiConsumer<T, ModelFile.Output> writer) {
    return new Part<>(name, (in, model) -> reader.apply(in), writer);
  }
}
