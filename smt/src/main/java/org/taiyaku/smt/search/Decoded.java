package org.taiyaku.smt.search;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.taiyaku.core.WordLink;
import org.taiyaku.smt.score.Bits;

/** A translation of a whole input: one part for each of its pieces. */
public final class Decoded {
  private final List<Piece> pieces;
  private final List<PieceTranslation> parts;
  private final Supplier<Wording> wording;

  Decoded(List<Piece> pieces, List<PieceTranslation> parts, Supplier<Wording> wording) {
    this.pieces = pieces;
    this.parts = parts;
    this.wording = wording;
  }

  /** The log-linear score. */
  public double score() {
    return parts.stream().mapToDouble(PieceTranslation::score).sum();
  }

  /** The value of each feature. */
  public double[] features() {
    var sums = parts.get(0).features().clone();
    for (PieceTranslation part : parts.subList(1, parts.size())) {
      double[] values = part.features();
      for (int f = 0; f < sums.length; f++) {
        sums[f] += values[f];
      }
    }
    return sums;
  }

  /** The words, cased. */
  public List<String> words() {
    Wording result = wording.get();
    for (int p = 0; p < parts.size(); p++) {
      result.append(parts.get(p).draft(), pieces.get(p).from(), parts.get(p).casingExample());
    }
    return result.words();
  }

  /** Which word produced each source word. The search has no doubts, so confidences are 1. */
  public List<WordLink> links() {
    var links = new ArrayList<WordLink>();
    for (int p = 0, i = 0; p < parts.size(); p++) {
      for (long cept : parts.get(p).draft().cepts) {
        for (long left = cept; left != 0; left = Bits.rest(left)) {
          links.add(new WordLink(pieces.get(p).from() + Bits.first(left), i, 1));
        }
        i++;
      }
    }
    return links;
  }

  /** The place in the memory of the example that most pieces start from, if they start from any. */
  public OptionalInt example() {
    int best = Trail.NO_EXAMPLE;
    long most = 0;
    for (PieceTranslation part : parts) {
      long uses = parts.stream().filter(other -> other.example() == part.example()).count();
      if (part.example() != Trail.NO_EXAMPLE && uses > most) {
        best = part.example();
        most = uses;
      }
    }
    return best == Trail.NO_EXAMPLE ? OptionalInt.empty() : OptionalInt.of(best);
  }

  /** Each piece's steps, from its start to its end. */
  public List<SearchStep> steps() {
    var steps = new ArrayList<SearchStep>();
    for (int p = 0; p < parts.size(); p++) {
      steps.addAll(parts.get(p).steps(pieces.get(p), wording));
    }
    return steps;
  }
}
