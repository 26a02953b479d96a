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
import org.taiyaku.rerank.counts.AgreedLinks;
import org.taiyaku.rerank.counts.CorpusCounts;
import org.taiyaku.rerank.counts.CorpusCounts.Bigram;
import org.taiyaku.rerank.counts.CorpusCounts.Habits;
import org.taiyaku.rerank.counts.CorpusCounts.Usage;
import org.taiyaku.rerank.counts.CountedCorpus;
import org.taiyaku.rerank.counts.HeldOutAlignment;
import org.taiyaku.rerank.counts.Token;
import org.taiyaku.rerank.counts.TokenPair;

class CorpusCountsTest {
  private static CountedCorpus learn(List<TokenPair> pairs) {
    return new TrainingCorpus(ALIGNER, pairs, Workers.CALLER).counted;
  }

  private static TokenPair pair(String source, String target) {
    return TokenPair.of(List.of(SentencePair.ofTokens(source, target))).get(0);
  }

  @Test
  void leavingAPairOutEqualsNeverCountingItOrItsDuplicates() {
    var corpus = new ArrayList<>(TokenPair.of(ToyLanguage.corpus(30, 1)));
    corpus.add(pair("aaak aaak 12 %s rare", "nnnx nnnx 12 ener nnnx"));
    corpus.addAll(List.copyOf(corpus.subList(25, 31)));
    CountedCorpus all = learn(corpus);
    for (TokenPair pair : corpus) {
      CountedCorpus others =
          learn(corpus.stream().filter(p -> !p.sourceWords().equals(pair.sourceWords())).toList());
      assertTrue(all.hasSeen(pair) && !others.hasSeen(pair));
      PairFeatures expected = LexicalEvidence.of(LabelledPair.complete(pair), others, ALIGNER);
      PairFeatures actual = LexicalEvidence.of(LabelledPair.complete(pair), all, ALIGNER);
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
    var counts = new CorpusCounts(1);
    Stream.of(pair("ab cd", "no pq"), pair("ab wa ef", "rs no"), pair("ab", "zz"))
        .forEach(pair -> counts.add(pair, AgreedLinks.of(ALIGNER, pair)));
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
    List<TokenPair> corpus = TokenPair.of(ToyLanguage.corpus(30, 1));
    var counts = new CorpusCounts(3);
    corpus.forEach(pair -> counts.add(pair, AgreedLinks.NONE));
    float forgotten = 0;
    for (TokenPair pair : corpus) {
      forgotten +=
          counts.neighbours()
              - counts.without(List.of(pair), List.of(AgreedLinks.NONE)).neighbours();
    }
    assertEquals(counts.neighbours(), forgotten);
    assertTrue(forgotten > 0 && forgotten < corpus.stream().mapToInt(p -> p.target.length).sum());
  }

  @Test
  void theLastPartOfACompoundCountsAsPresent() {
    var counts = new CorpusCounts(1);
    for (int n = 0; n < 5; n++) {
      TokenPair pair = pair("reason", "ernfba");
      counts.add(pair, AgreedLinks.of(ALIGNER, pair));
    }
    assertEquals(5, new HeldOutAlignment(pair("reason", "ybpxernfba"), counts, ALIGNER).present[0]);
    assertEquals(
        0, new HeldOutAlignment(pair("reason", "ybpxvatgvzr"), counts, ALIGNER).present[0]);
  }

  @Test
  void aWordInsideANewIdentifierWasTranslated() {
    var aligned =
        new HeldOutAlignment(
            pair("64 usage 32 -fusage", "64Kio -fusage 320"), new CorpusCounts(1), null);
    assertArrayEquals(new boolean[] {true, false, false, false}, aligned.glued);
  }
}
