package org.taiyaku.smt.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.EditDistance;
import org.taiyaku.smt.counterparts.CounterpartSource;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Enclosures;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.PlainScore;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Retrieved;
import org.taiyaku.smt.score.Terms;

/**
 * Translates a sentence that is not empty: cuts it into pieces if it is long, gathers each piece's
 * evidence, and runs a {@link Search} on it.
 *
 * @param pairs the translation memory's pairs, one for each example
 * @param counterparts the rules for these models
 */
public record SentenceDecoder(
    Models models, List<SentencePair> pairs, CounterpartSource counterparts) {
  // Fixed, because the evidence is part of the score, which must not depend on search options.
  private static final int EXAMPLES = 20;
  // A long input follows an example that scores this much against the whole of it.
  private static final double CLOSE = 0.5;

  /** A decoder that learns its rules from the models when it first needs them. */
  public SentenceDecoder(Models models, List<SentencePair> pairs) {
    this(models, pairs, CounterpartSource.learning(models));
  }

  /** A decoder for the same trained models with other examples. */
  public SentenceDecoder with(Models changed, List<SentencePair> changedPairs) {
    return new SentenceDecoder(changed, changedPairs, counterparts.with(changed));
  }

  /** A decoder that cases its translations by the rules of a language. */
  public SentenceDecoder into(Language target) {
    return new SentenceDecoder(models.with(models.casing().in(target)), pairs, counterparts);
  }

  /** Up to {@code count} translations with different words, best first; at least one. */
  public List<Decoded> decode(
      Sentence source,
      Constraints constraints,
      Search search,
      double[] weights,
      int count,
      Workers workers) {
    return prepare(source, constraints, workers).decode(search, weights, count, workers);
  }

  /** Cuts a sentence, and gathers all that is known about each piece. */
  public PreparedSentence prepare(Sentence source, Constraints constraints, Workers workers) {
    int[] ids = ids(source, constraints);
    Terms terms = Terms.of(constraints, source, ids, models.keys());
    List<String> words = source.words();
    List<Piece> pieces = Piece.cut(words, ids, guide(ids), terms);
    return new PreparedSentence(
        pieces,
        workers.watched(pieces).stream()
            .map(piece -> prepare(words, ids, terms, piece, workers))
            .toList(),
        () -> new Wording(models.with(terms.keys()), pairs, source, terms));
  }

  private int[] ids(Sentence source, Constraints constraints) {
    int[] ids = models.keys().input(source);
    constraints.copied().forEach(j -> ids[j] = Keys.isCopy(ids[j]) ? ids[j] : Keys.NAME);
    return ids;
  }

  /** Whether a stored pair that has the input's words keeps to some terms. */
  public boolean keepsTerms(Sentence source, Constraints constraints, int index) {
    Example example = models.examples().get(index);
    return Terms.of(constraints, source, example.source, models.keys()).areKeptBy(example.target);
  }

  /** The score of a stored pair's target as a translation, aligned by Model 4. */
  public double scoreStored(Sentence source, int index, double[] weights) {
    int[] ids = models.keys().input(source);
    Terms none = Terms.of(Constraints.NONE, source, ids, models.keys());
    double score = 0;
    for (Piece piece : Piece.cut(source.words(), ids, models.examples().get(index), none)) {
      Example part = piece.guide();
      if (part != null) {
        PreparedPiece input = prepare(source, new Piece(piece.from(), piece.to(), null));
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

  /** How a sentence that has no constraints is cut. */
  List<Piece> pieces(Sentence source) {
    int[] ids = models.keys().input(source);
    return Piece.cut(
        source.words(), ids, guide(ids), Terms.of(Constraints.NONE, source, ids, models.keys()));
  }

  /** Gathers all that is known about a piece of a sentence that has no constraints. */
  public PreparedPiece prepare(Sentence source, Piece piece) {
    int[] ids = models.keys().input(source);
    Terms none = Terms.of(Constraints.NONE, source, ids, models.keys());
    return prepare(source.words(), ids, none, piece, Workers.CALLER);
  }

  private PreparedPiece prepare(
      List<String> words, int[] ids, Terms terms, Piece piece, Workers workers) {
    int[] part = Arrays.copyOfRange(ids, piece.from(), piece.to());
    List<Retrieved> examples = retrieve(part);
    Example guide = piece.guide();
    if (guide != null) {
      double score = 1 - (double) EditDistance.between(part, guide.source) / part.length;
      examples.add(0, new Retrieved(part, guide, score));
    }
    return new PreparedPiece(
        models.with(terms.keys()),
        words.subList(piece.from(), piece.to()),
        part,
        Enclosures.of(words, ids).from(piece.from()),
        examples,
        counterparts.get(workers),
        terms.within(piece.from(), piece.to()),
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
