package org.taiyaku.smt.search.phrase;

import java.util.Arrays;
import java.util.Map;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.phrase.ClassModel;
import org.taiyaku.smt.phrase.Orientation;
import org.taiyaku.smt.phrase.Predictors;
import org.taiyaku.smt.phrase.WordOrder;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.NgramScorer;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.score.TargetWord;

/**
 * The phrase-based score for one input, in the weighted parts that the search adds up. {@link
 * Derivation#features} is the same score as equations. An instance belongs to one thread.
 */
public final class PhraseScorer {
  // How far an estimate expects a phrase to come in the context that suits it best.
  private static final double OPTIMISM = 0.5;

  // log P of the class of a word that was added after training, and has none.
  private static final double NEW_CLASS = Math.log(0.1);

  /** The shared features, under the phrase-based decoder's weights. */
  public final Scorer shared;

  final double[] weights;
  public final WordOrder.Prediction order;

  /** The source words that are seldom left without a link. */
  final long content;

  private final ClassModel classes;

  /** The class model's state after the latest {@link #classStep}. */
  public int nextClasses;

  private final Map<Integer, Float> choices;
  private final double[] linked;
  private final Map<Integer, Double> inContext;

  public PhraseScorer(PreparedPiece input, Predictors predictors, double[] weights) {
    this.weights = weights;
    shared = new Scorer(input, Arrays.copyOf(weights, Feature.COUNT));
    order = predictors.order().predict(input.ids, input.models.trained().channel::fClass);
    classes = predictors.classes();
    choices = predictors.choice().predict(input.ids);
    linked = new double[input.length];
    long likely = 0;
    for (int j = 0; j < linked.length; j++) {
      linked[j] = 1 - input.likelihood(j, Keys.NULL);
      likely |= linked[j] > 0.5 ? Bits.of(j) : 0;
    }
    content = likely;
    inContext = shared.ngrams.bestInContext();
  }

  public double weight(PhraseFeature feature) {
    return weights[feature.index];
  }

  /** Sets a phrase's score and estimate. */
  public void weigh(Phrase phrase) {
    double score = Feature.dot(weights, phrase.features);
    for (long left = phrase.nulls; left != 0; left = Bits.rest(left)) {
      score += shared.nullWord.links[Bits.first(left)] + weights[Feature.DROPPED.index];
    }
    double ngrams = 0;
    long state = 0;
    int classState = NgramModel.NO_CONTEXT;
    int previous = -1;
    int position = 0;
    for (int i = 0; i < phrase.words.length; i++) {
      TargetWord word = phrase.words[i];
      long cept = phrase.cepts[i];
      double step = shared.ngrams.step(state, word.id);
      state = shared.ngrams.next;
      ngrams += i > 0 ? step : step + hope(word, step);
      ngrams += weight(PhraseFeature.CLASS_MODEL) * classStep(classState, word);
      classState = nextClasses;
      score += shared.cept(word, cept) + weight(PhraseFeature.WORD_CHOICE) * choice(word);
      if (cept != 0 && previous >= 0) {
        int centre = Bits.centre(phrase.cepts[previous]);
        score += shared.head(centre, phrase.words[previous].wordClass, cept);
      }
      previous = cept == 0 ? previous : i;
      for (long left = cept; left != 0; left = Bits.rest(left)) {
        int next = Bits.first(left) + 1;
        score += position == 0 ? 0 : weight(PhraseFeature.NEXT_WORD) * order.next[position][next];
        position = next;
      }
    }
    phrase.score = score;
    phrase.meets = shared.obligations.metBy(phrase.words);
    phrase.owed = shared.obligations.owed(phrase.meets, phrase.span());
    phrase.estimate = score + ngrams - shared.obligations.cost(phrase.words, phrase.span());
  }

  /** A guess at what a first word's n-grams will gain from context, given their score without. */
  public double hope(TargetWord word, double alone) {
    return OPTIMISM * Math.max(0, inContext.getOrDefault(word.id, alone) - alone);
  }

  /** The score of putting a phrase that has words after another, but for n-grams and pair order. */
  public double join(Phrase previous, Phrase phrase) {
    int orientation = orientation(previous, phrase.from, phrase.to).index;
    int head = Bits.first(phrase.firstCept) + 1;
    return weight(PhraseFeature.ORIENTATION_AFTER) * previous.after[orientation]
        + weight(PhraseFeature.ORIENTATION_BEFORE) * phrase.before[orientation]
        + weight(PhraseFeature.DISTANCE) * Math.abs(phrase.from - previous.to)
        + weight(PhraseFeature.NEXT_WORD) * order.next[previous.lastLinked][head]
        + shared.head(previous.centre, previous.lastClass, phrase.firstCept);
  }

  /** The same for ending the translation. */
  public double finish(Phrase last) {
    int end = shared.length;
    return weight(PhraseFeature.ORIENTATION_AFTER) * last.after[orientation(last, end, end).index]
        + weight(PhraseFeature.NEXT_WORD) * order.next[last.lastLinked][end + 1];
  }

  /** The class model's state before the first word. */
  public int classStart() {
    return shared.input.opensSentence ? classes.ngrams().start() : NgramModel.NO_CONTEXT;
  }

  /** A word's {@link PhraseFeature#CLASS_MODEL}. Leaves the new state in {@link #nextClasses}. */
  public double classStep(int state, TargetWord word) {
    if (shared.input.models.trained().isUnseenTag(word.id)) {
      nextClasses = state;
      return 0;
    } else if (shared.input.models.trained().isNewTarget(word.id)) {
      nextClasses = NgramModel.NO_CONTEXT;
      return NEW_CLASS;
    }
    long step = classes.step(state, word.wordClass);
    nextClasses = NgramModel.state(step);
    return NgramScorer.LN_10 * NgramModel.logProbability(step);
  }

  /** The same for the end of the translation. */
  public double classEnd(int state) {
    long step = classes.ngrams().step(state, NgramModel.END);
    return shared.input.closesSentence ? NgramScorer.LN_10 * NgramModel.logProbability(step) : 0;
  }

  /** A word's {@link PhraseFeature#WORD_CHOICE}. */
  double choice(TargetWord word) {
    return choices.getOrDefault(word.id, 0f);
  }

  /** Where a span lies from the previous phrase. */
  Orientation orientation(Phrase previous, int from, int to) {
    long between = Bits.range(previous.to, from) | Bits.range(to, previous.from);
    return Orientation.of(from >= previous.to, (between & content) == 0);
  }

  /** The {@link PhraseFeature#PAIR_ORDER} of translating word j before word k. */
  public double pairOrder(int j, int k) {
    return linked[j] * linked[k] * Math.min(0, order.before[j + 1][k + 1]);
  }
}
