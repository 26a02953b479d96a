package org.taiyaku.check.negation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
 * @param possible what else calls for the other side's words that may stand for a negation
 */
public record NegationHabits(
    Set<String> answers,
    Set<String> idioms,
    int negated,
    int unanswered,
    PossibleNegators possible) {
  /** Those of no corpus. */
  public static final NegationHabits NONE =
      new NegationHabits(Set.of(), Set.of(), 0, 0, PossibleNegators.NONE);

  // Between two listed languages, it is as if so many negations had been answered so often.
  private static final double PRIOR_PAIRS = 30;
  private static final double PRIOR_ANSWERED = 0.97;

  /** Learns how the negations of each pair's source are answered by its target. */
  public static NegationHabits learn(
      List<SentencePair> pairs, Language own, Language other, Workers workers) {
    Negators here = Negators.of(own);
    Negators there = Negators.of(other);
    var possible = PossibleNegators.learn(pairs, here, there, workers);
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
        if (isNegated && !isAnsweredByList(pair, here, there, possible)) {
          open.add(pair);
        }
      }
    }
    Set<String> answers =
        excuses(open, workers.watched(affirmed), pair -> withAffixes(pair.target()));
    Set<String> idioms = excuses(open, workers.watched(negated), pair -> words(pair.source()));
    return new NegationHabits(answers, idioms, negated.size(), open.size(), possible);
  }

  /** Whether the lists find the source's negation answered. */
  static boolean isAnsweredByList(
      SentencePair pair, Negators here, Negators there, PossibleNegators possible) {
    String other = pair.target().text();
    return there.sure(other).isPresent() || possible.hasSpare(pair, here, there);
  }

  /** The features that mark the open pairs out among all. Their pairs are closed. */
  private static Set<String> excuses(
      List<SentencePair> open,
      List<SentencePair> all,
      Function<SentencePair, Set<String>> features) {
    List<Set<String>> ofOpen = open.stream().map(features).toList();
    var counts = new HashMap<String, Integer>();
    ofOpen.forEach(own -> own.forEach(f -> counts.put(f, 0)));
    for (SentencePair pair : open.isEmpty() ? open : all) {
      features.apply(pair).forEach(f -> counts.computeIfPresent(f, (same, count) -> count + 1));
    }
    Set<String> chosen =
        Excuses.choose(ofOpen, counts, (double) open.size() / Math.max(1, all.size()));
    open.removeIf(pair -> !Collections.disjoint(features.apply(pair), chosen));
    return chosen;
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

  /** The same habits with these possible negators. */
  public NegationHabits with(PossibleNegators others) {
    return new NegationHabits(answers, idioms, negated, unanswered, others);
  }

  /** Writes the habits, but for {@link #possible}. */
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
            Set.copyOf(in.readStrings()),
            Set.copyOf(in.readStrings()),
            in.readInt(),
            in.readInt(),
            PossibleNegators.NONE);
    in.require(
        habits.unanswered >= 0 && habits.unanswered <= habits.negated,
        "impossible counts of negations");
    return habits;
  }
}
