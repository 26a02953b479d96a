package org.taiyaku.rerank.detect;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.rerank.ToyLanguage.ALIGNER;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.ToyLanguage;
import org.taiyaku.rerank.detect.Counts.Bigram;
import org.taiyaku.rerank.detect.Counts.Habits;
import org.taiyaku.rerank.detect.Counts.Usage;

class CountsTest {
  private static Knowledge learn(List<Pair> pairs) {
    return new Lessons(ALIGNER, pairs, Workers.CALLER).knowledge;
  }

  private static Pair pair(String source, String target) {
    return Pair.of(List.of(SentencePair.ofTokens(source, target))).get(0);
  }

  @Test
  void leavingAPairOutEqualsNeverCountingItOrItsDuplicates() {
    var corpus = new ArrayList<>(Pair.of(ToyLanguage.corpus(30, 1)));
    corpus.add(pair("aaak aaak 12 %s rare", "nnnx nnnx 12 ener nnnx"));
    corpus.addAll(List.copyOf(corpus.subList(25, 31)));
    Knowledge all = learn(corpus);
    for (Pair pair : corpus) {
      Knowledge others =
          learn(corpus.stream().filter(p -> !p.sourceWords().equals(pair.sourceWords())).toList());
      assertTrue(all.hasSeen(pair) && !others.hasSeen(pair));
      Features expected = others.features(Example.complete(pair), ALIGNER);
      Features actual = all.features(Example.complete(pair), ALIGNER);
      for (int j = 0; j < pair.source.length; j++) {
        // Which words are content is settled by the whole corpus.
        if (expected.content()[j] == actual.content()[j]) {
          assertArrayEquals(expected.words()[j], actual.words()[j]);
        }
      }
      assertArrayEquals(expected.seams(), actual.seams());
      assertArrayEquals(expected.segment(), actual.segment());
    }
  }

  @Test
  void countsMatchAWorkedExample() {
    var counts = new Counts(1);
    Stream.of(pair("ab cd", "no pq"), pair("ab wa ef", "rs no"), pair("ab", "zz"))
        .forEach(pair -> counts.add(pair, Links.of(ALIGNER, pair)));
    long ab = Token.of("ab").word();
    long no = Token.of("no").word();
    // Three occurrences, two links to one partner, and three letters each time with the space.
    assertEquals(new Habits(3, 2, 2, 4, 1, 0, 9), counts.source(ab));
    assertEquals(2, counts.links(ab, no));
    assertEquals(new Usage(2, 2, 2), counts.usage(no));
    assertEquals(new Bigram(1, 1), counts.bigram(no, Token.EDGE.word()));
  }

  @Test
  void aLargeCorpusCountsOnlySomeNeighboursAndForgetsThemAlike() {
    List<Pair> corpus = Pair.of(ToyLanguage.corpus(30, 1));
    var counts = new Counts(3);
    corpus.forEach(pair -> counts.add(pair, Links.NONE));
    float forgotten = 0;
    for (Pair pair : corpus) {
      forgotten += counts.neighbours() - counts.without(pair, Links.NONE).neighbours();
    }
    assertEquals(counts.neighbours(), forgotten);
    assertTrue(forgotten > 0 && forgotten < corpus.stream().mapToInt(p -> p.target.length).sum());
  }

  @Test
  void theLastPartOfACompoundCountsAsPresent() {
    var counts = new Counts(1);
    for (int n = 0; n < 5; n++) {
      Pair pair = pair("reason", "ernfba");
      counts.add(pair, Links.of(ALIGNER, pair));
    }
    assertEquals(5, new Reading(pair("reason", "ybpxernfba"), counts, ALIGNER).present[0]);
    assertEquals(0, new Reading(pair("reason", "ybpxvatgvzr"), counts, ALIGNER).present[0]);
  }

  @Test
  void aWordInAngleBracketsIsNotALostTag() {
    Knowledge knowledge = learn(List.of());
    for (String target : List.of("< sans nom >", "sans nom")) {
      Features features = knowledge.features(Example.complete(pair("<unnamed>", target)), null);
      assertEquals(!target.startsWith("<"), features.lost()[0]);
    }
  }

  @Test
  void aWordInsideANewIdentifierWasTranslated() {
    var reading =
        new Reading(pair("64 usage 32 -fusage", "64Kio -fusage 320"), new Counts(1), null);
    assertArrayEquals(new boolean[] {true, false, false, false}, reading.glued);
  }
}
