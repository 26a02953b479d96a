package org.taiyaku.smt.search.hiero;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.memory.SentenceIndex.Occurrences;
import org.taiyaku.smt.memory.SentenceIndex.Place;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Retrieved;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.hiero.PatternMatcher.Match;
import org.taiyaku.smt.search.hiero.RuleCounts.Counted;
import org.taiyaku.smt.search.phrase.PairEstimates;
import org.taiyaku.smt.search.phrase.Phrase;
import org.taiyaku.smt.search.phrase.PhraseTable;

/**
 * The rules for one input: the {@link PhraseTable}'s, and those with gaps. Like phrases, they are
 * extracted when they are needed, from a sample of the memory and from the closest examples (Lopez
 * 2007). So no grammar is stored, and an added pair counts at once.
 */
final class RuleTable {
  private static final int SAMPLE = 100;
  private static final int RULES_PER_SOURCE = 4;
  // A rule that was seen once is mostly an accident of the links, unless its example is close.
  private static final int LEAST_COUNT = 2;

  private final PreparedPiece input;
  private final GappedRules maker;
  private final List<List<Occurrences>> occurrences;
  private final PatternMatcher matcher;
  private final List<LinkedSpans> closest;

  private RuleTable(Scorer scorer, int spanLimit, Workers workers) {
    input = scorer.input;
    maker = new GappedRules(scorer, new PairEstimates(scorer, workers));
    occurrences =
        IntStream.range(0, input.length)
            .mapToObj(from -> input.models.index().occurrences(input.ids, from, SAMPLE))
            .toList();
    matcher = new PatternMatcher(input.ids, occurrences, spanLimit);
    closest = input.evidence.examples.stream().map(each -> new LinkedSpans(each.example)).toList();
  }

  /** The legal rules. The words of one with gaps lie within the span limit. */
  static List<SynchronousRule> of(Scorer scorer, int spanLimit, Workers workers) {
    List<List<Phrase>> phrases = PhraseTable.of(scorer, workers);
    var rules = new ArrayList<SynchronousRule>();
    phrases.forEach(group -> group.forEach(phrase -> rules.add(SynchronousRule.of(phrase))));
    if (phrases.size() == 1) {
      return rules; // The only span is the whole input, so nothing could fill a gap.
    }
    var table = new RuleTable(scorer, spanLimit, workers);
    for (int from = 0; from < scorer.length; from++) {
      workers.checkCancelled();
      int longest = Math.min(PatternMatcher.MOST_SYMBOLS - 1, table.occurrences.get(from).size());
      for (int to = from + 1; to <= from + longest; to++) {
        table.addAnchoredAt(from, to, rules);
      }
    }
    return rules;
  }

  private void addAnchoredAt(int from, int to, List<SynchronousRule> rules) {
    long anchor = Bits.range(from, to);
    var patterns = new LinkedHashMap<Long, RuleCounts>();
    Function<Match, RuleCounts> countsOf =
        match ->
            patterns.computeIfAbsent(match.words(), words -> new RuleCounts(words, input.length));
    Occurrences found = occurrences.get(from).get(to - from - 1);
    for (Place place : found.sample()) {
      var spans = new LinkedSpans(input.models.examples().get(place.index()));
      matcher.matchAround(
          anchor,
          spans.example.source,
          place.position(),
          match -> countsOf.apply(match).count(match, spans));
    }
    for (int n = 0; n < closest.size(); n++) {
      LinkedSpans spans = closest.get(n);
      Retrieved retrieved = input.evidence.examples.get(n);
      int[] source = spans.example.source;
      for (int start = 0; start + to - from <= source.length; start++) {
        if (source[start] == input.ids[from]
            && Arrays.equals(source, start, start + to - from, input.ids, from, to)) {
          matcher.matchAround(
              anchor,
              source,
              start,
              match -> countsOf.apply(match).offer(match, spans, retrieved.similarity));
        }
      }
    }
    double scale = (double) found.total() / Math.max(1, found.sample().size());
    patterns.values().forEach(counts -> addLikeliest(counts, scale, rules));
  }

  private void addLikeliest(RuleCounts counts, double scale, List<SynchronousRule> rules) {
    double total = Math.max(1, counts.sampled);
    counts.rules.removeIf(rule -> rule.count < LEAST_COUNT && rule.closeness == 0);
    counts.rules.sort(
        Comparator.comparingDouble(rule -> -(rule.count / total + 0.1 * rule.closeness)));
    Map<SourcePattern, Integer> taken = new HashMap<>();
    for (Counted rule : counts.rules) {
      if (taken.merge(rule.source, 1, Integer::sum) <= RULES_PER_SOURCE) {
        maker.of(rule, counts.sampled, scale).ifPresent(rules::add);
      }
    }
  }
}
