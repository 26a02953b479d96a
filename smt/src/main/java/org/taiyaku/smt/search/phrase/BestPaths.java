package org.taiyaku.smt.search.phrase;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.score.Bits;

/**
 * Reads an n-best list off the graph that {@link PhraseStacks} leaves. Each path through it is a
 * better one with one prefix replaced by its rival, so paths can be listed best first.
 */
final class BestPaths {
  // Bounds the work where nearly all paths read alike.
  private static final int PATHS_PER_TRANSLATION = 200;

  /** The last phrases of a path. Tails with the same words have the same reading. */
  private record Tail(Phrase phrase, @Nullable Tail rest, int reading) {}

  /** The best way to a prefix, and then a tail. */
  private record Path(PhrasePrefix head, @Nullable Tail tail, double score) {}

  private record Visit(PhrasePrefix prefix, int reading) {}

  private final PriorityQueue<Path> queue =
      new PriorityQueue<>(Comparator.comparingDouble(path -> -path.score));
  private final NgramTrie readings = new NgramTrie(64);
  private final Set<Visit> visits = new HashSet<>();

  private BestPaths() {}

  /** Up to {@code count} translations with different words, from the best complete prefix down. */
  static List<Derivation> of(
      PhrasePrefix complete, int count, PhraseScorer scorer, Workers workers) {
    var paths = new BestPaths();
    paths.queue.add(new Path(complete, null, complete.score));
    var found = new ArrayList<Derivation>();
    for (int tried = 0;
        !paths.queue.isEmpty() && found.size() < count && tried / PATHS_PER_TRANSLATION < count;
        tried++) {
      workers.checkCancelled();
      List<Phrase> phrases = paths.follow(paths.queue.remove());
      if (!phrases.isEmpty()) {
        var derivation = new Derivation(scorer, phrases);
        // Recombining overlooks what a prefix has said already, so a path's score can be out. The
        // first stays first all the same.
        if (found.isEmpty() || derivation.score() <= found.get(0).score()) {
          found.add(derivation);
        }
      }
    }
    found.sort(Comparator.comparingDouble(derivation -> -derivation.score()));
    return found;
  }

  /**
   * Walks a path back to its start and queues the turnings. Gives no phrases on reaching a prefix
   * that a better path reached with the same words to follow: all from there on is a repeat.
   */
  private List<Phrase> follow(Path path) {
    Tail tail = path.tail;
    for (PhrasePrefix at = path.head; at.previous != null; at = at.previous) {
      if (at.rival != null) {
        queue.add(new Path(at.rival, tail, path.score - at.score + at.rival.score));
      }
      tail = prepend(at.phrase, tail);
      if (!visits.add(new Visit(at.previous, tail.reading))) {
        return List.of();
      }
    }
    var phrases = new ArrayList<Phrase>();
    for (; tail != null; tail = tail.rest) {
      phrases.add(tail.phrase);
    }
    return phrases;
  }

  /** A reading has the ids from last to first, with each copy replaced by its source position. */
  private Tail prepend(Phrase phrase, @Nullable Tail tail) {
    int reading = tail == null ? NgramTrie.ROOT : tail.reading;
    for (int i = phrase.words.length - 1; i >= 0; i--) {
      int id = phrase.words[i].id;
      reading = readings.add(reading, Keys.isCopy(id) ? -Bits.first(phrase.cepts[i]) : id);
    }
    return new Tail(phrase, tail, reading);
  }
}
