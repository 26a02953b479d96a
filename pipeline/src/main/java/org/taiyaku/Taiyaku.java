package org.taiyaku;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.check.Document;
import org.taiyaku.check.Passage;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.Audience;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.core.pretrained.PretrainedTranslator;
import org.taiyaku.core.shards.SegmentShards;
import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.storage.LanguagePair;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Networks;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.PretrainedParts;
import org.taiyaku.storage.Provenance;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.storage.Untrained;
import org.taiyaku.training.Interim;
import org.taiyaku.training.Maintenance;
import org.taiyaku.training.Training;

/**
 * A model that translates, checks and aligns. It is immutable and safe to share between threads.
 *
 * <pre>{@code
 * Taiyaku model = Taiyaku.load(Path.of("ja-en.taiyaku"));
 * String english = model.translate(japanese).text();
 * List<String> leftOut = model.check(japanese, english).omitted();
 * }</pre>
 *
 * Methods for one text run on the calling thread. Those for many take options and {@link Workers},
 * and give one result for each text, in order. Input that cannot be used, and a task that the model
 * was not trained for, give an {@link InputException}.
 */
public final class Taiyaku {
  private final Model model;
  private final boolean tokenized;

  Taiyaku(Model model, boolean tokenized) {
    this.model = model;
    this.tokenized = tokenized;
  }

  /** Trains both engines on raw text, on all cores. */
  public static Taiyaku train(Corpus corpus) throws IOException {
    try (Workers workers = Workers.allCores(Progress.NONE)) {
      return train(corpus, TrainOptions.DEFAULT, workers);
    }
  }

  /**
   * Trains and tunes a model. Like a loaded one, it takes raw text until {@link #withTokenized}.
   */
  public static Taiyaku train(Corpus corpus, TrainOptions options, Workers workers)
      throws IOException {
    return train(corpus, options, Optional.empty(), workers);
  }

  /** Takes an interim model: one whose statistical engines and detector are ready for use. */
  @FunctionalInterface
  public interface InterimListener {
    /** Runs on the thread that trains, which waits for it. An exception ends the training. */
    void accept(Taiyaku interim) throws IOException;
  }

  /**
   * The same, and hands over an interim model before the networks start. There is none unless both
   * kinds of engine are trained.
   */
  public static Taiyaku train(
      Corpus corpus, TrainOptions options, InterimListener listener, Workers workers)
      throws IOException {
    return train(corpus, options, Optional.of(listener), workers);
  }

  private static Taiyaku train(
      Corpus corpus, TrainOptions options, Optional<InterimListener> listener, Workers workers)
      throws IOException {
    var files = new ArrayList<>(corpus.files());
    options.plan().development().ifPresent(held -> files.addAll(held.files()));
    Audience audience = Audience.of(files);
    Function<Model, Taiyaku> usable =
        model -> new Taiyaku(model.with(Part.AUDIENCE, audience), false);
    Optional<Training.Listener> early =
        listener.map(given -> model -> given.accept(usable.apply(model)));
    return usable.apply(Training.train(corpus, options.plan(), early, workers));
  }

  /**
   * Trains a model that aligns, and with the default method checks, but does not translate. The
   * seed is that of the omissions that the detector learns from.
   */
  public static Taiyaku trainAligner(
      Corpus corpus, Aligner.Options options, boolean tokenized, long seed, Workers workers)
      throws IOException {
    var shards = SegmentShards.of(corpus.readAll(workers), workers);
    Model model =
        new ShardedLearning(shards, tokenized, workers).toAlignAndCheck(options, seed).model;
    return new Taiyaku(model.with(Part.AUDIENCE, Audience.of(corpus.files())), false);
  }

  /** Learns from a corpus and aligns it, keeping no model. */
  public static List<AlignedPair> alignCorpus(
      List<Segment> segments, Aligner.Options options, boolean tokenized, Workers workers) {
    var shards = SegmentShards.of(segments, workers);
    return new ShardedLearning(shards, tokenized, workers)
        .toAlign(options)
        .align(segments, workers);
  }

  /** Checks a corpus with no model: each segment is judged by what the others teach. */
  public static Audit checkCorpus(
      List<Segment> segments, CheckOptions options, boolean tokenized, Workers workers) {
    var shards = SegmentShards.of(segments, workers);
    Taiyaku model = new ShardedLearning(shards, tokenized, workers).toCheckItself(() -> options);
    var checks = new ArrayList<Check>();
    shards
        .map((shard, index, own) -> ShardedLearning.check(model, shard, options, own))
        .forEach(checks::addAll);
    return new Audit(List.copyOf(checks), model, options);
  }

  /** Pairs the sentences of a text and its translation by what the two texts teach. */
  public static List<Passage> pairDocuments(
      Document source, Document target, boolean tokenized, Workers workers) {
    return Pairing.alone(source, target, tokenized, workers);
  }

  /** A model with nothing trained, which translates with an app's own or a pretrained engine. */
  public static Taiyaku of(Translator forward) {
    return new Taiyaku(Untrained.empty(), false).withTranslator(forward);
  }

  /**
   * Reads and verifies a model file, which is not needed afterwards. Or reads the folder of a
   * pretrained model, whose files must stay as they are while it is in use.
   */
  public static Taiyaku load(Path path) throws IOException {
    return load(path, Workers.CALLER);
  }

  /** The same, where several threads may share the reading of a pretrained model. */
  public static Taiyaku load(Path path, Workers workers) throws IOException {
    return load(path, Precision.FLOAT32, workers);
  }

  /** The same, with a pretrained model's weights at a precision. A model file is read as it is. */
  public static Taiyaku load(Path path, Precision precision, Workers workers) throws IOException {
    if (Files.isDirectory(path)) {
      return new Taiyaku(Untrained.around(PretrainedModel.load(path, precision, workers)), false);
    }
    Model model = Model.of(ModelFile.read(path));
    return new Taiyaku(model.with(Part.AUDIENCE, Audience.of(List.of(path))), false);
  }

  /** Reads a model from a stream, such as a resource in a jar, and leaves the stream open. */
  public static Taiyaku load(InputStream in) throws IOException {
    return new Taiyaku(Model.of(ModelFile.read(in, "model")), false);
  }

  /**
   * Writes the model. An older file at that path is replaced whole or not at all. The new one is no
   * more readable than the files that the model was trained on or loaded from.
   */
  public void save(Path path) throws IOException {
    AtomicFiles.write(path, audience(), this::save);
  }

  private Audience audience() {
    return model.has(Part.AUDIENCE) ? model.get(Part.AUDIENCE) : Audience.EVERYONE;
  }

  /** Writes the model and leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    model.toFile().write(out);
  }

  /** The same model, taking and giving either tokens between spaces or raw text. */
  public Taiyaku withTokenized(boolean tokenized) {
    return new Taiyaku(model, tokenized);
  }

  /**
   * The same model with this translator as its {@link Engine#NEURAL} engine and its default. A text
   * that the memory holds is still returned as stored. The translator is not saved with the model.
   */
  public Taiyaku withTranslator(Translator forward) {
    return new Taiyaku(model.with(Part.GIVEN_FORWARD, Objects.requireNonNull(forward)), tokenized);
  }

  /** The same model with a translator for the opposite direction, whose scores show omissions. */
  public Taiyaku withBackTranslator(Translator backward) {
    return new Taiyaku(
        model.with(Part.GIVEN_BACKWARD, Objects.requireNonNull(backward)), tokenized);
  }

  /**
   * The same model with a multilingual encoder beside it. It checks, aligns and pairs by the
   * evidence of both. The encoder is not saved with the model.
   *
   * @param encoder a model that {@link #hasEncoder}
   */
  public Taiyaku withEncoder(Taiyaku encoder) {
    if (!encoder.hasEncoder()) {
      throw new IllegalArgumentException("that model is not a pretrained encoder");
    }
    return new Taiyaku(
        model.with(Part.GIVEN_ENCODER, encoder.model.get(Part.GIVEN_ENCODER)), tokenized);
  }

  /** Whether this model is, or was given, a pretrained multilingual encoder. */
  public boolean hasEncoder() {
    return model.has(Part.GIVEN_ENCODER);
  }

  /** Whether the model links words. A pretrained translator alone does not. */
  public boolean canAlign() {
    return model.has(Part.ALIGNER) || hasEncoder();
  }

  /** Whether the model has stored pairs, to search and to add to. */
  public boolean hasMemory() {
    return model.has(Part.MEMORY);
  }

  /** Whether the model has a network for the opposite direction. */
  public boolean translatesBack() {
    return new Networks(model).hasBackward();
  }

  /** The same with the network of another model, whose languages must be the opposite ones. */
  public Taiyaku withBackModel(Taiyaku opposite) {
    return new Taiyaku(PretrainedParts.withOpposite(model, opposite.model), tokenized);
  }

  /**
   * The same model with its pretrained translator writing this language, which it must know. Until
   * one is chosen, a translator of several takes the language that the segments name. Any other
   * model is returned as it is.
   */
  public Taiyaku into(Language target) {
    return new Taiyaku(PretrainedParts.into(model, target), tokenized);
  }

  /** The languages that the model can write, as far as it says. */
  public List<Language> targetLanguages() {
    return PretrainedParts.forward(model)
        .filter(network -> !model.has(Part.BASE))
        .map(PretrainedTranslator::targets)
        .orElseGet(() -> Stream.of(targetLanguage()).filter(Language::isKnown).toList());
  }

  /** The name of the pretrained translator that this model was trained over, if it was. */
  public Optional<String> baseName() {
    return model.has(Part.BASE) ? Optional.of(model.get(Part.BASE).name()) : Optional.empty();
  }

  /** The same model with its base, read from a folder. The neural engine needs it. */
  public Taiyaku withBase(Path folder, Workers workers) {
    return withBase(folder, Precision.FLOAT32, workers);
  }

  /** The same, with the base's weights at a precision. */
  public Taiyaku withBase(Path folder, Precision precision, Workers workers) {
    return new Taiyaku(PretrainedParts.withBase(model, folder, precision, workers), tokenized);
  }

  /** The same model with other weights for the omission scores. */
  public Taiyaku withReranker(Reranker weights) {
    return new Taiyaku(model.with(Part.GIVEN_RERANKER, Objects.requireNonNull(weights)), tokenized);
  }

  /** Unpacks every part now, so that no later call waits for one or finds it damaged. */
  public Taiyaku preload() {
    Part.ALL.stream().filter(model::has).forEach(model::get);
    return this;
  }

  /** Finds the words of a source as this model does. */
  public Tokenizer sourceTokenizer() {
    return tokenizers().source();
  }

  /** Finds the words of a translation as this model does, and joins them. */
  public Tokenizer targetTokenizer() {
    return tokenizers().target();
  }

  /** Whether the model learned from tokens between spaces. It does best on text of that kind. */
  public boolean wasTrainedTokenized() {
    return "tokenized".equals(model.get(Part.PROVENANCE).entries().get("text"));
  }

  Model parts() {
    return model;
  }

  Tokenizers tokenizers() {
    return tokenized ? Tokenizers.SPACES : Tokenizers.of(model);
  }

  /** Translates a text of one sentence or several, with the model's best engine. */
  public Translation translate(String text) {
    return translate(List.of(text), TranslateOptions.DEFAULT, Workers.CALLER).get(0);
  }

  /** Translates many texts. A text's result does not depend on the others. */
  public List<Translation> translate(
      List<String> texts, TranslateOptions options, Workers workers) {
    return translateSegments(
        texts.stream().map(text -> Segment.of(text, "")).toList(), options, workers);
  }

  /**
   * The same for the sources of segments, heeding each one's context, plural form, syntax and
   * languages.
   */
  public List<Translation> translateSegments(
      List<Segment> segments, TranslateOptions options, Workers workers) {
    return Translations.translate(
        PretrainedParts.forSegments(model, segments),
        tokenizers(),
        List.copyOf(segments),
        options,
        workers);
  }

  /** The engines that this model was trained for. */
  public List<Engine> engines() {
    return Arrays.stream(Engine.values()).filter(engine -> engine.factory.isIn(model)).toList();
  }

  /** The engine that {@link #translate} uses with these options. */
  public Engine engine(TranslateOptions options) {
    return Translations.engine(model, options);
  }

  /** Finds what a translation, from anywhere, left out, added or changed. */
  public Check check(String source, String translation) {
    return check(source, translation, CheckOptions.DEFAULT);
  }

  /** The same, with options. */
  public Check check(String source, String translation, CheckOptions options) {
    return check(List.of(Segment.of(source, translation)), options, Workers.CALLER).get(0);
  }

  /** Checks what {@link #translate} gave, with the best of each list. */
  public List<Check> checkTranslations(
      List<Translation> translations, CheckOptions options, Workers workers) {
    return check(
        translations.stream().map(each -> Segment.of(each.source(), each.text())).toList(),
        options,
        workers);
  }

  /** Checks many translations. A segment's result does not depend on the others. */
  public List<Check> check(List<Segment> segments, CheckOptions options, Workers workers) {
    return Checking.check(
        PretrainedParts.forSegments(model, segments), tokenizers(), segments, options, workers);
  }

  /** The score from which {@link #check} flags a segment with these options. */
  public double threshold(CheckOptions options) {
    return Checking.threshold(model, options);
  }

  /** Links the words of a pair. */
  public AlignedPair align(String source, String target) {
    SentencePair pair = tokenizers().pair(source, target);
    return new AlignedPair(pair, Aligning.align(model, List.of(pair), null, Workers.CALLER).get(0));
  }

  /** Links the words of many pairs, and warns of each that is empty or overlong. */
  public List<AlignedPair> align(List<Segment> segments, Workers workers) {
    List<SentencePair> pairs = tokenizers().pairs(segments, workers);
    return Aligning.describe(segments, pairs, Aligning.align(model, pairs, null, workers), workers);
  }

  /** The same, with another way to join the two directions of a trained aligner. */
  public List<AlignedPair> align(
      List<Segment> segments, Aligner.Symmetrization how, Workers workers) {
    List<SentencePair> pairs = tokenizers().pairs(segments, workers);
    return Aligning.describe(segments, pairs, Aligning.align(model, pairs, how, workers), workers);
  }

  /** Pairs the sentences of a text and its translation, also by what this model knows. */
  public List<Passage> pair(Document source, Document target, Workers workers) {
    return Pairing.withModel(model, tokenizers(), source, target, workers);
  }

  /** Reorders another engine's candidates, whose scores are best given as log-probabilities. */
  public List<Alternative> rerank(String source, List<Alternative> candidates) {
    return rerank(List.of(source), List.of(candidates), Reranker.Mode.BOTH, Workers.CALLER).get(0);
  }

  /**
   * Reorders a list for each source. Each candidate's score loses a penalty for its omissions, and
   * one that breaks the source's placeholders goes last.
   */
  public List<List<Alternative>> rerank(
      List<String> sources, List<List<Alternative>> lists, Reranker.Mode mode, Workers workers) {
    return Reranking.rerank(model, tokenizers(), sources, lists, mode, workers);
  }

  /** The stored pairs whose sources are closest to a text, the closest first. None is of 0%. */
  public List<TranslationMemory.Match> search(String text, int top) {
    return search(text, top, 1);
  }

  /** The same, down to a {@linkplain TranslationMemory.Match#percent percentage}. */
  public List<TranslationMemory.Match> search(String text, int top, int minPercent) {
    String prose =
        tokenized
            ? text
            : Message.parse(text, MessageSyntax.ANY.withVocabulary(memory()::knows)).prose().text();
    return memory().search(tokenizers().source().tokenize(prose), top).stream()
        .filter(match -> match.percent() >= minPercent)
        .toList();
  }

  /** Returns a model that uses a corrected pair at once. It shares this one's data. */
  public Taiyaku add(String source, String translation) {
    return add(List.of(Segment.of(source, translation)), Workers.CALLER);
  }

  /**
   * Returns a model that uses corrected pairs at once, and warns of each that is unusable. A pair
   * that the memory holds already is not stored twice.
   */
  public Taiyaku add(List<Segment> corrections, Workers workers) {
    return new Taiyaku(maintenance(workers).add(corrections), tokenized);
  }

  /** Like {@link #add(String, String)}, and removes the translations that this one outranks. */
  public Taiyaku replace(String source, String translation) {
    return replace(List.of(Segment.of(source, translation)), Workers.CALLER);
  }

  /** Like {@link #add(List, Workers)}, and removes the translations that these outrank. */
  public Taiyaku replace(List<Segment> corrections, Workers workers) {
    return new Taiyaku(maintenance(workers).replace(corrections), tokenized);
  }

  /** Returns a model whose memory lacks a pair; or, for an empty translation, lacks the source. */
  public Taiyaku remove(String source, String translation) {
    return remove(List.of(Segment.of(source, translation)), Workers.CALLER);
  }

  /**
   * Returns a model without the entries that have the source of one of these segments, and its
   * translation, context and plural form where it gives them.
   */
  public Taiyaku remove(List<Segment> unwanted, Workers workers) {
    return new Taiyaku(maintenance(workers).remove(unwanted), tokenized);
  }

  /** The corrections in the memory, oldest first. A model with no memory has none. */
  public List<Segment> corrections() {
    return Maintenance.corrections(model);
  }

  /**
   * Returns this model with the corrections of the one that it is to replace, and refuses them
   * unless both are known to have the same languages, or that one {@link #isInterimOf} this.
   */
  public Taiyaku withCorrectionsOf(Taiyaku older, Workers workers) {
    Maintenance.requireCorrectionsSuit(
        older.model, LanguagePair.of(model), model.get(Part.PROVENANCE));
    return older.corrections().isEmpty() ? this : add(older.corrections(), workers);
  }

  /** Refuses now, before training on a corpus, what {@link #withCorrectionsOf} would afterwards. */
  public void requireCorrectionsSuit(List<Segment> corpus) {
    Maintenance.requireCorrectionsSuit(
        model, LanguagePair.of(corpus), Interim.withChecksum(Provenance.EMPTY, corpus));
  }

  /** Whether training handed this model to an {@link InterimListener}, before its networks. */
  public boolean isInterim() {
    return Interim.is(model);
  }

  /** Whether this is an interim model from the same corpus as another model. */
  public boolean isInterimOf(Taiyaku other) {
    return Interim.isOf(model, other.model.get(Part.PROVENANCE));
  }

  /** The memory's entries, with their metadata. Training on them gives the same memory. */
  public Corpus export() {
    return Corpus.of(memory().entries().stream().map(LanguagePair.of(model)::label).toList());
  }

  /** Writes the {@link #export()} as TMX, TSV or XLIFF, as privately as {@link #save} would. */
  public void export(Path file) throws IOException {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    Corpus entries = export();
    String extension = name.substring(name.lastIndexOf('.') + 1);
    AtomicFiles.write(file, audience(), out -> entries.write(out, extension));
  }

  private Maintenance maintenance(Workers workers) {
    return new Maintenance(model, tokenizers(), workers);
  }

  /** The language that the model translates from, which is unknown if its corpus named none. */
  public Language sourceLanguage() {
    return LanguagePair.of(model).source();
  }

  /** The language that the model translates into, likewise. */
  public Language targetLanguage() {
    return LanguagePair.of(model).target();
  }

  /** Returns a model that knows the languages which this one does not. Either may be unknown. */
  public Taiyaku withLanguages(Language source, Language target) {
    LanguagePair both = LanguagePair.of(model).completedBy(new LanguagePair(source, target));
    return new Taiyaku(
        model.with(Part.PROVENANCE, both.addTo(model.get(Part.PROVENANCE))), tokenized);
  }

  /** The model's word aligner. */
  public Aligner aligner() {
    return model.get(Part.ALIGNER);
  }

  /** The model's stored pairs. Only a model with the statistical engine has them. */
  public TranslationMemory memory() {
    model.require(Part.MEMORY, "search or change stored pairs");
    return model.get(Part.MEMORY);
  }

  /** How the model was made and what it holds, and the kernel path in use, as labelled lines. */
  public Map<String, String> info() {
    Provenance info = model.get(Part.PROVENANCE);
    info =
        model.has(Part.BEST_ENGINE) ? info.with("default engine", Engine.defaultOf(model)) : info;
    return info.with("parts", String.join(", ", model.parts()))
        .with("kernels in use", Kernels.best().description())
        .entries();
  }

  /** This library's version. */
  public static String version() {
    return Provenance.VERSION;
  }
}
