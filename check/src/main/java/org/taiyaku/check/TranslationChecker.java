package org.taiyaku.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.check.completeness.Combination;
import org.taiyaku.core.Checker;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.CompletenessScorer;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.text.Words;

/**
 * Runs every checker and scorer on segments. It is immutable, and a segment's verdict does not
 * depend on the segments beside it.
 *
 * @param source finds the words of a source
 * @param target finds the words of a translation
 * @param syntax how the texts write their variables
 * @param norms what is normal for these languages
 * @param rules read a segment as it is written, code and all
 * @param scoring finds omissions and additions in its prose
 */
public record TranslationChecker(
    Tokenizer source,
    Tokenizer target,
    MessageSyntax syntax,
    CorpusNorms norms,
    List<Checker> rules,
    Scoring scoring) {
  /**
   * Where the scores come from.
   *
   * @param scorers with none, lengths alone are judged
   * @param threshold the score from which a segment is flagged
   * @param probabilities false for one scorer with a scale of its own, to which nothing is added
   */
  public record Scoring(
      List<CompletenessScorer> scorers, double threshold, boolean probabilities) {}

  /** The words that the scorers see of a segment: one pair, or one for each of its branches. */
  public static List<SentencePair> prose(
      Segment segment, MessageSyntax syntax, Tokenizer source, Tokenizer target) {
    return PlainPair.of(segment, syntax, source, target).stream().map(PlainPair::words).toList();
  }

  /** A segment, with its words as written and as read. */
  private record Parsed(Segment segment, SentencePair words, List<PlainPair> prose) {}

  /** One verdict for each segment. One with too many words has no findings. */
  public List<Verdict> check(List<Segment> segments, Workers workers) {
    List<Parsed> all = workers.map(segments, this::parse);
    List<SentencePair> pairs =
        all.stream().flatMap(each -> each.prose.stream()).map(PlainPair::words).toList();
    Iterator<Completeness> scores = score(pairs, workers).iterator();
    List<List<Completeness>> bySegment =
        all.stream().map(each -> each.prose.stream().map(prose -> scores.next()).toList()).toList();
    return workers.map(
        IntStream.range(0, all.size()).boxed().toList(),
        n -> verdict(all.get(n), bySegment.get(n)));
  }

  private Parsed parse(Segment segment) {
    var words =
        new SentencePair(source.tokenize(segment.source()), target.tokenize(segment.target()));
    List<PlainPair> prose =
        words.isOverlong() ? List.of() : PlainPair.of(segment, syntax, source, target);
    return new Parsed(
        segment,
        words,
        prose.stream()
            .filter(p -> !p.words().source().isEmpty() && !p.words().isOverlong())
            .toList());
  }

  private List<Completeness> score(List<SentencePair> pairs, Workers workers) {
    if (!scoring.probabilities) {
      return scoring.scorers.get(0).score(pairs, workers);
    }
    List<SentencePair> usable = pairs.stream().filter(SentencePair::isUsable).toList();
    List<List<Completeness>> each =
        scoring.scorers.stream().map(scorer -> scorer.score(usable, workers)).toList();
    Iterator<Completeness> combined =
        workers
            .map(
                IntStream.range(0, usable.size()).boxed().toList(),
                n ->
                    Combination.of(
                        usable.get(n),
                        each.stream().map(all -> all.get(n)).toList(),
                        norms.lengths))
            .iterator();
    return pairs.stream()
        .map(pair -> pair.isUsable() ? combined.next() : allMissing(pair))
        .toList();
  }

  private static Completeness allMissing(SentencePair pair) {
    var words = new double[pair.source().size()];
    var content = new boolean[words.length];
    Arrays.fill(words, 1);
    for (int j = 0; j < content.length; j++) {
      content[j] = !Words.isPunctuation(pair.source().word(j));
    }
    return new Completeness(new Side(1, words, content), Side.clear(0), true);
  }

  private Verdict verdict(Parsed parsed, List<Completeness> scores) {
    var findings = new ArrayList<>(byRules(parsed));
    // A source that the model does not know may be in another language, and its translation too.
    if (!norms.isSmall()
        && !scoring.scorers.isEmpty()
        && !scores.stream().allMatch(Completeness::judged)
        && parsed.segment.metadata().targetLanguage().isEmpty()) {
      findings.removeIf(
          found -> found.kind() == Finding.Kind.LANGUAGE || found.kind() == Finding.Kind.NEGATION);
    }
    var builder = new VerdictBuilder(parsed.words, findings, scoring.threshold);
    for (int n = 0; n < scores.size(); n++) {
      PlainPair prose = parsed.prose.get(n);
      builder.add(prose, scoring.probabilities ? prose.withoutCode(scores.get(n)) : scores.get(n));
    }
    return builder.build(scoring.probabilities);
  }

  /** What the checkers find in a segment, which costs far less than its scores. */
  public List<Finding> byRules(Segment segment) {
    return byRules(parse(segment));
  }

  private List<Finding> byRules(Parsed parsed) {
    SentencePair words = parsed.words;
    if (words.isOverlong() || (words.source().isEmpty() && words.target().isEmpty())) {
      return List.of();
    } else if (words.source().isEmpty()) {
      var all = new Span(0, words.target().text().length());
      return List.of(new Finding(Finding.Kind.ADDITION, 1, null, all, "the source is empty"));
    } else if (words.target().isEmpty()) {
      var all = new Span(0, words.source().text().length());
      return List.of(new Finding(Finding.Kind.OMISSION, 1, all, null, "the translation is empty"));
    }
    var findings = new ArrayList<Finding>();
    rules.forEach(rule -> findings.addAll(rule.check(parsed.segment, words)));
    for (PlainPair prose : parsed.prose) {
      for (Checker checker : prose.words().isUsable() ? proseCheckers() : List.<Checker>of()) {
        checker
            .check(parsed.segment, prose.words())
            .forEach(found -> findings.add(prose.inSegment(found)));
      }
    }
    findings.removeIf(finding -> scoring.probabilities && finding.score() < scoring.threshold);
    return findings;
  }

  private List<Checker> proseCheckers() {
    return List.of(norms.negations, new RepetitionChecker());
  }
}
