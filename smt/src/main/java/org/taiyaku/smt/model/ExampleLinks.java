package org.taiyaku.smt.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordLink;

/** Completes an aligner's links with what is known for certain or can only be guessed. */
final class ExampleLinks {
  private final int[] source;
  private final int[] target;
  private final List<WordLink> links = new ArrayList<>();
  private final boolean[] sourceLinked;
  private final boolean[] targetLinked;

  /** Links each copied word to its copy and to nothing else, and keeps the other links. */
  ExampleLinks(SentencePair pair, int[] source, int[] target, List<WordLink> alignment) {
    this.source = source;
    this.target = target;
    sourceLinked = new boolean[source.length];
    targetLinked = new boolean[target.length];
    linkCopies(pair, true);
    linkCopies(pair, false);
    for (WordLink link : alignment) {
      if (!Keys.isCopy(source[link.source()]) && !Keys.isCopy(target[link.target()])) {
        add(link.source(), link.target(), link.confidence());
      }
    }
  }

  /** Equal words pair up from left to right; then placeholders that were respelled, like %1$s. */
  private void linkCopies(SentencePair pair, boolean sameSpelling) {
    var spellings = new String[target.length];
    for (int i = 0; i < target.length; i++) {
      spellings[i] = Keys.isCopy(target[i]) ? Keys.spelling(pair.target().word(i)) : "";
    }
    for (int j = 0; j < source.length; j++) {
      if (Keys.isCopy(source[j]) && !sourceLinked[j]) {
        String word = Keys.spelling(pair.source().word(j));
        for (int i = 0; i < target.length && !sourceLinked[j]; i++) {
          if (target[i] == source[j]
              && !targetLinked[i]
              && (sameSpelling ? word.equals(spellings[i]) : source[j] <= Keys.CLOSE)) {
            add(j, i, 1);
          }
        }
      }
    }
  }

  /**
   * Links the words whose ids pass the tests, of which the aligner knows little or nothing: to each
   * other if it can, otherwise to a word without links, by where their neighbours point.
   */
  void guess(IntPredicate sourceIds, IntPredicate targetIds) {
    IntPredicate isNewSource = j -> Keys.isWord(source[j]) && sourceIds.test(source[j]);
    IntPredicate isNewTarget = i -> Keys.isWord(target[i]) && targetIds.test(target[i]);
    IntPredicate isFreeSource = j -> !sourceLinked[j] && Keys.isWord(source[j]);
    IntPredicate isFreeTarget = i -> !targetLinked[i] && Keys.isWord(target[i]);
    for (int j = 0; j < source.length; j++) {
      if (isNewSource.test(j) && !sourceLinked[j]) {
        int i =
            nearest(
                expected(j, true),
                target.length,
                List.of(isNewTarget.and(isFreeTarget), isFreeTarget, isNewTarget));
        if (i >= 0) {
          add(j, i, 0);
        }
      }
    }
    for (int i = 0; i < target.length; i++) {
      if (isNewTarget.test(i) && !targetLinked[i]) {
        var beside = new BitSet();
        for (WordLink link : links) {
          if (Math.abs(link.target() - i) == 1) {
            beside.set(link.source());
          }
        }
        IntPredicate continuesTerm = isNewSource.and(beside::get);
        int j =
            nearest(
                expected(i, false),
                source.length,
                List.of(continuesTerm, isFreeSource, isNewSource));
        if (j >= 0) {
          add(j, i, 0);
        }
      }
    }
  }

  /** Gives each target word without links the source word of the next word that has one. */
  void attachRest() {
    List<WordLink> ofWords =
        links.stream().filter(link -> Keys.isWord(source[link.source()])).toList();
    for (int i = 0; i < target.length; i++) {
      int at = i;
      if (!targetLinked[i] && Keys.isWord(target[i])) {
        ofWords.stream()
            .min(
                Comparator.comparingInt(
                    l -> l.target() > at ? l.target() : 2 * target.length - l.target()))
            .ifPresent(link -> add(link.source(), at, 0));
      }
    }
  }

  /** Where a word's partner would be if it kept its distance from the closest link. */
  private int expected(int position, boolean inSource) {
    int best = position;
    int distance = Integer.MAX_VALUE;
    for (WordLink link : links) {
      int offset = position - (inSource ? link.source() : link.target());
      if (Math.abs(offset) < distance) {
        distance = Math.abs(offset);
        best = (inSource ? link.target() : link.source()) + offset;
      }
    }
    return best;
  }

  /** The nearest position that passes the first test that any position passes, or -1. */
  private static int nearest(int to, int size, List<IntPredicate> tests) {
    int best = -1;
    for (int t = 0; t < tests.size() && best < 0; t++) {
      for (int p = 0; p < size; p++) {
        if (tests.get(t).test(p) && (best < 0 || Math.abs(p - to) < Math.abs(best - to))) {
          best = p;
        }
      }
    }
    return best;
  }

  private void add(int j, int i, double confidence) {
    links.add(new WordLink(j, i, confidence));
    sourceLinked[j] = true;
    targetLinked[i] = true;
  }

  /** The links as {@link Example} holds them. */
  int[] packed() {
    return links.stream()
        .sorted(Comparator.comparingInt(WordLink::source).thenComparingDouble(l -> -l.confidence()))
        .mapToInt(link -> Example.link(link.source(), link.target()))
        .toArray();
  }
}
