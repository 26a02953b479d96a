package org.taiyaku.smt.search.beam;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.InsertionRuns;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.CoveredWords;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.Retrieved;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.score.Scorer.Option;
import org.taiyaku.smt.score.TargetWord;
import org.taiyaku.smt.search.BestTrails;
import org.taiyaku.smt.search.Trail;

/**
 * The paper's rival: builds the translation from left to right, a word at a time, under the same
 * score. Stack c holds prefixes whose cepts cover c source words; when a prefix ends the sentence,
 * NULL produces whatever it has not covered.
 */
final class WordStacks {
  /** A width at which nothing is pruned, so that the search is exact. For tiny inputs only. */
  static final int UNPRUNED = Integer.MAX_VALUE;

  private static final int CEPTS_PER_WORD = 8;
  // How far the rest cost expects a word to come in the context that suits it best.
  private static final double OPTIMISM = 0.7;
  // Roughly what it costs to come back for words that were passed over.
  private static final double TYPICAL_RETURN = -4;
  // Context seldom saves a word more than this share of its cost, unless the evidence has it.
  private static final double SAVING = 0.5;
  private static final int EXAMPLES_FOR_WORDS = 10;
  // Roughly what placing a cept costs, before its neighbours are known.
  private static final double TYPICAL_HEAD = Math.log(0.2);

  /** All that the rest of a score depends on, but for repeated n-grams. */
  private record State(long covered, long met, long ngrams, int centre, int wordClass) {}

  /**
   * {@code outlook} is the score so far plus the estimate for the uncovered words. Both have paid
   * what is {@code owed} for obligations that a later word may still meet.
   */
  private record WordPrefix(
      State state,
      double score,
      double outlook,
      double owed,
      Choice last,
      @Nullable WordPrefix previous) {}

  /** A word with a cept, the score of the two alone, and the estimate that they replace. */
  private record Choice(TargetWord word, long cept, double score, double estimate) {}

  /** A word's choices, and about the most that its n-grams can score. */
  private record Translation(TargetWord word, double ceiling, List<Choice> choices) {}

  private final Scorer scorer;
  private final int width;
  private final Workers workers;
  private final double[] estimates;
  // Scratch: a prefix's words, written backwards from the end.
  private final int[] history;
  private final Map<Integer, Double> inContext;
  private final double returnCost;
  // The source words that NULL is unlikely to produce.
  private final long content;
  private final List<Translation> fertile = new ArrayList<>();
  private final List<Choice> idle = new ArrayList<>();

  WordStacks(Scorer scorer, int width, Workers workers) {
    this.scorer = scorer;
    this.width = width;
    this.workers = workers;
    history = new int[(scorer.length + 1) * (InsertionRuns.LONGEST + 1)];
    Set<TargetWord> translations = new LinkedHashSet<>();
    Set<TargetWord> insertions = new LinkedHashSet<>();
    gatherWords(translations, insertions);
    inContext = scorer.ngrams.bestInContext();
    estimates = estimateWords();
    returnCost = scorer.weights[Feature.DISTORTION.index] * TYPICAL_RETURN;
    content =
        IntStream.range(0, scorer.length)
            .filter(j -> scorer.input.likelihood(j, Keys.NULL) < 0.3)
            .mapToLong(Bits::of)
            .sum();
    for (TargetWord word : translations) {
      double ceiling = (1 - SAVING) * scorer.ngrams.step(0, word.id);
      fertile.add(
          new Translation(
              word, Math.max(ceiling, inContext.getOrDefault(word.id, ceiling)), cepts(word)));
    }
    for (TargetWord word : insertions) {
      if (word.accepts(0)) {
        idle.add(new Choice(word, 0, scorer.cept(word, 0), 0));
      }
    }
  }

  /** The words that the climbs draw on: candidates, runs, and those of phrases and examples. */
  private void gatherWords(Set<TargetWord> translations, Set<TargetWord> insertions) {
    for (TargetWord[] candidates : scorer.candidates) {
      translations.addAll(Arrays.asList(candidates));
      for (TargetWord[] run : scorer.runsBefore(candidates[0])) {
        insertions.addAll(Arrays.asList(run));
      }
      for (TargetWord[] run : scorer.runsAfter(candidates[0])) {
        insertions.addAll(Arrays.asList(run));
      }
    }
    for (List<Option> options : scorer.phrases) {
      for (Option option : options) {
        for (int i = 0; i < option.words.length; i++) {
          (option.cepts[i] == 0 ? insertions : translations).add(option.words[i]);
        }
      }
    }
    for (Retrieved retrieved :
        scorer.input.evidence.examples.stream().limit(EXAMPLES_FOR_WORDS).toList()) {
      int[] target = retrieved.example.target;
      var coverage = new CoveredWords(retrieved.example, retrieved::isMatched);
      var isFertile = new boolean[target.length];
      Arrays.stream(retrieved.example.strongestLinks(0, retrieved.partners.length))
          .filter(i -> i >= 0)
          .forEach(i -> isFertile[i] = true);
      for (int i = 0; i < target.length; i++) {
        if (coverage.covers(i)) {
          (isFertile[i] ? translations : insertions).add(scorer.word(target[i]));
        }
      }
    }
  }

  /** The rest cost: the score of each source word's best translation, or of dropping it. */
  private double[] estimateWords() {
    var best = new double[scorer.length];

    double head = scorer.weights[Feature.DISTORTION.index] * TYPICAL_HEAD;
    for (int j = 0; j < best.length; j++) {
      best[j] = scorer.nulls(Bits.of(j)) - scorer.nulls(0) - scorer.obligations.owed(0, Bits.of(j));
      for (TargetWord word : scorer.candidates[j]) {
        double alone = scorer.ngrams.step(0, word.id);
        double ngram =
            alone + OPTIMISM * Math.max(0, inContext.getOrDefault(word.id, alone) - alone);
        best[j] = Math.max(best[j], ngram + scorer.cept(word, Bits.of(j)) + head);
      }
    }
    return best;
  }

  /** A word's most promising cepts, grown a source word at a time; all of them if unpruned. */
  private List<Choice> cepts(TargetWord word) {
    int limit = width == UNPRUNED ? UNPRUNED : CEPTS_PER_WORD;
    long positions = width == UNPRUNED ? word.allowed : word.plausible;
    Comparator<Choice> order = Comparator.comparingDouble(c -> c.estimate - c.score);
    var all = new ArrayList<Choice>();
    List<Choice> level = List.of(new Choice(word, 0, 0, 0));
    while (!level.isEmpty()) {
      Map<Long, Choice> larger = new LinkedHashMap<>();
      for (Choice choice : level) {
        for (long left = positions & ~choice.cept; left != 0; left = Bits.rest(left)) {
          long cept = choice.cept | Long.lowestOneBit(left);
          double estimate = choice.estimate + estimates[Bits.first(left)];
          if (word.accepts(cept) && (width == UNPRUNED || Long.bitCount(cept) <= 5)) {
            larger.putIfAbsent(cept, new Choice(word, cept, scorer.cept(word, cept), estimate));
          }
        }
      }
      // Every single word stays, or some could not be covered at all.
      int kept = all.isEmpty() ? UNPRUNED : limit;
      level = larger.values().stream().sorted(order).limit(kept).toList();
      all.addAll(level);
    }
    var chosen = new LinkedHashSet<>(all.stream().sorted(order).limit(limit).toList());
    for (Choice choice : all) {
      if (Bits.rest(choice.cept) == 0 && scorer.candidates[Bits.first(choice.cept)][0] == word) {
        chosen.add(choice);
      }
    }
    return chosen.stream().sorted(order).toList();
  }

  /** The zero-fertility words that the search tries. */
  List<TargetWord> insertions() {
    return idle.stream().map(Choice::word).toList();
  }

  /** The words that it tries with a cept. */
  List<TargetWord> translations() {
    return fertile.stream().map(Translation::word).toList();
  }

  /** Offers every complete translation that the search reaches to a list. */
  void search(BestTrails results) {
    var stacks = new Stack[scorer.length + 1];
    Arrays.setAll(stacks, covered -> new Stack());
    var start = new State(0, 0, scorer.ngrams.start, 0, 0);
    var nothing = new Choice(scorer.nullWord, 0, 0, 0);
    stacks[0].add(new WordPrefix(start, 0, Arrays.stream(estimates).sum(), 0, nothing, null));
    for (Stack stack : stacks) {
      workers.checkCancelled();
      List<WordPrefix> prefixes = stack.best(width);
      for (int run = 0; run <= InsertionRuns.LONGEST; run++) {
        var longer = new Stack();
        for (WordPrefix prefix : prefixes) {
          finish(prefix, results);
          translate(prefix, stacks);
          if (run < InsertionRuns.LONGEST) {
            insert(prefix, longer);
          }
        }
        prefixes = longer.best(Math.max(1, width >> run));
      }
    }
  }

  private void translate(WordPrefix prefix, Stack[] stacks) {
    State state = prefix.state;
    long waiting = Bits.rest(scorer.input.ordered & ~state.covered);
    long blocked = state.covered | waiting;
    double outlookWithoutGaps = prefix.outlook - returnCost * gaps(state.covered);
    for (Translation translation : fertile) {
      for (Choice choice : translation.choices) {
        if ((choice.cept & blocked) != 0) {
          continue;
        }
        long covered = state.covered | choice.cept;
        Stack stack = stacks[Long.bitCount(covered)];
        double rest = outlookWithoutGaps - choice.estimate + returnCost * gaps(covered);
        if (rest + choice.score + translation.ceiling <= stack.threshold) {
          continue;
        }
        double gain =
            scorer.ngrams.step(state.ngrams, choice.word.id)
                + choice.score
                + scorer.head(state.centre, state.wordClass, choice.cept);
        double outlook = rest + gain;
        if (outlook > stack.threshold) {
          stack.add(extend(prefix, choice, scorer.ngrams.next, gain, rest));
        }
      }
    }
  }

  /** How many stretches of covered words have uncovered content just before them. */
  private int gaps(long covered) {
    long droppable = ~content & ~covered;
    long afterOpen = ((content & ~covered) << 1) & (covered | droppable);
    // The sum carries each of those bits past the droppable words.
    return Long.bitCount((droppable + afterOpen) & covered);
  }

  private void insert(WordPrefix prefix, Stack longer) {
    State state = prefix.state;
    for (Choice choice : idle) {
      double gain = scorer.ngrams.step(state.ngrams, choice.word.id) + choice.score;
      if (prefix.outlook + gain > longer.threshold) {
        longer.add(extend(prefix, choice, scorer.ngrams.next, gain, prefix.outlook));
      }
    }
  }

  private WordPrefix extend(
      WordPrefix prefix, Choice choice, long ngrams, double gain, double rest) {
    Models.Trained trained = scorer.input.models.trained();
    int from = history.length;
    history[--from] = choice.word.id;
    for (WordPrefix at = prefix; at.previous != null; at = at.previous) {
      if (!trained.isUnseenTag(at.last.word.id)) {
        history[--from] = at.last.word.id;
      }
    }
    int to = history.length;
    State state = prefix.state;
    long covered = state.covered | choice.cept;
    long met = state.met | scorer.input.obligations.metByLast(history, from, to);
    double owed =
        scorer.obligations.owed(met | scorer.input.obligations.begun(history, from, to), covered);
    double net =
        gain
            + prefix.owed
            - owed
            - scorer.ngrams.excessOfLast(history, from, to)
            - scorer.obligations.costOfLast(history, from, to);
    State after =
        choice.cept == 0
            ? new State(covered, met, ngrams, state.centre, state.wordClass)
            : new State(covered, met, ngrams, Bits.centre(choice.cept), choice.word.wordClass);
    return new WordPrefix(after, prefix.score + net, rest + net, owed, choice, prefix);
  }

  private void finish(WordPrefix prefix, BestTrails results) {
    long nulls = Bits.range(0, scorer.length) & ~prefix.state.covered;
    if (!scorer.nullWord.accepts(nulls)
        || prefix.score + scorer.nulls(nulls) + scorer.ngrams.end(prefix.state.ngrams)
            <= results.threshold()) {
      return;
    }
    var path = new ArrayList<Choice>();
    for (WordPrefix at = prefix; at.previous != null; at = at.previous) {
      path.add(0, at.last);
    }
    var draft =
        new ScoredDraft(
            scorer,
            path.stream().map(Choice::word).toArray(TargetWord[]::new),
            path.stream().mapToLong(Choice::cept).toArray(),
            nulls);
    results.offer(new Trail(draft, "beam search", null, Trail.NO_EXAMPLE));
  }

  /**
   * The best prefix in each state, cut back to the beam's width whenever it doubles. Recombining
   * overlooks what a prefix has said already, so it counts as pruning.
   */
  private final class Stack {
    private final Map<State, WordPrefix> prefixes = new LinkedHashMap<>();
    private final List<WordPrefix> unpruned = new ArrayList<>();
    double threshold = Double.NEGATIVE_INFINITY;

    void add(WordPrefix prefix) {
      if (width == UNPRUNED) {
        unpruned.add(prefix);
        return;
      }
      prefixes.merge(prefix.state, prefix, (old, fresh) -> fresh.score > old.score ? fresh : old);
      if (prefixes.size() >= 2 * width) {
        List<WordPrefix> best = best(width);
        prefixes.clear();
        best.forEach(kept -> prefixes.put(kept.state, kept));
        threshold = best.get(width - 1).outlook;
      }
    }

    List<WordPrefix> best(int count) {
      if (width == UNPRUNED) {
        return unpruned;
      }
      var all = new ArrayList<>(prefixes.values());
      all.sort((a, b) -> Double.compare(b.outlook, a.outlook));
      return all.subList(0, Math.min(count, all.size()));
    }
  }
}
