package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.taiyaku.check.CorpusNorms;
import org.taiyaku.check.TranslationChecker;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Finding.Kind;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.glossary.Terminology;
import org.taiyaku.core.text.Words;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;

/** Says what is still wrong with a translation when the search has done all that it can. */
final class Warnings {
  // A copy or another language lowers the confidence, and omissions are for a check to find.
  private static final Set<Kind> KINDS =
      Set.of(Kind.NEGATION, Kind.NUMBER, Kind.PLACEHOLDER, Kind.MARKUP, Kind.TERM);

  private final Model model;
  private final boolean knowsHabits;
  private final TranslationChecker checker;

  /**
   * With {@code knowsHabits}, the engine learned from the memory and should translate as that does.
   */
  Warnings(Model model, Tokenizers tokenizers, Settings settings, boolean knowsHabits) {
    this.model = model;
    this.knowsHabits = knowsHabits;
    CorpusNorms norms = model.has(Part.NORMS) ? model.get(Part.NORMS) : CorpusNorms.NONE;
    checker =
        new TranslationChecker(
            tokenizers.source(),
            tokenizers.target(),
            settings.syntax(),
            norms,
            List.of(norms.rules(settings.glossary(), settings.syntax())),
            new TranslationChecker.Scoring(List.of(), 0.5, true));
  }

  /** Of a whole translation: its numbers, code, terms and negations. */
  List<String> of(Segment segment, String translation) {
    if (Words.isBlank(translation)) {
      return List.of("the engine gave no translation");
    }
    return find(segment, translation, KINDS);
  }

  /**
   * Of a stored translation. A person chose its words, but a program must still read its variables.
   */
  List<String> ofStored(Segment segment, String translation) {
    return find(segment, translation, Set.of(Kind.PLACEHOLDER));
  }

  private List<String> find(Segment segment, String translation, Set<Kind> kinds) {
    return checker.byRules(segment.withTexts(segment.source(), translation)).stream()
        .filter(finding -> kinds.contains(finding.kind()))
        .map(finding -> describe(finding, segment.source(), translation))
        .toList();
  }

  private static String describe(Finding finding, String source, String translation) {
    Span lost = finding.source();
    Span added = finding.target();
    if (finding.kind() != Kind.NEGATION) {
      return finding.reason();
    }
    return "the meaning may be reversed: "
        + (lost != null
            ? "nothing translates '" + lost.in(source) + "'"
            : "nothing in the source calls for '"
                + Objects.requireNonNull(added).in(translation)
                + "'");
  }

  /** Of one sentence: a length cap, and words that the memory nearly always gives a counterpart. */
  List<String> of(SentenceSearch.Job job, Hypothesis translation) {
    var warnings = new ArrayList<String>();
    if (translation.truncated()) {
      warnings.add("the translation reached its length cap and may be cut short");
    }
    if (knowsHabits) {
      var pair = new SentencePair(job.request().source(), translation.sentence());
      SentencePair known =
          job.isShouted()
              ? new SentencePair(
                  Capitals.lower(pair.source(), job.languages().source()),
                  Capitals.lower(pair.target(), job.languages().target()))
              : pair;
      List<Terminology.Match> terms = job.terms().terminology().find(known.source().text());
      model.get(Part.STATISTICAL).unmatchedWords(known).stream()
          .filter(finding -> terms.stream().noneMatch(term -> explains(term, finding, known)))
          .map(finding -> "the meaning may have changed: " + finding.reason())
          .forEach(warnings::add);
    }
    return warnings;
  }

  /** A glossary is there to overrule a word's usual translation. */
  private static boolean explains(Terminology.Match term, Finding finding, SentencePair pair) {
    Span lost = finding.source();
    if (lost != null) {
      return lost.start() < term.span().end() && term.span().start() < lost.end();
    }
    String added = Words.fold(Objects.requireNonNull(finding.target()).in(pair.target().text()));
    return term.required().stream()
        .map(Words::fold)
        .anyMatch(own -> own.contains(added) || added.contains(own));
  }
}
