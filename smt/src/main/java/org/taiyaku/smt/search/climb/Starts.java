package org.taiyaku.smt.search.climb;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.CoveredWords;
import org.taiyaku.smt.score.Retrieved;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.score.Scorer.Option;
import org.taiyaku.smt.score.TargetWord;

/** The drafts that climbs start from. Each is legal and covers the whole input. */
final class Starts {
  private static final double PER_WORD_BONUS = 1;

  private final Scorer scorer;
  // Every way to translate a span, the most promising first.
  private final List<Option> options = new ArrayList<>();
  private final double[] wordEstimates;

  Starts(Scorer scorer) {
    this.scorer = scorer;
    wordEstimates = new double[scorer.length];
    for (int j = 0; j < scorer.length; j++) {
      wordEstimates[j] = scorer.estimate(singles(j).get(0));
    }
    record Ranked(Option option, double gain) {}
    scorer.phrases.stream()
        .flatMap(List::stream)
        .filter(option -> Long.bitCount(option.span) > 1)
        .map(option -> new Ranked(option, gain(option)))
        .filter(ranked -> ranked.gain > 0)
        .sorted(Comparator.comparingDouble(ranked -> -ranked.gain))
        .forEach(ranked -> options.add(ranked.option));
  }

  /** How much better a phrase looks than its words one by one. */
  private double gain(Option option) {
    double gain = scorer.estimate(option);
    for (long left = option.span; left != 0; left = Bits.rest(left)) {
      gain += PER_WORD_BONUS - wordEstimates[Bits.first(left)];
    }
    return gain;
  }

  /** A word's first translation, and NULL if it may be dropped; the more promising first. */
  private List<Option> singles(int j) {
    long span = Bits.of(j);
    var word = new Option(span, new TargetWord[] {scorer.candidates[j][0]}, new long[] {span});
    if (!scorer.nullWord.accepts(span)) {
      return List.of(word);
    }
    var dropped = new Option(span, new TargetWord[0], new long[0]);
    return scorer.estimate(dropped) > scorer.estimate(word)
        ? List.of(dropped, word)
        : List.of(word, dropped);
  }

  /** Each word's likeliest translation, in the source's order (Germann et al. 2001). */
  ScoredDraft gloss() {
    return endToEnd(new Option[scorer.length], 0);
  }

  /**
   * The longest stored phrases that fit, each with its commonest translation, in the source's order
   * and with a gloss between them (Marcu 2001).
   */
  ScoredDraft seed() {
    List<Option> longestFirst =
        scorer.phrases.stream()
            .flatMap(List::stream)
            .filter(option -> Long.bitCount(option.span) > 1)
            .sorted(Comparator.comparingInt(option -> -Long.bitCount(option.span)))
            .toList();
    var starting = new Option[scorer.length];
    long covered = 0;
    long nulls = 0;
    for (Option option : longestFirst) {
      if ((option.span & covered) == 0
          && scorer.nullWord.accepts(nulls | option.nulls)
          && scorer.input.keepsOrder(option.cepts)) {
        starting[Bits.first(option.span)] = option;
        covered |= option.span;
        nulls |= option.nulls;
      }
    }
    return endToEnd(starting, nulls);
  }

  /** The phrases that start at some positions, whose nulls are given, and a gloss of the rest. */
  private ScoredDraft endToEnd(@Nullable Option[] starting, long phraseNulls) {
    var words = new ArrayList<TargetWord>();
    var cepts = LongStream.builder();
    long nulls = phraseNulls;
    int j = 0;
    while (j < scorer.length) {
      Option phrase = starting[j];
      TargetWord word = scorer.candidates[j][0];
      if (phrase != null) {
        words.addAll(Arrays.asList(phrase.words));
        Arrays.stream(phrase.cepts).forEach(cepts);
      } else if (scorer.input.likelihood(j, Keys.NULL) > scorer.input.likelihood(j, word.id)
          && scorer.nullWord.accepts(nulls | Bits.of(j))) {
        nulls |= Bits.of(j);
      } else {
        words.add(word);
        cepts.add(Bits.of(j));
      }
      j += phrase == null ? 1 : Long.bitCount(phrase.span);
    }
    return new ScoredDraft(
        scorer, words.toArray(TargetWord[]::new), cepts.build().toArray(), nulls);
  }

  /** The paper's start: an example's whole translation, aligned to the input by Model 4. */
  ScoredDraft aligned(int[] target) {
    long[] cepts = scorer.input.viterbiCepts(target);
    long[] fertile = Arrays.copyOfRange(cepts, 1, cepts.length);
    return complete(legal(target, fertile, cepts[0], new boolean[target.length]));
  }

  /** An example's translation with its own links, and only the parts that differ replaced. */
  ScoredDraft patched(Retrieved retrieved) {
    Example example = retrieved.example;
    int[] links = example.strongestLinks(0, example.source.length);
    var cepts = new long[example.target.length];
    long nulls = 0;
    for (int k = 0; k < links.length; k++) {
      if (retrieved.isMatched(k) && links[k] == Example.UNLINKED) {
        nulls |= Bits.of(retrieved.partners[k]);
      } else if (retrieved.isMatched(k)) {
        cepts[links[k]] |= Bits.of(retrieved.partners[k]);
      }
    }
    var coverage = new CoveredWords(example, retrieved::isMatched);
    var stale = new boolean[cepts.length];
    for (int i = 0; i < stale.length; i++) {
      stale[i] = cepts[i] == 0 && !coverage.covers(i);
    }
    return complete(legal(example.target, cepts, nulls, stale));
  }

  /** Drops the stale words and the illegal links, which leaves some source words uncovered. */
  private ScoredDraft legal(int[] target, long[] cepts, long nulls, boolean[] stale) {
    var keptWords = new ArrayList<TargetWord>();
    var keptCepts = new long[target.length];
    long ordered = 0;
    for (int i = 0; i < target.length; i++) {
      if (stale[i]) {
        continue;
      }
      TargetWord word = scorer.word(target[i]);
      long cept = cepts[i] & word.allowed;
      cept = Keys.isCopy(word.id) ? Long.lowestOneBit(cept) : cept;
      long mine = cept & scorer.input.ordered;
      if (word.accepts(cept) && (mine == 0 || mine > ordered)) {
        ordered |= mine;
        keptCepts[keptWords.size()] = cept;
        keptWords.add(word);
      }
    }
    long keptNulls = nulls & scorer.nullWord.allowed;
    while (!scorer.nullWord.accepts(keptNulls)) {
      keptNulls &= ~attachOne(keptNulls, keptWords, keptCepts);
    }
    return new ScoredDraft(
        scorer,
        keptWords.toArray(TargetWord[]::new),
        Arrays.copyOf(keptCepts, keptWords.size()),
        keptNulls);
  }

  /** Hands one of NULL's words to the word that it suits best, if any, and returns it. */
  private long attachOne(long nulls, List<TargetWord> words, long[] cepts) {
    long chosen = Long.lowestOneBit(nulls);
    int host = -1;
    double best = Double.NEGATIVE_INFINITY;
    for (long left = nulls; left != 0; left = Bits.rest(left)) {
      int j = Bits.first(left);
      for (int i = 0; i < words.size(); i++) {
        TargetWord word = words.get(i);
        double gain = scorer.cept(word, cepts[i] | Bits.of(j)) - scorer.cept(word, cepts[i]);
        if (gain - scorer.nullWord.links[j] > best) {
          best = gain - scorer.nullWord.links[j];
          chosen = Bits.of(j);
          host = i;
        }
      }
    }
    if (host >= 0) {
      cepts[host] |= chosen;
    }
    return chosen;
  }

  /** Translates what a draft leaves uncovered, by phrases where it can, each at its best place. */
  private ScoredDraft complete(ScoredDraft partial) {
    ScoredDraft draft = partial;
    long uncovered = draft.uncovered();
    for (int o = 0; o < options.size() && uncovered != 0; o++) {
      if (Bits.within(options.get(o).span, uncovered)) {
        draft = place(draft, List.of(options.get(o)));
        uncovered = draft.uncovered();
      }
    }
    for (; uncovered != 0; uncovered = Bits.rest(uncovered)) {
      draft = place(draft, singles(Bits.first(uncovered)));
    }
    return draft;
  }

  /** The best legal way to add one of the options, or the draft itself if there is none. */
  private ScoredDraft place(ScoredDraft draft, List<Option> choices) {
    var edit = new Edit(draft);
    ScoredDraft best = draft;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (Option option : choices) {
      for (int i = 0; i <= (option.words.length == 0 ? 0 : draft.size); i++) {
        double score = edit.begin(draft, i).put(option).keepFrom(i).scoreIfAbove(bestScore);
        if (score > bestScore) {
          ScoredDraft placed = edit.apply();
          if (placed.keepsOrder()) {
            best = placed;
            bestScore = score;
          }
        }
      }
    }
    return best;
  }
}
