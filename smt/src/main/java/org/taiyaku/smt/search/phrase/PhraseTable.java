package org.taiyaku.smt.search.phrase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.memory.SentenceIndex.Occurrences;
import org.taiyaku.smt.memory.SentenceIndex.Place;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Evidence;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Retrieved;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.score.TargetWord;
import org.taiyaku.smt.score.Terms;
import org.taiyaku.smt.search.phrase.PairEstimates.Tally;
import org.taiyaku.smt.search.phrase.PhraseCounts.Pair;

/**
 * The phrase pairs for one input. They are extracted when they are needed, from a sample of each
 * span's occurrences (Callison-Burch et al. 2005), so no table is stored and an added pair counts
 * at once.
 */
public final class PhraseTable {
  private static final int SAMPLE = 100;
  // The index finds short phrases. Longer ones come from the closest examples.
  private static final int LONGEST = Terms.LONGEST;
  private static final int TRANSLATIONS = 14;
  private static final int GLOSSES = 4;
  private static final double LEAST_SKIPPED = 0.05;

  private final Scorer scorer;
  private final PreparedPiece input;
  private final Models models;
  private final PairEstimates estimates;
  private final List<Evidence.StoredPhrase> terms;

  private PhraseTable(Scorer scorer, Workers workers) {
    this.scorer = scorer;
    input = scorer.input;
    models = input.models;
    terms = input.termPhrases();
    estimates = new PairEstimates(scorer, workers);
  }

  /**
   * The legal phrases, in groups that share a span. A skip is a group by itself. Either each word
   * has a translation of its own, or the only span is the whole input.
   */
  public static List<List<Phrase>> of(Scorer scorer, Workers workers) {
    var table = new PhraseTable(scorer, workers);
    List<Phrase> whole = table.wholeExamples();
    if (!whole.isEmpty()) {
      return List.of(whole);
    }
    var groups = new ArrayList<List<Phrase>>();
    for (int from = 0; from < scorer.length; from++) {
      workers.checkCancelled();
      table.addSpans(from, groups);
    }
    return groups;
  }

  /** An example that differs only in case or in what is copied needs no repair but that. */
  private List<Phrase> wholeExamples() {
    var counts = new PhraseCounts(0, input.length);
    var found = new ArrayList<Phrase>();
    for (Retrieved retrieved : input.evidence.examples) {
      Example example = retrieved.example;
      if (input.isAnsweredBy(example)) {
        Pair pair = counts.pair(example, 0, 0, example.target.length);
        Phrase phrase = phrase(counts, pair, 1);
        if (isLegal(phrase)) {
          found.add(phrase);
        }
      }
    }
    return found;
  }

  private void addSpans(int from, List<List<Phrase>> groups) {
    var spans = new ArrayList<PhraseCounts>();
    for (int to = from + 1; to <= Math.min(input.length, from + LONGEST); to++) {
      spans.add(new PhraseCounts(from, to));
    }
    List<Occurrences> found = models.index().occurrences(input.ids, from, SAMPLE);
    for (Retrieved retrieved : input.evidence.examples) {
      int[] source = retrieved.example.source;
      for (int start = 0; start < source.length; start++) {
        for (int n = 0;
            n < Math.min(spans.size(), source.length - start)
                && source[start + n] == input.ids[from + n];
            n++) {
          spans.get(n).offer(retrieved.example, start, retrieved.similarity);
          if (n >= found.size()) {
            spans.get(n).count(retrieved.example, start);
          }
        }
      }
    }
    for (int n = 0; n < spans.size(); n++) {
      PhraseCounts counts = spans.get(n);
      double scale = 1;
      if (n < found.size()) {
        for (Place place : found.get(n).sample()) {
          counts.count(models.examples().get(place.index()), place.position());
        }
        scale = (double) found.get(n).total() / counts.sampled;
      }
      List<Phrase> group = likeliest(counts, scale);
      addTerms(counts, scale, group);
      if (n == 0) {
        addGlosses(counts, scale, group);
      }
      if (!group.isEmpty()) {
        groups.add(group);
      }
    }
    double dropped = input.likelihood(from, Keys.NULL);
    if (dropped >= LEAST_SKIPPED && Bits.has(scorer.nullWord.allowed, from)) {
      var skip = new Phrase(Bits.of(from), new TargetWord[0], new long[0]);
      skip.features[PhraseFeature.SKIPPED.index] = 1;
      skip.features[PhraseFeature.DIRECT_PHRASE.index] = Math.log(dropped);
      skip.features[PhraseFeature.CHANNEL_PHRASE.index] = input.logT(from, Keys.NULL);
      groups.add(List.of(skip));
    }
  }

  private List<Phrase> likeliest(PhraseCounts counts, double scale) {
    double total = Math.max(1, counts.sampled);
    counts.pairs.sort(
        Comparator.comparingDouble(
            pair -> -(pair.count / total + 0.1 * pair.closeness) / (1 + pair.looseEnds)));
    var group = new ArrayList<Phrase>();
    for (Pair pair : counts.pairs.subList(0, Math.min(TRANSLATIONS, counts.pairs.size()))) {
      Phrase phrase = phrase(counts, pair, scale);
      if (isLegal(phrase)) {
        group.add(phrase);
      }
    }
    return group;
  }

  private void addTerms(PhraseCounts counts, double scale, List<Phrase> group) {
    for (Evidence.StoredPhrase term : terms) {
      if (term.span == Bits.range(counts.from, counts.to)) {
        Phrase phrase = phrase(counts, new Pair(term.words, term.cepts), scale);
        if (isLegal(phrase)
            && group.stream().noneMatch(p -> Arrays.equals(p.words, phrase.words))) {
          group.add(phrase);
        }
      }
    }
  }

  /** A word's likeliest translations, or its copy, even if they were never extracted alone. */
  private void addGlosses(PhraseCounts counts, double scale, List<Phrase> group) {
    TargetWord[] candidates = scorer.candidates[counts.from];
    for (TargetWord word : Arrays.copyOf(candidates, Math.min(GLOSSES, candidates.length))) {
      if (group.stream().noneMatch(p -> p.words.length == 1 && p.words[0] == word)) {
        var pair = new Pair(new int[] {word.id}, new long[] {Bits.of(counts.from)});
        group.add(phrase(counts, pair, scale));
      }
    }
  }

  private boolean isLegal(Phrase phrase) {
    return phrase.firstCept != 0 && estimates.isLegal(phrase);
  }

  /** Scores a pair. Each sampled occurrence stands for {@code scale} in the whole memory. */
  private Phrase phrase(PhraseCounts counts, Pair pair, double scale) {
    var phrase =
        new Phrase(Bits.range(counts.from, counts.to), scorer.words(pair.words), pair.cepts);
    long ofTarget = estimates.occurrences(pair.words);
    estimates.fill(phrase, new Tally(pair.count, counts.sampled, scale, ofTarget, pair.closeness));
    phrase.features[PhraseFeature.LOOSE_ENDS.index] = pair.looseEnds;
    phrase.before = counts.logOrientations(pair, /* ofNext= */ false);
    phrase.after = counts.logOrientations(pair, /* ofNext= */ true);
    return phrase;
  }
}
