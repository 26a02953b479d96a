package org.taiyaku.smt.phrase;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.Alignment.Link;
import org.taiyaku.smt.VerbFinalToy;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Models;

class PhraseLearningTest {
  private static final List<SentencePair> PAIRS = VerbFinalToy.pairs(1, 300, 6);
  private static final Models MODELS =
      Models.train(
          PAIRS,
          Aligner.trainAndAlign(PAIRS, Aligner.Options.DEFAULT, Workers.CALLER)
              .alignments()
              .stream()
              .map(Alignment::wordLinks)
              .toList(),
          2,
          Workers.CALLER);
  private static final Predictors PREDICTORS = Predictors.train(MODELS, Workers.CALLER);

  /** Six words beside seven, all common enough for no link to be guessed. */
  private static Example example(Alignment links) {
    var pair = SentencePair.ofTokens("ga wo de ga wo de", "the at the at the at the");
    Models more = MODELS.add(List.of(pair), List.of(links.wordLinks()), false);
    return more.examples().get(PAIRS.size());
  }

  @Property(seed = "1", tries = 60)
  void extractionFindsThePairsThatTheDefinitionAllows(@ForAll long seed) {
    var random = new Random(seed);
    var links = new ArrayList<Link>();
    random
        .ints(random.nextInt(8), 0, 42)
        .distinct()
        .forEach(k -> links.add(new Link(k / 7, k % 7, 1)));
    Example example = example(new Alignment(links));
    for (int from = 0; from < 6; from++) {
      for (int to = from + 1; to <= 6; to++) {
        Extraction found = Extraction.of(example, from, to);
        var extracted = new HashSet<List<Integer>>();
        var allowed = new HashSet<List<Integer>>();
        for (int first = 0; first < 7; first++) {
          for (int last = first; last < 7; last++) {
            if (isConsistent(links, from, to, first, last)) {
              allowed.add(List.of(first, last));
            }
            if (found != null
                && first >= found.earliest()
                && first <= found.first()
                && last >= found.last()
                && last <= found.latest()) {
              extracted.add(List.of(first, last));
            }
          }
        }
        assertEquals(allowed, extracted);
      }
    }
  }

  private static boolean isConsistent(List<Link> links, int from, int to, int first, int last) {
    boolean nearFirst = false;
    boolean nearLast = false;
    for (Link link : links) {
      boolean inSource = link.source() >= from && link.source() < to;
      if (inSource != (link.target() >= first && link.target() <= last)) {
        return false;
      }
      nearFirst |= inSource && link.target() - first <= Extraction.REACH;
      nearLast |= inSource && last - link.target() <= Extraction.REACH;
    }
    return nearFirst && nearLast;
  }

  @Test
  void orientationsLookPastWordsWithoutLinks() {
    // The target takes the source's words in the order 0, 5, 4, 2. Words 1 and 3 have no links.
    Example example = example(Alignment.parse("0-0 5-2 4-3 2-5", "", 1));
    assertEquals(
        new Extraction(0, 0, 0, 1, Orientation.MONOTONE, Orientation.FORWARD),
        Extraction.of(example, 0, 1));
    assertEquals(
        new Extraction(1, 2, 3, 4, Orientation.FORWARD, Orientation.SWAP),
        Extraction.of(example, 4, 6));
    assertEquals(
        new Extraction(4, 5, 5, 6, Orientation.SWAP, Orientation.FORWARD),
        Extraction.of(example, 2, 3));
    assertNull(Extraction.of(example, 0, 3));
    assertNull(Extraction.of(example, 1, 2));
  }

  @Test
  void successorsFollowTheTargetsOrder() {
    assertArrayEquals(
        new int[] {3, 5, 0, 4, 1, 0},
        WordOrder.successors(new int[] {2, Example.UNLINKED, 0, 0}, 3));
  }

  @Test
  void wordOrderLearnsThatTheVerbComesSecondAndAdjectivesLast() {
    int[] ids = MODELS.keys().input(Sentence.ofTokens("monoa ga irob monoc wo surud 。"));
    var predicted = PREDICTORS.order().predict(ids, MODELS.trained().channel::fClass);
    assertTrue(predicted.before[1][6] > 1 && predicted.before[6][4] > 1);
    assertTrue(predicted.before[4][3] > 1 && predicted.before[3][7] > 1);
    assertTrue(Math.exp(predicted.next[4][3]) > 0.8 && Math.exp(predicted.next[7][8]) > 0.8);
    for (int from = 0; from <= ids.length; from++) {
      float[] row = predicted.next[from];
      assertEquals(
          1, IntStream.range(0, row.length).mapToDouble(b -> Math.exp(row[b])).sum(), 1e-5);
    }
  }

  @Test
  void wordChoiceLearnsWhichWordsASourceCallsFor() {
    var pair = SentencePair.ofTokens("monoa ga monoc wo surud 。", "thinga doesd thingb at");
    int[] source = MODELS.keys().input(pair.source());
    int[] words = MODELS.keys().target(pair, source);
    Map<Integer, Float> evidence = PREDICTORS.choice().predict(source);
    assertEquals(
        List.of(true, true, false, false),
        IntStream.of(words).mapToObj(word -> evidence.getOrDefault(word, 0f) > 0).toList());
  }
}
