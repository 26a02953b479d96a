package org.taiyaku.smt.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.VerbFinalToy;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;

/** Small models that the tests of the searches share. */
public final class ToyDecoders {
  public static final List<SentencePair> PAIRS = VerbFinalToy.pairs(1, 150, 6);
  private static final Aligner.Trained ALIGNED =
      Aligner.trainAndAlign(PAIRS, Aligner.Options.DEFAULT, Workers.CALLER);
  public static final SentenceDecoder PLAIN = decoder(PAIRS, ALIGNED.alignments());
  public static final SentenceDecoder TOY = toy();
  public static final SentenceDecoder TINY =
      decoder(
          List.of(
              SentencePair.ofTokens("a b", "x the y"),
              SentencePair.ofTokens("b a b", "y x"),
              SentencePair.ofTokens("a %s", "%s x"),
              SentencePair.ofTokens("b", "the y")),
          List.of("0-0 1-2", "0-0 1-1", "0-1 1-0", "0-1").stream()
              .map(links -> Alignment.parse(links, "", 1))
              .toList());

  private ToyDecoders() {}

  public static SentenceDecoder decoder(List<SentencePair> pairs, List<Alignment> links) {
    return new SentenceDecoder(
        Models.train(pairs, links.stream().map(Alignment::wordLinks).toList(), 4, Workers.CALLER),
        pairs);
  }

  /** Has a correction with new words, so that every feature comes into play. */
  private static SentenceDecoder toy() {

    var added =
        SentencePair.ofTokens("kappa ga monoa wo surub 。", "the River Imp doesb the thinga .");
    var all = new ArrayList<>(PAIRS);
    all.add(added);
    Models models = PLAIN.models();
    return new SentenceDecoder(
        models.add(List.of(added), List.of(ALIGNED.aligner().links(added)), true), all);
  }

  public static Scorer scorer(
      SentenceDecoder decoder, List<String> words, int from, double[] weights) {
    var piece = new Piece(from, words.size() - from, null);
    return new Scorer(decoder.prepare(Sentence.ofTokens(String.join(" ", words)), piece), weights);
  }

  /** A sentence with two words out of place, and some that are foreign. */
  public static List<String> randomWords(Random random) {
    var words =
        new ArrayList<>(VerbFinalToy.pairs(random.nextLong(), 1, 7).get(0).source().words());
    Collections.swap(words, random.nextInt(words.size()), random.nextInt(words.size()));
    for (String extra : List.of("<b>", "</b>", "kappa", "%d")) {
      if (random.nextInt(3) == 0) {
        words.add(random.nextInt(words.size()), extra);
      }
    }
    return words;
  }

  public static double[] randomWeights(Random random) {
    return Arrays.stream(Feature.ALL.defaultWeights())
        .map(w -> w * (0.5 + random.nextDouble()))
        .toArray();
  }

  public static void assertValid(ScoredDraft draft) {
    int m = draft.scorer.length;
    int linked =
        Long.bitCount(draft.nulls) + Arrays.stream(draft.cepts).mapToInt(Long::bitCount).sum();
    assertTrue(linked == m && draft.uncovered() == 0, "each source word has one link");
    assertTrue(2 * Long.bitCount(draft.nulls) <= m && draft.keepsOrder());
    assertEquals(Feature.dot(draft.scorer.weights, draft.features()), draft.score(), 1e-6);
  }
}
