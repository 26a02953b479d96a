package org.taiyaku.smt.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.Words;
import org.taiyaku.smt.counterparts.Counterparts;
import org.taiyaku.smt.counterparts.Counterparts.Demand;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.PreparedPiece;

/**
 * Finds the rules that any translation breaks and that are worth a warning. Good translations break
 * many a rule, so those are the ones that a close example makes likely to be a reversal.
 */
public final class UnmatchedWords {
  private UnmatchedWords() {}

  /** The source's words in order, and then the translation's. */
  public static List<Finding> in(SentencePair pair, SentenceDecoder decoder) {
    Counterparts rules = decoder.counterparts().get(Workers.CALLER);
    int[] source = decoder.models().keys().input(pair.source());
    int[] target = decoder.models().keys().target(pair, source);
    List<Demand> unfounded = rules.unfounded(source, target);
    boolean breaksNone = unfounded.isEmpty() && rules.untranslated(source, target).isEmpty();
    if (breaksNone || isStored(source, target, decoder.models())) {
      return List.of();
    }
    var lost = new ArrayList<Demand>();
    var stale = new HashSet<Demand>();
    for (Piece piece : decoder.pieces(pair.source())) {
      PreparedPiece input = decoder.prepare(pair.source(), piece);
      rules.untranslated(input.ids, target).stream()
          .filter(input.obligations::isChange)
          .forEach(
              d -> lost.add(new Demand(piece.from() + d.from(), piece.from() + d.to(), d.rule())));
      unfounded.stream()
          .filter(d -> input.obligations.isStale(d.rule(), target[d.to() - 1]))
          .forEach(stale::add);
    }
    return Stream.concat(
            findings(lost, pair.source(), Finding.Kind.OMISSION).stream(),
            findings(
                unfounded.stream().filter(stale::contains).toList(),
                pair.target(),
                Finding.Kind.ADDITION)
                .stream())
        .toList();
  }

  /**
   * Whether the memory has the pair, but for case and what is copied. A translator chose its words.
   */
  private static boolean isStored(int[] source, int[] target, Models models) {
    return models.index().equalTo(source).stream()
        .anyMatch(k -> Arrays.equals(models.examples().get(k).target, target));
  }

  /** Leaves out punctuation, and all but the first of those that overlap. */
  private static List<Finding> findings(List<Demand> broken, Sentence sentence, Finding.Kind kind) {
    var findings = new ArrayList<Finding>();
    int told = 0;
    for (Demand demand : broken) {
      if (demand.from() >= told && !Words.isPunctuation(sentence.word(demand.from()))) {
        told = demand.to();
        var span = new Span(sentence.start(demand.from()), sentence.end(demand.to() - 1));
        String words = "'" + span.in(sentence.text()) + "'";
        double score = demand.rule().reliability();
        findings.add(
            kind == Finding.Kind.OMISSION
                ? new Finding(
                    kind, score, span, null, words + " has none of its usual translations")
                : new Finding(kind, score, null, span, words + " has none of its usual sources"));
      }
    }
    return findings;
  }
}
