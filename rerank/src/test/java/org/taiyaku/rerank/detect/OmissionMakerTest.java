package org.taiyaku.rerank.detect;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.rerank.ToyLanguage;
import org.taiyaku.rerank.counts.AgreedLinks;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.LabelledPair.Fate;
import org.taiyaku.rerank.detect.MachineOmissions.Reference;

class OmissionMakerTest {
  private static Reference reference(TokenPair pair) {
    var content = new boolean[pair.source.length];
    Arrays.fill(content, true);
    var odds = new double[content.length];
    Arrays.fill(odds, 1);
    return new Reference(pair, AgreedLinks.of(ToyLanguage.ALIGNER, pair), content, odds);
  }

  @Test
  void labelsAgreeWithTheDictionary() {
    List<TokenPair> corpus = TokenPair.of(ToyLanguage.corpus(300, 1));
    var random = new SplittableRandom(1);
    for (TokenPair pair : corpus) {
      LabelledPair example =
          reference(pair).damage(random).any(() -> corpus.get(random.nextInt(300)).source);
      assertNotNull(example);
      assertTrue(example.hasOmission());
      List<String> source = example.pair().sourceWords();
      for (int j = 0; j < source.size(); j++) {
        if (example.fates()[j] != Fate.UNKNOWN && !source.get(j).equals(ToyLanguage.PARTICLE)) {
          boolean there =
              example.pair().targetWords().contains(ToyLanguage.translate(source.get(j)));
          assertEquals(there ? Fate.KEPT : Fate.OMITTED, example.fates()[j]);
        }
      }
    }
  }

  @Test
  void aMachinesOutputOmitsOnlyWhatWasHiddenAndNotGuessed() {
    TokenPair pair =
        TokenPair.of(List.of(SentencePair.ofTokens("ab cd ef gh", "no pq rs tu"))).get(0);
    boolean[] hidden = {false, true, true, false};
    assertArrayEquals(
        new Fate[] {Fate.KEPT, Fate.OMITTED, Fate.KEPT, Fate.UNKNOWN},
        MachineOmissions.label(
                reference(pair), pair.withTarget(Sentence.ofTokens("no rs synonym")), hidden)
            .fates());
  }
}
