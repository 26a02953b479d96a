package org.taiyaku.smt.search.phrase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.taiyaku.smt.phrase.Orientation;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.TargetWord;
import org.taiyaku.smt.search.Piece;
import org.taiyaku.smt.search.PieceTranslation;
import org.taiyaku.smt.search.SearchStep;
import org.taiyaku.smt.search.Trail;
import org.taiyaku.smt.search.Wording;

/** A translation as phrases that cover the input, in the target's order, scored in full. */
public final class Derivation implements PieceTranslation {
  final List<Phrase> phrases;
  private final PhraseScorer scorer;
  private final ScoredDraft draft;
  private final double[] features;

  public Derivation(PhraseScorer scorer, List<Phrase> phrases) {
    this.scorer = scorer;
    this.phrases = phrases;
    int size = phrases.stream().mapToInt(phrase -> phrase.words.length).sum();
    var words = new TargetWord[size];
    var cepts = new long[size];
    long nulls = 0;
    int at = 0;
    for (Phrase phrase : phrases) {
      System.arraycopy(phrase.words, 0, words, at, phrase.words.length);
      System.arraycopy(phrase.cepts, 0, cepts, at, phrase.cepts.length);
      at += phrase.words.length;
      nulls |= phrase.nulls;
    }
    draft = new ScoredDraft(scorer.shared, words, cepts, nulls);
    features = Arrays.copyOf(draft.features(), PhraseFeature.COUNT);
    // It belongs to no one phrase, and would forbid dropping over half the words.
    features[Feature.NULL_FERTILITY.index] = 0;
    addWords();
    addPhrases();
    addNextWords();
  }

  private void addWords() {
    int state = scorer.classStart();
    for (TargetWord word : draft.words) {
      features[PhraseFeature.WORD_CHOICE.index] += scorer.choice(word);
      features[PhraseFeature.CLASS_MODEL.index] += scorer.classStep(state, word);
      state = scorer.nextClasses;
    }
    features[PhraseFeature.CLASS_MODEL.index] += scorer.classEnd(state);
  }

  private void addPhrases() {
    int length = scorer.shared.length;
    Phrase previous = Phrase.START;
    long open = Bits.range(0, length);
    for (Phrase phrase : phrases) {
      open &= ~phrase.span();
      for (int f = Feature.COUNT; f < features.length; f++) {
        features[f] += phrase.features[f];
      }
      if (phrase.firstCept == 0) {
        continue;
      }
      Orientation orientation = scorer.orientation(previous, phrase.from, phrase.to);
      features[PhraseFeature.ORIENTATION_AFTER.index] += previous.after[orientation.index];
      features[PhraseFeature.ORIENTATION_BEFORE.index] += phrase.before[orientation.index];
      features[PhraseFeature.DISTANCE.index] += Math.abs(phrase.from - previous.to);
      for (int j = phrase.from; j < phrase.to; j++) {
        for (long left = open; left != 0; left = Bits.rest(left)) {
          features[PhraseFeature.PAIR_ORDER.index] += scorer.pairOrder(j, Bits.first(left));
        }
      }
      previous = phrase;
    }
    features[PhraseFeature.ORIENTATION_AFTER.index] +=
        previous.after[scorer.orientation(previous, length, length).index];
  }

  private void addNextWords() {
    int position = 0;
    for (long cept : draft.cepts) {
      for (long left = cept; left != 0; left = Bits.rest(left)) {
        features[PhraseFeature.NEXT_WORD.index] +=
            scorer.order.next[position][Bits.first(left) + 1];
        position = Bits.first(left) + 1;
      }
    }
    features[PhraseFeature.NEXT_WORD.index] +=
        scorer.order.next[position][scorer.shared.length + 1];
  }

  @Override
  public ScoredDraft draft() {
    return draft;
  }

  @Override
  public double score() {
    return Feature.dot(scorer.weights, features);
  }

  @Override
  public double[] features() {
    return features;
  }

  @Override
  public int example() {
    return Trail.NO_EXAMPLE;
  }

  @Override
  public int casingExample() {
    return scorer.shared.input.evidence.examples.get(0).example.index;
  }

  /** Each phrase with the score that it has by itself, and then the whole. */
  @Override
  public List<SearchStep> steps(Piece piece, Supplier<Wording> wording) {
    Wording whole = wording.get().append(draft, piece.from(), casingExample());
    List<String> words = whole.words();
    var steps = new ArrayList<SearchStep>();
    int at = 0;
    for (Phrase phrase : phrases) {
      int from = piece.from() + phrase.from;
      int to = piece.from() + phrase.to;
      String action = (phrase.isSkip() ? "skip [" : "phrase [") + whole.source(from, to) + "]";
      steps.add(
          new SearchStep(
              action, from, to, words.subList(at, at + phrase.words.length), phrase.score));
      at += phrase.words.length;
    }
    steps.add(new SearchStep("stack search", piece.from(), piece.to(), words, score()));
    return steps;
  }
}
