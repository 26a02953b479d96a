package org.taiyaku.training;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.TranslationMemory.Entry;
import org.taiyaku.storage.Entries;
import org.taiyaku.storage.Tokenizers;

/** Decides which pairs can be learned from, and says what was left out and why. */
public final class UsablePairs {
  private static final int MAX_WARNINGS = 10;

  private UsablePairs() {}

  /** Why a pair cannot be aligned or learned from, if it cannot. */
  public static Optional<String> fault(Segment segment, SentencePair pair) {
    if (segment.hasProblem()) {
      return Optional.of(segment.problem());
    } else if (pair.hasEmptySide()) {
      return Optional.of(
          pair.source().isEmpty() ? "the source is empty" : "the translation is empty");
    } else if (pair.isOverlong()) {
      return Optional.of("a side has more than " + Sentence.MAX_WORDS + " words");
    }
    return Optional.empty();
  }

  /** Counts the pairs that have no fault, and fails if there are none. */
  public static int count(List<Segment> segments, List<SentencePair> pairs) {
    long usable =
        IntStream.range(0, pairs.size())
            .filter(i -> fault(segments.get(i), pairs.get(i)).isEmpty())
            .count();
    if (segments.isEmpty()) {
      throw new InputException("the corpus has no sentence pairs");
    } else if (usable == 0) {
      String first = fault(segments.get(0), pairs.get(0)).orElseThrow();
      throw new InputException(
          segments.get(0).location() + ": " + first + ", and no other pair is usable");
    }
    return (int) usable;
  }

  /**
   * The entries to learn from. A fuzzy translation belongs to an older source, so it is not one.
   */
  public static List<Entry> select(List<Segment> segments, Tokenizers tokenizers, Workers workers) {
    List<SentencePair> pairs = tokenizers.pairs(segments, workers);
    Progress progress = workers.progress();
    count(segments, pairs);
    var usable = new ArrayList<Integer>();
    var faults = new ArrayList<String>();
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      Optional<String> fault =
          segment.state() == Segment.State.NEEDS_REVIEW
              ? Optional.of("the translation is marked for review")
              : fault(segment, pairs.get(i));
      if (fault.isEmpty()) {
        usable.add(i);
      } else if (faults.size() < MAX_WARNINGS) {
        faults.add(segment.location() + ": skipped: " + fault.orElseThrow());
      }
    }
    if (usable.isEmpty()) {
      throw new InputException(segments.get(0).file() + ": every translation is marked for review");
    }
    faults.forEach(progress::warn);
    if (usable.size() < segments.size()) {
      progress.warn(
          "skipped " + (segments.size() - usable.size()) + " of " + segments.size() + " pairs");
    }
    return workers.map(usable, i -> Entries.of(segments.get(i), pairs.get(i), tokenizers));
  }
}
