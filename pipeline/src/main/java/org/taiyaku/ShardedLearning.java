package org.taiyaku;

import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.check.CorpusNorms;
import org.taiyaku.check.ShiftChecker;
import org.taiyaku.check.TranslationChecker;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.shards.SegmentShards;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.core.shards.TextCodecs;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.smt.Aligner;
import org.taiyaku.storage.LanguagePair;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Provenance;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.training.CorpusSurvey;
import org.taiyaku.training.UsablePairs;

/**
 * Learns to align and to check from a corpus in {@linkplain SegmentShards shards}, in memory that
 * has a bound however large the corpus is. The model is the same wherever the shards are.
 *
 * <pre>{@code
 * try (var shards = SegmentShards.read(Corpus.of(path), workers)) {
 *   Taiyaku model = new ShardedLearning(shards, false, workers).toCheckItself(() -> options);
 *   for (List<Segment> shard : shards) {
 *     use(ShardedLearning.check(model, shard, options, workers));
 *   }
 * }
 * }</pre>
 */
public final class ShardedLearning {
  private final Shards<List<Segment>> corpus;
  private final boolean tokenized;
  private final Workers workers;
  private final CorpusSurvey survey;

  /**
   * Looks through a corpus once.
   *
   * @param tokenized whether it is tokens between spaces, which the models then take too
   */
  public ShardedLearning(Shards<List<Segment>> corpus, boolean tokenized, Workers workers) {
    this.corpus = corpus;
    this.tokenized = tokenized;
    this.workers = workers;
    survey = CorpusSurvey.of(corpus);
  }

  /**
   * A model that only aligns text like the corpus's.
   *
   * @throws InputException if no pair is usable
   */
  public Taiyaku toAlign(Aligner.Options options) {
    Tokenizers tokenizers = tokenizers();
    try (Shards<List<SentencePair>> pairs = usablePairs(tokenizers)) {
      return wrap(aligning(tokenizers, pairs, options));
    }
  }

  /** The model of {@link Taiyaku#trainAligner}, which with the default method also checks. */
  public Taiyaku toAlignAndCheck(Aligner.Options options, long seed) {
    Tokenizers learned = survey.learnTokenizers(corpus, workers);
    try (Shards<List<SentencePair>> pairs = usablePairs(tokenized ? Tokenizers.SPACES : learned)) {
      Model model = aligning(learned, pairs, options);
      return wrap(
          options.method() == Aligner.Method.BEST
              ? withDetector(model, pairs, false, seed).with(Part.NORMS, norms(pairs))
              : model);
    }
  }

  /**
   * A model that judges each segment of the corpus by what the others teach, and also aligns. Rows
   * that seem shifted are not learned from.
   */
  public Taiyaku toCheckItself(SharedValue<CheckOptions> options) {
    if (!options.get().score().usesAligner()) {
      throw new IllegalArgumentException(
          "the score " + options.get().score() + " needs a neural model");
    }
    Tokenizers tokenizers = tokenizers();
    try (SharedValue<Tokenizers> words = corpus.share(tokenizers, Tokenizers.CODEC);
        Shards<List<SentencePair>> sound =
            corpus
                .map((shard, index, own) -> sound(shard, words.get(), options.get().syntax(), own))
                .keep(TextCodecs.PAIRS);
        SharedValue<CorpusNorms> norms = corpus.share(norms(sound), CorpusNorms.CODEC)) {
      Shards<List<SentencePair>> sentences =
          sound.map(
              (shard, index, own) ->
                  own.map(shard, norms.get()::sentencesOf).stream().flatMap(List::stream).toList());
      long usable = size(sound);
      // An aligner needs a pair, and a file may have no translation yet.
      Aligner aligner =
          usable == 0
              ? Aligner.train(
                  List.of(SentencePair.ofTokens(".", ".")), Aligner.Options.DEFAULT, workers)
              : Aligner.train(sentences, Aligner.Options.DEFAULT, workers);
      Model model = modelOf(tokenizers, aligner, usable).with(Part.NORMS, norms.get());
      return wrap(withDetector(model, sentences, true, options.get().seed()));
    }
  }

  /**
   * Checks one shard of the corpus that {@link #toCheckItself} learned from. Unlike {@link
   * Taiyaku#check(List, CheckOptions, Workers)}, it reads the segments as rows in order, and so
   * also finds those that are shifted.
   */
  public static List<Check> check(
      Taiyaku model, List<Segment> shard, CheckOptions options, Workers workers) {
    Tokenizers tokenizers = model.tokenizers();
    var shifts = shifts(shard, prose(shard, tokenizers, options.syntax(), workers), workers);
    return Checking.checkRows(model.parts(), tokenizers, shard, shifts, options, workers);
  }

  /** Whether the corpus that a model of {@link #toCheckItself} had was too small to vouch by. */
  public static boolean isSmall(Taiyaku model) {
    return model.parts().get(Part.NORMS).isSmall();
  }

  private Tokenizers tokenizers() {
    return tokenized ? Tokenizers.SPACES : survey.learnTokenizers(corpus, workers);
  }

  private Shards<List<SentencePair>> usablePairs(Tokenizers tokenizers) {
    try (SharedValue<Tokenizers> words = corpus.share(tokenizers, Tokenizers.CODEC)) {
      return corpus
          .map(
              (shard, index, own) ->
                  words.get().pairs(shard, own).stream().filter(SentencePair::isUsable).toList())
          .keep(TextCodecs.PAIRS);
    }
  }

  private Model aligning(
      Tokenizers tokenizers, Shards<List<SentencePair>> pairs, Aligner.Options options) {
    long usable = size(pairs);
    if (usable == 0) {
      // Fails with the first segment's fault.
      List<Segment> first = survey.firsts();
      UsablePairs.count(first, (tokenized ? Tokenizers.SPACES : tokenizers).pairs(first, workers));
    }
    return modelOf(tokenizers, Aligner.train(pairs, options, workers), usable);
  }

  private Model modelOf(Tokenizers tokenizers, Aligner aligner, long usable) {
    Aligner.Options options = aligner.options();
    Provenance provenance =
        survey
            .describe(usable, tokenized)
            .with("aligner", options.method() + ", " + options.symmetrization());
    return tokenizers
        .addTo(Model.EMPTY)
        .with(Part.ALIGNER, aligner)
        .with(Part.PROVENANCE, provenance);
  }

  private Model withDetector(
      Model model, Shards<List<SentencePair>> pairs, boolean forItself, long seed) {
    try (SharedValue<Aligner> aligner = pairs.share(model.get(Part.ALIGNER), Aligner.CODEC)) {
      return model
          .with(
              Part.DETECTOR,
              OmissionDetector.fit(
                  () -> aligner.get().lexicalScorer(), pairs, forItself, seed, workers))
          .with(Part.PROVENANCE, model.get(Part.PROVENANCE).with("seed", seed));
    }
  }

  private CorpusNorms norms(Shards<List<SentencePair>> pairs) {
    LanguagePair named = survey.languages();
    return CorpusNorms.learn(pairs, named.source(), named.target(), workers);
  }

  private Taiyaku wrap(Model model) {
    return new Taiyaku(model, tokenized);
  }

  private static long size(Shards<List<SentencePair>> pairs) {
    return pairs.total((shard, index, own) -> (long) shard.size());
  }

  /** The usable prose of the rows that are not shifted. */
  private static List<SentencePair> sound(
      List<Segment> rows, Tokenizers tokenizers, MessageSyntax syntax, Workers workers) {
    List<List<SentencePair>> prose = prose(rows, tokenizers, syntax, workers);
    ShiftChecker shifts = shifts(rows, prose, workers);
    workers.progress().update("Finding words", 1, 1);
    return IntStream.range(0, rows.size())
        .filter(n -> !shifts.isShifted(rows.get(n)))
        .mapToObj(prose::get)
        .flatMap(List::stream)
        .filter(SentencePair::isUsable)
        .toList();
  }

  private static List<List<SentencePair>> prose(
      List<Segment> rows, Tokenizers tokenizers, MessageSyntax syntax, Workers workers) {
    return workers.map(
        rows,
        row -> TranslationChecker.prose(row, syntax, tokenizers.source(), tokenizers.target()));
  }

  private static ShiftChecker shifts(
      List<Segment> rows, List<List<SentencePair>> prose, Workers workers) {
    return new ShiftChecker(
        rows,
        workers.watched(
            prose.stream().map(branches -> branches.get(branches.size() - 1)).toList()));
  }
}
