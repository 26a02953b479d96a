package org.taiyaku;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.check.CorpusNorms;
import org.taiyaku.check.CorpusScorer;
import org.taiyaku.check.EncoderScorer;
import org.taiyaku.check.PaperScorer;
import org.taiyaku.check.SentencePairer;
import org.taiyaku.check.ShiftChecker;
import org.taiyaku.check.TranslationChecker;
import org.taiyaku.check.TranslationChecker.Scoring;
import org.taiyaku.check.Verdict;
import org.taiyaku.core.Checker;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.Finding;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.UntunedScorer;
import org.taiyaku.storage.DetectorModels;
import org.taiyaku.storage.LanguagePair;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Networks;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;

/** Makes a checker of whatever a model holds, and puts its verdicts in the library's terms. */
final class Checking {
  /** The segments whose evidence is in memory at once. */
  private static final int BATCH = 2048;

  private Checking() {}

  static double threshold(Model model, CheckOptions options) {
    if (isOfGivenNetworks(model, options.score())) {
      return options
          .threshold()
          .orElseGet(() -> UntunedScorer.threshold(DetectorModels.given(model), options.score()));
    } else if (!options.score().usesAligner()) {
      if (new Networks(model).isHandedOver() && !model.has(Part.FORWARD)) {
        throw new InputException(
            "the score " + options.score() + " needs a model of the opposite direction");
      }
      model.require(Part.FORWARD, "give the score " + options.score());
      return options
          .threshold()
          .orElseGet(() -> model.get(Part.DETECTOR).threshold(options.score()));
    } else if (!model.has(Part.GIVEN_ENCODER) && !new Networks(model).isHandedOver()) {
      model.require(Part.DETECTOR, "check");
    }
    return options.threshold().orElse(OmissionDetector.DEFAULT_THRESHOLD);
  }

  static TranslationChecker checker(
      Model model, Tokenizers tokenizers, CheckOptions options, List<Checker> ofFile) {
    double threshold = threshold(model, options);
    CorpusNorms norms = model.has(Part.NORMS) ? model.get(Part.NORMS) : CorpusNorms.NONE;
    var rules = new ArrayList<Checker>(ofFile);
    rules.add(norms.rules(options.glossary(), options.syntax()));
    var scoring =
        new Scoring(
            scorers(model, options.score(), norms), threshold, options.score().usesAligner());
    return new TranslationChecker(
        tokenizers.source(), tokenizers.target(), options.syntax(), norms, rules, scoring);
  }

  private static List<CompletenessScorer> scorers(
      Model model, OmissionDetector.Score score, CorpusNorms norms) {
    Models given = DetectorModels.given(model);
    if (isOfGivenNetworks(model, score)) {
      return List.of(UntunedScorer.plain(given, score));
    } else if (!score.usesAligner()) {
      return List.of(
          new PaperScorer(model.get(Part.DETECTOR), DetectorModels.of(model, score), score));
    }
    var scorers = new ArrayList<CompletenessScorer>();
    if (model.has(Part.DETECTOR)) {
      var pairer = SentencePairer.DEFAULT.withDictionary(model.get(Part.ALIGNER)::translationsOf);
      scorers.add(
          new CorpusScorer(
              model.get(Part.DETECTOR), DetectorModels.of(model, score), score, norms, pairer));
    }
    if (model.has(Part.GIVEN_ENCODER)) {
      var encoder = model.get(Part.GIVEN_ENCODER);
      scorers.add(new EncoderScorer(encoder, encoder));
    }
    // A model over a base has learned from its own corpus, and checks alike with or without it.
    Translator forward = model.has(Part.BASE) ? null : given.forward();
    if (score == OmissionDetector.Score.BEST && (forward != null || given.backward() != null)) {
      scorers.add(new UntunedScorer(forward, given.backward()));
    }
    return scorers;
  }

  /** Whether a score is one of the paper's, and the networks for it were handed over. */
  private static boolean isOfGivenNetworks(Model model, OmissionDetector.Score score) {
    return !score.usesAligner() && DetectorModels.given(model).supports(score);
  }

  static List<Check> check(
      Model model,
      Tokenizers tokenizers,
      List<Segment> segments,
      CheckOptions options,
      Workers workers) {
    // A pretrained model has no norms to say which languages to expect.
    List<Segment> named =
        model.has(Part.NORMS)
            ? segments
            : segments.stream().map(LanguagePair.of(model)::label).toList();
    return check(model, checker(model, tokenizers, options, List.of()), named, workers);
  }

  private static List<Check> check(
      Model model, TranslationChecker checker, List<Segment> segments, Workers workers) {
    List<Verdict> verdicts = checker.check(segments, workers);
    List<Boolean> seen =
        model.has(Part.DETECTOR)
            ? model
                .get(Part.DETECTOR)
                .hasSeen(workers.watched(verdicts).stream().map(Verdict::words).toList())
            : Collections.nCopies(verdicts.size(), false);
    return IntStream.range(0, verdicts.size())
        .mapToObj(n -> describe(segments.get(n), verdicts.get(n), seen.get(n)))
        .toList();
  }

  /** Checks rows in order, of which some may be known to be shifted. */
  static List<Check> checkRows(
      Model model,
      Tokenizers tokenizers,
      List<Segment> rows,
      ShiftChecker shifts,
      CheckOptions options,
      Workers workers) {
    TranslationChecker checker = checker(model, tokenizers, options, List.of(shifts));
    var checks = new ArrayList<Check>();
    for (int from = 0; from < rows.size(); from += BATCH) {
      checks.addAll(
          check(model, checker, rows.subList(from, Math.min(rows.size(), from + BATCH)), workers));
      workers.progress().update("Checking", checks.size(), rows.size());
    }
    return checks;
  }

  private static Check describe(Segment segment, Verdict verdict, boolean seen) {
    Sentence source = verdict.words().source();
    List<Check.Word> words =
        IntStream.range(0, source.size())
            .mapToObj(
                j ->
                    new Check.Word(
                        source.surface(j),
                        source.start(j),
                        source.end(j),
                        verdict.wordScores()[j],
                        verdict.omitted()[j]))
            .toList();
    return new Check(
        source.text(),
        verdict.words().target().text(),
        status(segment, verdict),
        verdict.omission(),
        verdict.addition(),
        words,
        verdict.findings(),
        seen);
  }

  private static Check.Status status(Segment segment, Verdict verdict) {
    if (verdict.words().isOverlong()) {
      return Check.Status.TOO_LONG;
    } else if (verdict.findings().isEmpty()) {
      return verdict.judged() ? Check.Status.OK : Check.Status.UNJUDGED;
    } else if (verdict.words().target().isEmpty() && segment.state() != Segment.State.UNPAIRED) {
      return Check.Status.UNTRANSLATED;
    }
    return verdict.findings().stream().anyMatch(Finding::isOmission)
        ? Check.Status.OMISSION
        : Check.Status.FAULTY;
  }
}
