package org.taiyaku.smt.decode;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.StatisticalTranslation.Step;

/** A translation of a whole input: one trail for each of its pieces. */
public final class Decoded {
  private final List<Piece> pieces;
  private final List<Trail> trails;
  private final Supplier<Wording> wording;

  Decoded(List<Piece> pieces, List<Trail> trails, Supplier<Wording> wording) {
    this.pieces = pieces;
    this.trails = trails;
    this.wording = wording;
  }

  /** The log-linear score. */
  public double score() {
    return trails.stream().mapToDouble(Trail::score).sum();
  }

  /** The value of each {@link Feature}. */
  public double[] features() {
    var sums = new double[Feature.COUNT];
    for (Trail trail : trails) {
      double[] values = trail.draft().features();
      for (int f = 0; f < sums.length; f++) {
        sums[f] += values[f];
      }
    }
    return sums;
  }

  /** The words, cased. */
  public List<String> words() {
    Wording result = wording.get();
    for (int p = 0; p < trails.size(); p++) {
      result.append(trails.get(p).draft(), pieces.get(p).from(), trails.get(p).example());
    }
    return result.words();
  }

  /** Which word produced each source word. The search has no doubts, so confidences are 1. */
  public Alignment links() {
    var links = new ArrayList<Alignment.Link>();
    for (int p = 0, i = 0; p < trails.size(); p++) {
      for (long cept : trails.get(p).draft().cepts) {
        for (long left = cept; left != 0; left = Bits.rest(left)) {
          links.add(new Alignment.Link(pieces.get(p).from() + Bits.first(left), i, 1));
        }
        i++;
      }
    }
    return new Alignment(links);
  }

  /** The place in the memory of the example that most pieces start from, if they start from any. */
  public OptionalInt example() {
    int best = Trail.NO_EXAMPLE;
    long most = 0;
    for (Trail trail : trails) {
      long uses = trails.stream().filter(other -> other.example() == trail.example()).count();
      if (trail.example() != Trail.NO_EXAMPLE && uses > most) {
        best = trail.example();
        most = uses;
      }
    }
    return best == Trail.NO_EXAMPLE ? OptionalInt.empty() : OptionalInt.of(best);
  }

  /** Each piece's steps, from its start to its end. */
  public List<Step> steps() {
    var steps = new ArrayList<Step>();
    for (int p = 0; p < trails.size(); p++) {
      Piece piece = pieces.get(p);
      int first = steps.size();
      for (Trail at = trails.get(p); at != null; at = at.previous()) {
        List<String> words = wording.get().append(at.draft(), piece.from(), at.example()).words();
        steps.add(first, new Step(at.action(), piece.from(), piece.to(), words, at.score()));
      }
    }
    return steps;
  }
}
