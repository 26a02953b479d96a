package org.taiyaku.core.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Translator;

/**
 * How far a hypothesis has come towards a sentence's {@link Constraints}. It is immutable: each
 * piece gives a new one.
 */
public final class Guide {
  /** Asks for nothing. */
  public static final Guide NONE = new Guide(null, "", new int[0]);

  // Translations keep the source's order, roughly, so only the next few rules are pressed.
  private static final int RULES_PRESSED = 4;

  private final @Nullable Rules rules;
  // Enough of the hypothesis's text to find any phrase that the next piece completes.
  private final String tail;
  // For each rule, how often the hypothesis holds one of its phrases.
  private final int[] counts;
  private final int progress;

  /** One of the phrases must occur from {@code least} to {@code most} times. */
  private record Rule(List<WatchedPhrase> phrases, int least, int most) {
    int countIn(String text) {
      int count = 0;
      for (WatchedPhrase phrase : phrases) {
        count = Math.max(count, phrase.countIn(text));
      }
      return count;
    }

    /** What meeting the rule once is worth: more than any unfinished start. */
    int worth() {
      int worth = 0;
      for (WatchedPhrase phrase : phrases) {
        worth = Math.max(worth, phrase.size());
      }
      return worth;
    }
  }

  private record Rules(List<Rule> all, PieceSpelling spelling, int window) {}

  private Guide(@Nullable Rules rules, String tail, int[] counts) {
    this.rules = rules;
    this.tail = tail;
    this.counts = counts;
    int met = 0;
    int begun = 0;
    for (int r = 0; r < counts.length; r++) {
      Rule rule = rule(r);
      met += Math.min(counts[r], rule.least) * rule.worth();
      for (int p = 0; counts[r] < rule.least && p < rule.phrases.size(); p++) {
        begun = Math.max(begun, rule.phrases.get(p).begunIn(tail));
      }
    }
    progress = met + begun;
  }

  /** The guide for a translation that has not begun. Each variable is written as it is. */
  public static Guide of(Translator.Request request, PieceSpelling spelling) {
    return of(
        request.constraints(),
        request.constraints().copied().stream().map(request.source()::word).toList(),
        spelling);
  }

  /** The same, for a network that writes these words in place of the copied ones. */
  public static Guide of(Constraints constraints, List<String> variables, PieceSpelling spelling) {
    var wanted = new ArrayList<List<WatchedPhrase>>();
    for (String variable : variables) {
      var word = new Sentence(variable, new int[] {0, variable.length()});
      wanted.add(List.of(new WatchedPhrase(word, spelling, true)));
    }
    for (Constraints.Term term : constraints.required()) {
      wanted.add(phrases(term.translations(), spelling));
    }
    wanted.removeIf(List::isEmpty);
    // The least that a translation holds. Counting in it lets "file name" pay for one "file".
    String minimal = String.join("\n", wanted.stream().map(any -> any.get(0).text()).toList());
    var all = new ArrayList<Rule>();
    var seen = new HashSet<String>();
    for (int w = 0; w < wanted.size(); w++) {
      WatchedPhrase first = wanted.get(w).get(0);
      if (seen.add(first.text())) {
        int least = first.countIn(minimal);
        boolean exact = w < variables.size() && first.isSpelled();
        all.add(new Rule(wanted.get(w), least, exact ? least : Integer.MAX_VALUE));
      }
    }
    for (WatchedPhrase phrase : phrases(constraints.forbidden(), spelling)) {
      if (phrase.isSpelled()) {
        all.add(new Rule(List.of(phrase), 0, phrase.countIn(minimal)));
      }
    }
    int longest =
        all.stream()
            .flatMap(rule -> rule.phrases.stream())
            .mapToInt(phrase -> phrase.text().length())
            .max()
            .orElse(0);
    return all.isEmpty()
        ? NONE
        : new Guide(new Rules(all, spelling, longest + 2), "", new int[all.size()]);
  }

  private static List<WatchedPhrase> phrases(List<Sentence> texts, PieceSpelling spelling) {
    return texts.stream()
        .map(text -> new WatchedPhrase(text, spelling, false))
        .filter(phrase -> !phrase.text().isEmpty())
        .toList();
  }

  private Rule rule(int index) {
    return Objects.requireNonNull(rules).all.get(index);
  }

  /** The guide after one more piece, or null if the piece breaks a rule. */
  @Nullable Guide after(int piece) {
    if (rules == null) {
      return this;
    }
    String text = tail + rules.spelling.text(piece);
    int[] next = counts.clone();
    for (int r = 0; r < next.length; r++) {
      // A count can fall: the piece may make a word of which the phrase is only the start.
      next[r] += rule(r).countIn(text) - rule(r).countIn(tail);
      if (next[r] > rule(r).most) {
        return null;
      }
    }
    return new Guide(rules, text.substring(Math.max(0, text.length() - rules.window)), next);
  }

  /** The required pieces that have been written, those of an unfinished phrase included. */
  int progress() {
    return progress;
  }

  /** The {@link #progress} of a hypothesis that holds all that is required. */
  int goal() {
    return IntStream.range(0, counts.length).map(r -> rule(r).least * rule(r).worth()).sum();
  }

  /** Whether the hypothesis may end. */
  boolean isMet() {
    return rules == null || unmet().findAny().isEmpty();
  }

  private IntStream unmet() {
    return IntStream.range(0, counts.length).filter(r -> counts[r] < rule(r).least);
  }

  /** The pieces that begin or carry on a phrase that is still required. */
  IntStream pressed() {
    return unmet()
        .limit(RULES_PRESSED)
        .mapToObj(this::rule)
        .flatMap(rule -> rule.phrases.stream())
        .flatMapToInt(phrase -> IntStream.of(phrase.piece(0), phrase.piece(phrase.begunIn(tail))));
  }
}
