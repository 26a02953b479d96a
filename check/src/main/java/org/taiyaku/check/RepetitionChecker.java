package org.taiyaku.check;

import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Checker;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.text.Words;

/** Finds a translation that goes round in a loop, as a network's can, where its source does not. */
final class RepetitionChecker implements Checker {
  private static final double SCORE = 0.9;

  /** The repeated words that make a loop: a long phrase said twice, or a short one more often. */
  private static final int LOOP = 4;

  private static final int LONGEST_PHRASE = 40;

  /** The words that say again what stands just before them. */
  private record Loop(int words, Span span) {}

  @Override
  public List<Finding> check(Segment segment, SentencePair pair) {
    Loop loop = longestLoop(pair.target());
    // A source that repeats itself may do so in other words, which one translation serves.
    return loop.words < LOOP || loop.words < LOOP + 2 * repeatedWords(pair.source())
        ? List.of()
        : List.of(
            new Finding(
                Finding.Kind.ADDITION, SCORE, null, loop.span, "repeats what stands before it"));
  }

  private static Loop longestLoop(Sentence text) {
    int[] places = places(text);
    List<String> words = IntStream.of(places).mapToObj(text::word).map(Words::fold).toList();
    var longest = new Loop(0, new Span(0, 0));
    for (int period = 1; period <= LONGEST_PHRASE; period++) {
      for (int k = period, run = 0; k < words.size(); k++) {
        run = words.get(k).equals(words.get(k - period)) ? run + 1 : 0;
        if (run >= period && run > longest.words) {
          longest = new Loop(run, new Span(text.start(places[k - run + 1]), text.end(places[k])));
        }
      }
    }
    return longest;
  }

  /** How many words, with the one before each, have been there before; or repeat that one. */
  private static int repeatedWords(Sentence text) {
    List<String> words = IntStream.of(places(text)).mapToObj(text::word).map(Words::fold).toList();
    var seen = new HashMap<List<String>, Integer>();
    int repeated = 0;
    for (int k = 1; k < words.size(); k++) {
      boolean again = seen.merge(words.subList(k - 1, k + 1), 1, Integer::sum) > 1;
      repeated += again || words.get(k).equals(words.get(k - 1)) ? 1 : 0;
    }
    return repeated;
  }

  private static int[] places(Sentence text) {
    return IntStream.range(0, text.size())
        .filter(k -> !Words.isPunctuation(text.word(k)))
        .toArray();
  }
}
