package org.taiyaku.check.negation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.Words;

/**
 * What a corpus shows of the words that may stand for a negation. "Sans" answers a "not" only if no
 * "without" calls for it, and in some languages "failed" must be answered as a "not" must.
 *
 * @param causes for each such word that a corpus's targets have often enough, the source words that
 *     call for it. Words go by their first letters.
 * @param negating the source's own such words that the corpus answers as it does a sure negator
 */
public record PossibleNegators(Map<String, Set<String>> causes, Set<String> negating) {
  /** Those of no corpus. */
  public static final PossibleNegators NONE = new PossibleNegators(Map.of(), Set.of());

  private static final int MAX_PAIRS = 10_000;
  private static final int STEM = 6;
  private static final int LEAST_SEEN = 3;

  // A word negates if it is nearly always answered, and often by a sure negator.
  private static final int LEAST_ANSWERS = 20;
  private static final double LEAST_ANSWERED = 0.95;
  private static final double LEAST_SURE = 0.3;

  private enum Answer {
    SURE,
    POSSIBLE,
    NONE
  }

  static PossibleNegators learn(
      List<SentencePair> pairs, Negators here, Negators there, Workers workers) {
    int stride = 1 + pairs.size() / MAX_PAIRS;
    var affirmed = new HashMap<String, List<Set<String>>>();
    var negated = new HashMap<String, Integer>();
    var counts = new HashMap<String, Integer>();
    var answers = new HashMap<String, List<Answer>>();
    int all = 0;
    for (SentencePair pair : workers.watched(pairs)) {
      if (pair.target().hashCode() % stride != 0) {
        continue;
      }
      Set<String> possible = stems(there.possible(pair.target().text()));
      if (here.sure(pair.source().text()).isEmpty()) {
        Set<String> words = stems(pair.source().words());
        words.forEach(word -> counts.merge(word, 1, Integer::sum));
        possible.forEach(word -> affirmed.computeIfAbsent(word, w -> new ArrayList<>()).add(words));
        all++;
        for (String word : stems(here.possible(pair.source().text()))) {
          Answer answer =
              there.sure(pair.target().text()).isPresent()
                  ? Answer.SURE
                  : possible.isEmpty() ? Answer.NONE : Answer.POSSIBLE;
          answers.computeIfAbsent(word, w -> new ArrayList<>()).add(answer);
        }
      } else if (!possible.isEmpty() && there.sure(pair.target().text()).isEmpty()) {
        possible.forEach(word -> negated.merge(word, 1, Integer::sum));
      }
    }
    var causes = new HashMap<String, Set<String>>();
    for (var word : affirmed.entrySet()) {
      if (word.getValue().size() >= LEAST_SEEN) {
        double chance = (double) word.getValue().size() / all;
        var own = new HashSet<>(Excuses.choose(word.getValue(), counts, chance));
        // "Invalid" goes with the "valide" of "non valide", but is not spent on that of "pas
        // valide".
        own.removeIf(
            cause -> negated.getOrDefault(word.getKey(), 0) >= 2 && !answers.containsKey(cause));
        causes.put(word.getKey(), own);
      }
    }
    // One that mostly answers a negation is taken to do so always.
    negated.forEach(
        (word, count) -> {
          if (count >= Math.max(LEAST_SEEN, affirmed.getOrDefault(word, List.of()).size())) {
            causes.put(word, Set.of());
          }
        });
    answers.values().removeIf(own -> !areOfANegation(own));
    return new PossibleNegators(causes, Set.copyOf(answers.keySet()));
  }

  private static boolean areOfANegation(List<Answer> answers) {
    int answered = answers.size() - Collections.frequency(answers, Answer.NONE);
    return answered >= Math.max(LEAST_ANSWERS, LEAST_ANSWERED * answers.size())
        && Collections.frequency(answers, Answer.SURE) >= LEAST_SURE * answers.size();
  }

  /** A source word such as "failed" that negates, where the target has nothing of the kind. */
  Optional<Span> unanswered(SentencePair pair, Negators here, Negators there) {
    String source = pair.source().text();
    String target = pair.target().text();
    return (negating.isEmpty() ? List.<Span>of() : here.possibleSpans(source))
        .stream()
            .filter(
                span ->
                    negating.contains(stem(span.in(source))) && !target.contains(span.in(source)))
            .findFirst()
            .filter(span -> there.sure(target).isEmpty() && there.possible(target).isEmpty());
  }

  private static String stem(String word) {
    return Words.fold(
        word.substring(
            0, word.offsetByCodePoints(0, Math.min(STEM, word.codePointCount(0, word.length())))));
  }

  private static Set<String> stems(List<String> words) {
    var stems = new HashSet<String>();
    words.forEach(word -> stems.add(stem(word)));
    return stems;
  }

  /**
   * Whether the target has a word that may stand for a negation, and that nothing else calls for.
   */
  boolean hasSpare(SentencePair pair, Negators here, Negators there) {
    var words =
        new ArrayList<>(pair.source().words().stream().map(PossibleNegators::stem).toList());
    var unmatched = new ArrayList<>(here.possible(pair.source().text()));
    int unknown = 0;
    for (String word : there.possible(pair.target().text())) {
      Set<String> own = causes.get(stem(word));
      if (own == null) {
        unknown++;
        continue;
      }
      Optional<String> cause = words.stream().filter(own::contains).findFirst();
      if (cause.isEmpty()) {
        return true;
      }
      words.remove(cause.get());
      unmatched.removeIf(other -> own.contains(stem(other)));
    }
    // Those that the corpus does not know are taken to answer the source's like words first.
    return unknown > unmatched.size();
  }

  /** Writes the words. */
  public void write(ModelFile.Output out) {
    var sorted = new TreeMap<>(causes);
    out.writeStrings(List.copyOf(sorted.keySet()));
    sorted.values().forEach(own -> out.writeStrings(List.copyOf(new TreeSet<>(own))));
    out.writeStrings(List.copyOf(new TreeSet<>(negating)));
  }

  /** Reads what {@link #write} wrote. */
  public static PossibleNegators read(ModelFile.Input in) {
    var causes = new HashMap<String, Set<String>>();
    in.readStrings().forEach(word -> causes.put(word, Set.copyOf(in.readStrings())));
    return new PossibleNegators(causes, Set.copyOf(in.readStrings()));
  }
}
