package org.taiyaku.smt.score;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.align.ibm.Model4;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;

/** Every {@link Feature} of a whole translation, straight from the models. */
public final class PlainScore {
  private PlainScore() {}

  /** The features of target words {@code e} with their cepts, and the words that NULL produces. */
  public static double[] features(PreparedPiece input, int[] e, long[] cepts, long nulls) {
    var values = new double[Feature.COUNT];
    int[] visible = visible(input, e);
    addLanguageModel(input, visible, values);
    addEvidence(input, visible, values);
    addObligations(input, visible, values);
    Model4 channel = input.models.trained().channel;
    int centre = 0;
    int previousClass = 0;
    for (int i = 0; i < e.length; i++) {
      values[Feature.LENGTH.index]++;
      values[Feature.FERTILITY.index] += channel.logFertility(Long.bitCount(cepts[i]), e[i]);
      double support = input.support(e[i]);
      values[Feature.SUPPORT.index] += PreparedPiece.log(support);
      values[Feature.INVENTED.index] += input.invented(e[i], support);
      addLinks(input, e[i], cepts[i], values);
      if (cepts[i] == 0) {
        values[Feature.INSERTED.index]++;
        continue;
      }
      int j = Bits.first(cepts[i]);
      values[Feature.DISTORTION.index] +=
          channel.logHead(j + 1 - centre, previousClass, channel.fClass(input.ids[j]));
      values[Feature.JUMP.index] += PreparedPiece.jump(centre, j);
      values[Feature.FENCES.index] += input.fencesBetween(centre, j);
      values[Feature.ESCAPES.index] += input.enclosures.escape(centre, j);
      for (long left = Bits.rest(cepts[i]); left != 0; left = Bits.rest(left)) {
        int next = Bits.first(left);
        values[Feature.DISTORTION.index] +=
            channel.logNonHead(next - j, channel.fClass(input.ids[next]));
        j = next;
      }
      centre = Bits.centre(cepts[i]);
      previousClass = channel.eClass(e[i]);
    }
    values[Feature.NULL_FERTILITY.index] = channel.logNull(Long.bitCount(nulls), input.length);
    values[Feature.DROPPED.index] = Long.bitCount(nulls);
    addLinks(input, Keys.NULL, nulls, values);
    return values;
  }

  /** The words that n-grams see. */
  static int[] visible(PreparedPiece input, int[] e) {
    var visible = new int[e.length];
    int size = 0;
    for (int word : e) {
      visible[size] = word;
      size += input.models.trained().isUnseenTag(word) ? 0 : 1;
    }
    return size == e.length ? e : Arrays.copyOf(visible, size);
  }

  private static void addLinks(PreparedPiece input, int word, long cept, double[] values) {
    for (long left = cept; left != 0; left = Bits.rest(left)) {
      int j = Bits.first(left);
      values[Feature.OMITTED.index] += input.omitted(j, word);
      values[Feature.LEXICON.index] += input.logT(j, word);
      values[Feature.INVERSE_LEXICON.index] += PreparedPiece.log(input.inverse(j, word));
      values[Feature.CONTEXT_LEXICON.index] += PreparedPiece.log(input.likelihood(j, word));
    }
  }

  private static void addLanguageModel(PreparedPiece input, int[] e, double[] values) {
    Models.Trained trained = input.models.trained();
    int state = input.opensSentence ? trained.language.start() : NgramModel.NO_CONTEXT;
    for (int i = 0; i < e.length + (input.closesSentence ? 1 : 0); i++) {
      int word = i < e.length ? e[i] : NgramModel.END;
      if (trained.isNewTarget(word)) {
        values[Feature.LANGUAGE_MODEL.index] += NgramScorer.NEW_WORD;
        state = NgramModel.NO_CONTEXT;
      } else {
        long step = trained.language.step(state, word);
        values[Feature.LANGUAGE_MODEL.index] += NgramScorer.LN_10 * NgramModel.logProbability(step);
        state = NgramModel.state(step);
      }
    }
  }

  private static void addEvidence(PreparedPiece input, int[] e, double[] values) {
    var padded = new int[e.length + 2];
    Arrays.fill(padded, NgramModel.END);
    padded[0] = NgramModel.BEGIN;
    System.arraycopy(e, 0, padded, 1, e.length);
    int first = input.opensSentence ? 0 : 1;
    for (int to = 2; to <= e.length + (input.closesSentence ? 2 : 1); to++) {
      for (int from = Math.max(first, to - NgramEvidence.ORDER); from < to; from++) {
        int node = input.evidence.ngrams.find(padded, from, to);
        if (node != NgramTrie.ABSENT
            && timesBefore(padded, from, to) < input.evidence.ngrams.limit(node)) {
          input.evidence.ngrams.addFeatures(node, values);
        }
      }
    }
  }

  private static void addObligations(PreparedPiece input, int[] e, double[] values) {
    Obligations obligations = input.obligations;
    long met = 0;
    for (int i = 0; i < e.length; i++) {
      met |= obligations.metByLast(e, 0, i + 1);
      addOffence(obligations.offence(NgramTrie.ABSENT, e[i]), values);
      addOffence(i == 0 ? null : obligations.offence(e[i - 1], e[i]), values);
      values[Feature.BROKEN_TERMS.index] -=
          (input.isBanned(e[i]) ? 1 : 0) + (i > 0 && obligations.breaksTerms(e, 0, i + 1) ? 1 : 0);
      values[Feature.ECHOES.index] -= obligations.echoes(e, 0, i + 1) ? 1 : 0;
    }
    for (int k = 0; k < obligations.all.size(); k++) {
      Obligations.Obligation obligation = obligations.all.get(k);
      values[obligation.feature().index] -= Bits.has(met, k) ? 0 : obligation.strength();
    }
  }

  private static void addOffence(Obligations.@Nullable Offence offence, double[] values) {
    if (offence != null) {
      values[offence.feature().index] -= offence.strength();
    }
  }

  private static int timesBefore(int[] words, int from, int to) {
    int times = 0;
    for (int start = 0; start < from; start++) {
      times +=
          words[start] == words[from]
                  && Arrays.equals(words, start, start + to - from, words, from, to)
              ? 1
              : 0;
    }
    return times;
  }
}
