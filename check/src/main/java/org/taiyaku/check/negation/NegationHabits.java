package org.taiyaku.check.negation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

/**
 * How a corpus answers a negation on one side, beyond what the lists say.
 *
 * @param answers words and affixes of the other side that stand for one, such as "introuvable"
 * @param idioms words beside which a negator needs no answer, as "すみ" does in "すみません"
 * @param negated the pairs with a negator on this side
 * @param unanswered those of them that nothing explains
 */
public record NegationHabits(Set<String> answers, Set<String> idioms, int negated, int unanswered) {
  /** Those of no corpus. */
  public static final NegationHabits NONE = new NegationHabits(Set.of(), Set.of(), 0, 0);

  /** An excuse holds for at least this share of the pairs that have it ... */
  private static final double LEAST_SHARE = 0.3;

  /** ... and beats chance by this many nats, so that a few faults cannot excuse each other. */
  private static final double LEAST_EVIDENCE = 7;

  // Between two listed languages, it is as if so many negations had been answered so often.
  private static final double PRIOR_PAIRS = 30;
  private static final double PRIOR_ANSWERED = 0.97;

  /** Learns how the negations of each pair's source are answered by its target. */
  public static NegationHabits learn(
      List<SentencePair> pairs, Language own, Language other, Workers workers) {
    Negators here = Negators.of(own);
    Negators there = Negators.of(other);
    var negated = new ArrayList<SentencePair>();
    var affirmed = new ArrayList<SentencePair>();
    var open = new ArrayList<SentencePair>();
    for (SentencePair pair : workers.watched(pairs)) {
      boolean isNegated = here.sure(pair.source().text()).isPresent();
      if (isNegated) {
        negated.add(pair);
      }
      if (there.sure(pair.target().text()).isEmpty()) {
        affirmed.add(pair);
        if (isNegated && !isAnsweredByList(pair, here, there)) {
          open.add(pair);
        }
      }
    }
    Set<String> answers =
        excuses(open, workers.watched(affirmed), pair -> withAffixes(pair.target()));
    Set<String> idioms = excuses(open, workers.watched(negated), pair -> words(pair.source()));
    return new NegationHabits(answers, idioms, negated.size(), open.size());
  }

  /** A word such as "sans" answers a negation only if it is not needed to answer "without". */
  static boolean isAnsweredByList(SentencePair pair, Negators here, Negators there) {
    String other = pair.target().text();
    return there.sure(other).isPresent()
        || there.possible(other) > here.possible(pair.source().text());
  }

  /**
   * The features that mark the open pairs out among all, the best first. Their pairs are closed.
   */
  private static Set<String> excuses(
      List<SentencePair> open,
      List<SentencePair> all,
      Function<SentencePair, Set<String>> features) {
    var holders = new HashMap<String, Set<SentencePair>>();
    open.forEach(
        pair ->
            features
                .apply(pair)
                .forEach(f -> holders.computeIfAbsent(f, absent -> new HashSet<>()).add(pair)));
    var counts = new HashMap<String, Integer>();
    for (SentencePair pair : open.isEmpty() ? open : all) {
      features.apply(pair).stream()
          .filter(holders::containsKey)
          .forEach(f -> counts.merge(f, 1, Integer::sum));
    }
    double chance = (double) open.size() / Math.max(1, all.size());
    Map<String, Double> evidence = new HashMap<>();
    counts.forEach(
        (f, count) ->
            evidence.put(f, evidence(holders.getOrDefault(f, Set.of()).size(), count, chance)));
    var chosen = new TreeSet<String>();
    var closed = new HashSet<SentencePair>();
    Comparator<String> bestFirst =
        Comparator.<String>comparingDouble(f -> -evidence.getOrDefault(f, 0.0))
            .thenComparing(f -> f);
    for (String feature : counts.keySet().stream().sorted(bestFirst).toList()) {
      Collection<SentencePair> own = holders.getOrDefault(feature, Set.of());
      long left = own.stream().filter(pair -> !closed.contains(pair)).count();
      if (evidence(left, counts.getOrDefault(feature, 1), chance) >= LEAST_EVIDENCE) {
        chosen.add(feature);
        closed.addAll(own);
      }
    }
    open.removeAll(closed);
    return chosen;
  }

  private static double evidence(long open, int all, double chance) {
    double share = (double) open / all;
    return share < LEAST_SHARE ? 0 : open * Math.log(share / chance);
  }

  private static Set<String> words(Sentence text) {
    var words = new HashSet<String>();
    text.words().forEach(word -> words.add(Words.fold(word)));
    return words;
  }

  /** Some languages negate by a prefix or an ending. */
  private static Set<String> withAffixes(Sentence text) {
    Set<String> features = words(text);
    for (String word : List.copyOf(features)) {
      if (word.length() > 5 && word.chars().allMatch(Character::isLetter)) {
        features.add(word.substring(0, 2) + " -");
        features.add("- " + word.substring(word.length() - 3));
      }
    }
    return features;
  }

  /** Whether the corpus showed that such a pair needs no negator in its target. */
  boolean excuses(SentencePair pair) {
    return withAffixes(pair.target()).stream().anyMatch(answers::contains)
        || words(pair.source()).stream().anyMatch(idioms::contains);
  }

  /** The chance that a sound translation's answer to a negation is recognised. */
  double reliability(boolean otherIsListed) {
    return (negated - unanswered + (otherIsListed ? PRIOR_ANSWERED * PRIOR_PAIRS : 0))
        / (negated + PRIOR_PAIRS);
  }

  /** Writes the habits. */
  public void write(ModelFile.Output out) {
    out.writeStrings(answers.stream().sorted().toList());
    out.writeStrings(idioms.stream().sorted().toList());
    out.writeInt(negated);
    out.writeInt(unanswered);
  }

  /** Reads what {@link #write} wrote. */
  public static NegationHabits read(ModelFile.Input in) {
    var habits =
        new NegationHabits(
            Set.copyOf(in.readStrings()), Set.copyOf(in.readStrings()), in.readInt(), in.readInt());
    in.require(
        habits.unanswered >= 0 && habits.unanswered <= habits.negated,
        "impossible counts of negations");
    return habits;
  }
}
