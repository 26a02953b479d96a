package org.taiyaku.smt.align.agreement;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.LexicalScorer.Grids;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;

class AlignerEvidenceTest {
  private static final List<String> SOURCE = List.of("a", "b", "c");
  private static final List<String> TARGET = List.of("n", "o");

  private static Aligner train(Aligner.Options options) {
    var pairs = new ArrayList<SentencePair>();
    for (int n = 0; n < 64; n++) {
      pairs.add(
          SentencePair.ofTokens(
              "abcdefgh".charAt(n / 8) + " " + "abcdefgh".charAt(n % 8),
              "nopqrstu".charAt(n / 8) + " " + "nopqrstu".charAt(n % 8)));
    }
    return Aligner.train(pairs, options, Workers.CALLER);
  }

  @Test
  void theAlignersOwnLexiconLinksTranslations() {
    Grids found = train(Aligner.Options.DEFAULT).lexicalScorer().posteriors(SOURCE, TARGET);
    assertEquals(1, found.forward()[1][2], 0.1);
    assertEquals(1, found.reverse()[0][1], 0.1);
    assertTrue(found.forward()[0][3] + found.forward()[1][3] < 0.1);
  }

  @Test
  void aGivenLexiconReplacesIt() {
    LexicalScorer scorer = train(Aligner.Options.DEFAULT).lexicalScorer();
    float no = 1e-7f;
    var lexicon =
        new Grids(
            new float[][] {{no, no, 1, no}, {no, no, no, 1}},
            new float[][] {{1, no, no}, {no, 1, no}, {no, no, 1}});
    Grids found = scorer.posteriors(SOURCE, TARGET, lexicon);
    assertEquals(1, found.forward()[0][2], 0.01);
    assertEquals(1, found.forward()[1][3], 0.01);
    assertEquals(1, found.reverse()[0][0], 0.01);
    assertEquals(1, found.reverse()[2][2], 0.01);
  }

  @Test
  void aTextbookAlignerIsRefused() {
    assertThrows(
        IllegalStateException.class, train(Aligner.Options.of(Aligner.Method.IBM1))::lexicalScorer);
  }
}
