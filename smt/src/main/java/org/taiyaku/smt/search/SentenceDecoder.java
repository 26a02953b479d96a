package org.taiyaku.smt.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.EditDistance;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Enclosures;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.PlainScore;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Retrieved;

/**
 * Translates a sentence that is not empty: cuts it into pieces if it is long, gathers each piece's
 * evidence, and runs one of the searches.
 *
 * @param pairs the translation memory's pairs, one for each example
 */
public record SentenceDecoder(Models models, List<SentencePair> pairs) {
  // Fixed, because the evidence is part of the score, which must not depend on search options.
  private static final int EXAMPLES = 20;
  // A long input follows an example that scores this much against the whole of it.
  private static final double CLOSE = 0.5;

  /** Up to {@code count} translations with different words, best first; at least one. */
  public List<Decoded> decode(
      Sentence source, Search search, double[] weights, int count, Workers workers) {
    int[] ids = models.keys().input(source);
    List<String> words = source.words();
    List<Piece> pieces = Piece.cut(words, ids, guide(ids));
    var lists = new ArrayList<List<PieceTranslation>>();
    for (Piece piece : pieces) {
      lists.add(List.copyOf(search.search(input(words, ids, piece), weights, count, workers)));
    }
    // The runners-up differ from the best in one piece.
    record Change(int piece, PieceTranslation found, double loss) {}
    var changes = new ArrayList<Change>();
    for (int p = 0; p < lists.size(); p++) {
      List<PieceTranslation> list = lists.get(p);
      for (PieceTranslation found : list.subList(p == 0 ? 0 : 1, list.size())) {
        changes.add(new Change(p, found, list.get(0).score() - found.score()));
      }
    }
    changes.sort(Comparator.comparingDouble(Change::loss));
    var results = new ArrayList<Decoded>();
    for (Change change : changes.subList(0, Math.min(count, changes.size()))) {
      var parts = new ArrayList<>(lists.stream().map(list -> list.get(0)).toList());
      parts.set(change.piece, change.found);
      results.add(new Decoded(pieces, parts, () -> new Wording(models, pairs, source)));
    }
    return results;
  }

  /** The score of a stored pair's target as a translation, aligned by Model 4. */
  public double scoreStored(Sentence source, int index, double[] weights) {
    int[] ids = models.keys().input(source);
    List<String> words = source.words();
    double score = 0;
    for (Piece piece : Piece.cut(words, ids, models.examples().get(index))) {
      Example part = piece.guide();
      if (part != null) {
        PreparedPiece input = input(words, ids, new Piece(piece.from(), piece.to(), null));
        long[] cepts = input.viterbiCepts(part.target);
        long[] fertile = Arrays.copyOfRange(cepts, 1, cepts.length);
        score += Feature.dot(weights, PlainScore.features(input, part.target, fertile, cepts[0]));
      }
    }
    return score;
  }

  private @Nullable Example guide(int[] ids) {
    if (ids.length <= PreparedPiece.MAX_WORDS) {
      return null;
    }
    Retrieved closest = retrieve(ids).get(0);
    return closest.similarity >= CLOSE ? closest.example : null;
  }

  public PreparedPiece input(List<String> words, int[] ids, Piece piece) {
    int[] part = Arrays.copyOfRange(ids, piece.from(), piece.to());
    List<Retrieved> examples = retrieve(part);
    Example guide = piece.guide();
    if (guide != null) {
      double score = 1 - (double) EditDistance.between(part, guide.source) / part.length;
      examples.add(0, new Retrieved(part, guide, score));
    }
    return new PreparedPiece(
        models,
        words.subList(piece.from(), piece.to()),
        part,
        Enclosures.of(words, ids).from(piece.from()),
        examples,
        piece.from() == 0,
        piece.to() == ids.length);
  }

  /** The closest examples. The latest correction of a source stands in for all that share it. */
  private List<Retrieved> retrieve(int[] ids) {
    var examples = new ArrayList<Retrieved>();
    var seen = new HashSet<Integer>();
    boolean anyAdded = models.examples().size() > models.trained().pairs;
    for (SentenceIndex.Hit hit :
        models.index().search(ids, EXAMPLES, SentenceIndex.DEFAULT_ALPHA, SentenceIndex.NONE)) {
      Example example = models.examples().get(hit.index());
      for (int twin : anyAdded ? models.index().equalTo(example.source) : List.<Integer>of()) {
        example = models.examples().get(twin).isCorrection ? models.examples().get(twin) : example;
      }
      if (seen.add(example.index)) {
        examples.add(new Retrieved(ids, example, hit.score()));
      }
    }
    return examples;
  }
}
