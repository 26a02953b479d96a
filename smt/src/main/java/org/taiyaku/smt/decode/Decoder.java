package org.taiyaku.smt.decode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.smt.memory.EditDistance;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.phrase.Predictors;

/**
 * Translates a sentence that is not empty: cuts it into pieces if it is long, gathers each piece's
 * evidence, and runs one of the searches.
 *
 * @param pairs the translation memory's pairs, one for each example
 */
public record Decoder(Models models, List<SentencePair> pairs) {
  // Fixed, because the evidence is part of the score, which must not depend on search options.
  private static final int EXAMPLES = 20;
  // A long input follows an example that scores this much against the whole of it.
  private static final double CLOSE = 0.5;
  // Climbs cost the most in long pieces, which have few close examples to start from.
  private static final int CLIMBS_PER_PIECE = 2;
  private static final double ALPHA = TranslationMemory.DEFAULT_ALPHA;

  /** Up to {@code count} translations with different words, best first; at least one. */
  public List<Decoded> decode(
      Sentence source, Options options, double[] weights, int count, Workers workers) {
    Options effort =
        source.size() <= Input.MAX_WORDS
            ? options
            : options.withClimbs(Math.min(options.climbs(), CLIMBS_PER_PIECE));
    return byPieces(
        source, count, input -> search(new Scorer(input, weights), effort, count, workers));
  }

  /** The same by the phrase-based search, whose weights are those of {@link PhraseFeature}. */
  public List<Decoded> decodePhrases(
      Sentence source,
      Predictors predictors,
      double[] weights,
      int beam,
      int count,
      Workers workers) {
    return byPieces(
        source,
        count,
        input -> {
          var scorer = new PhraseScorer(input, predictors, weights);
          List<List<Phrase>> table = PhraseTable.of(scorer.shared, workers);
          var search =
              new PhraseSearch(scorer, table, beam, PhraseSearch.DISTORTION_LIMIT, workers);
          return BestPaths.of(search.search(), count, scorer, workers);
        });
  }

  /** Puts together what a search finds for each piece, best first. */
  List<Decoded> byPieces(
      Sentence source, int count, Function<Input, List<? extends Found>> search) {
    int[] ids = models.keys().input(source);
    List<String> words = source.words();
    List<Piece> pieces = Piece.cut(words, ids, guide(ids));
    var lists = new ArrayList<List<Found>>();
    for (Piece piece : pieces) {
      lists.add(List.copyOf(search.apply(input(words, ids, piece))));
    }
    // The runners-up differ from the best in one piece.
    record Change(int piece, Found found, double loss) {}
    var changes = new ArrayList<Change>();
    for (int p = 0; p < lists.size(); p++) {
      List<Found> list = lists.get(p);
      for (Found found : list.subList(p == 0 ? 0 : 1, list.size())) {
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

  private static List<Trail> search(Scorer scorer, Options options, int count, Workers workers) {
    var results = new Shortlist(count);
    List<Trail> ends =
        switch (options.engine()) {
          case EXAMPLE -> ExampleSearch.endPoints(scorer, options.climbs(), workers);
          case GREEDY -> climb(new Starts(scorer).gloss(), "gloss", workers);
          case SEEDED -> climb(new Starts(scorer).seed(), "stored phrases", workers);
          case BEAM -> {
            new BeamSearch(scorer, options.beam(), workers).search(results);
            yield List.of();
          }
          case RETRIEVAL, PHRASE ->
              throw new IllegalArgumentException(options.engine() + " has no word-based search");
        };
    ends.forEach(results::offer);
    if (count > 1 && !ends.isEmpty()) {
      List<Trail> best = results.trails();
      // The best stays first, even where it was not climbed from.
      for (Trail end : best.subList(0, Math.min(best.size(), 2))) {
        Climber.offerNeighbours(end, best.get(0).score(), results);
      }
    }
    return results.trails();
  }

  private static List<Trail> climb(Draft start, String name, Workers workers) {
    var trail = new Trail(start, name, null, Trail.NO_EXAMPLE);
    return List.of(new Climber(/* fullRescoring= */ false, workers).climb(trail));
  }

  /** The score of a stored pair's target as a translation, aligned by Model 4. */
  public double scoreStored(Sentence source, int index, double[] weights) {
    int[] ids = models.keys().input(source);
    List<String> words = source.words();
    double score = 0;
    for (Piece piece : Piece.cut(words, ids, models.examples().get(index))) {
      Example part = piece.guide();
      if (part != null) {
        Input input = input(words, ids, new Piece(piece.from(), piece.to(), null));
        long[] cepts = Starts.cepts(input, part.target);
        long[] fertile = Arrays.copyOfRange(cepts, 1, cepts.length);
        score += Feature.dot(weights, PlainScore.features(input, part.target, fertile, cepts[0]));
      }
    }
    return score;
  }

  private @Nullable Example guide(int[] ids) {
    if (ids.length <= Input.MAX_WORDS) {
      return null;
    }
    Retrieved closest = retrieve(ids).get(0);
    return closest.similarity >= CLOSE ? closest.example : null;
  }

  Input input(List<String> words, int[] ids, Piece piece) {
    int[] part = Arrays.copyOfRange(ids, piece.from(), piece.to());
    List<Retrieved> examples = retrieve(part);
    Example guide = piece.guide();
    if (guide != null) {
      double score = 1 - (double) EditDistance.between(part, guide.source) / part.length;
      examples.add(0, new Retrieved(part, guide, score));
    }
    return new Input(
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
    for (SentenceIndex.Hit hit : models.index().search(ids, EXAMPLES, ALPHA, SentenceIndex.NONE)) {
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
