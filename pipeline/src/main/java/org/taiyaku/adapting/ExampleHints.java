package org.taiyaku.adapting;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.taiyaku.core.Constraints.Hint;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.WordAligner;
import org.taiyaku.core.WordLink;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.smt.TranslationMemory.Match;

/** The parts of stored translations that a new sentence can use. */
record ExampleHints(TranslationMemory memory, WordAligner aligner) {
  // In nats for each n-gram, chosen on GCC's development set. Higher weights lure the network into
  // skipping the words between two hints.
  private static final double EXAMPLE_WEIGHT = 1.5;
  private static final double DRAFT_WEIGHT = 0.6;

  /**
   * An example's runs of target words whose source words the sentence has too, by its similarity.
   */
  List<Hint> ofExample(Sentence source, Match example) {
    var changed = new BitSet();
    example.differences().forEach(run -> changed.set(run.storedStart(), run.storedEnd()));
    var unusable = new BitSet();
    for (WordLink link : aligner.links(example.pair())) {
      if (changed.get(link.source())) {
        unusable.set(link.target());
      }
    }
    double similarity =
        1 - (double) example.distance() / Math.max(source.size(), example.pair().source().size());
    return similarity > 0
        ? runs(example.pair().target(), unusable, EXAMPLE_WEIGHT * similarity)
        : List.of();
  }

  /**
   * A statistical decoder's translation, but for the words that it copied for want of any other.
   */
  List<Hint> ofDraft(Sentence source, Sentence draft) {
    List<String> sourceWords = source.words();
    var unusable = new BitSet();
    for (int i = 0; i < draft.size(); i++) {
      String word = draft.word(i);
      unusable.set(
          i,
          sourceWords.contains(word)
              && word.codePoints().allMatch(Character::isLetter)
              && !memory.knows(word));
    }
    return runs(draft, unusable, DRAFT_WEIGHT);
  }

  private static List<Hint> runs(Sentence words, BitSet unusable, double weight) {
    var runs = new ArrayList<Hint>();
    for (int start = unusable.nextClearBit(0); start < words.size(); ) {
      int gap = unusable.nextSetBit(start);
      int end = gap < 0 ? words.size() : gap;
      runs.add(new Hint(words.slice(start, end), weight));
      start = unusable.nextClearBit(end);
    }
    return runs;
  }
}
