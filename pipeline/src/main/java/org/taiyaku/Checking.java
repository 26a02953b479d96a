package org.taiyaku;

import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.check.OmissionChecker;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.Omissions;
import org.taiyaku.smt.Aligner;
import org.taiyaku.storage.DetectorModels;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;

/**
 * Gives the detector the models that it needs, and puts its findings in terms of the user's text.
 */
final class Checking {
  private Checking() {}

  static double threshold(Model model, CheckOptions options) {
    model.require(Part.DETECTOR, "check");
    if (!options.score().usesAligner()) {
      model.require(Part.FORWARD, "give the score " + options.score());
    }
    return options.threshold().orElseGet(() -> model.get(Part.DETECTOR).threshold(options.score()));
  }

  static List<Check> check(
      Model model, List<SentencePair> pairs, CheckOptions options, Workers workers) {
    double threshold = threshold(model, options);
    List<Omissions> found =
        model
            .get(Part.DETECTOR)
            .detect(DetectorModels.of(model, options.score()), pairs, options.score(), workers);
    return describe(workers.watched(pairs), found, threshold);
  }

  static List<Check> check(
      Model model,
      Tokenizers tokenizers,
      List<Segment> segments,
      CheckOptions options,
      Workers workers) {
    List<ImpliedCount> counts = read(tokenizers, segments, workers);
    return restore(counts, check(model, hidden(counts), options, workers));
  }

  private static List<ImpliedCount> read(
      Tokenizers tokenizers, List<Segment> segments, Workers workers) {
    return workers.map(
        segments,
        segment -> ImpliedCount.of(segment, tokenizers.pair(segment.source(), segment.target())));
  }

  private static List<SentencePair> hidden(List<ImpliedCount> counts) {
    return counts.stream().map(ImpliedCount::hidden).toList();
  }

  private static List<Check> restore(List<ImpliedCount> counts, List<Check> checks) {
    return IntStream.range(0, checks.size())
        .mapToObj(i -> counts.get(i).restore(checks.get(i)))
        .toList();
  }

  static Audit audit(
      List<Segment> segments, CheckOptions options, boolean tokenized, Workers workers) {
    if (!options.score().usesAligner()) {
      throw new IllegalArgumentException("the score " + options.score() + " needs a neural model");
    }
    Tokenizers tokenizers = tokenized ? Tokenizers.SPACES : Tokenizers.learn(segments, workers);
    List<ImpliedCount> counts = read(tokenizers, segments, workers);
    List<SentencePair> pairs = hidden(counts);
    OmissionDetector.requireEnough(pairs);
    Aligner aligner = Aligner.train(pairs, Aligner.Options.DEFAULT, workers);
    List<Omissions> found =
        OmissionDetector.checkCorpus(aligner.lexicalScorer(), pairs, options.seed(), workers);
    double threshold = options.threshold().orElse(found.get(0).threshold());
    return new Audit(
        restore(counts, describe(workers.watched(pairs), found, threshold)),
        threshold,
        tokenizers,
        aligner);
  }

  private static List<Check> describe(
      List<SentencePair> pairs, List<Omissions> found, double threshold) {
    return IntStream.range(0, pairs.size())
        .mapToObj(i -> describe(pairs.get(i), found.get(i).withThreshold(threshold)))
        .toList();
  }

  private static Check describe(SentencePair pair, Omissions omissions) {
    Sentence source = pair.source();
    Check.Status status;
    if (!omissions.checked()) {
      status = Check.Status.TOO_LONG;
    } else if (omissions.flagged()) {
      status = pair.target().isEmpty() ? Check.Status.UNTRANSLATED : Check.Status.OMISSION;
    } else {
      status = Check.Status.OK;
    }
    List<Check.Word> words =
        IntStream.range(0, source.size())
            .mapToObj(
                j ->
                    new Check.Word(
                        source.surface(j),
                        source.start(j),
                        source.end(j),
                        omissions.wordScore(j),
                        omissions.omitted(j)))
            .toList();
    return new Check(
        source.text(),
        pair.target().text(),
        status,
        omissions.score(),
        words,
        OmissionChecker.findings(source, omissions),
        omissions.seenInTraining());
  }
}
