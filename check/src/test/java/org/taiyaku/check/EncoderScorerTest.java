package org.taiyaku.check;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;

class EncoderScorerTest {
  /** A sentence means its first letter. */
  private static float[][] embed(List<Sentence> sentences, Workers workers) {
    var vectors = new float[sentences.size()][26];
    for (int s = 0; s < vectors.length; s++) {
      vectors[s][sentences.get(s).word(0).charAt(0) - 'A'] = 1;
    }
    return vectors;
  }

  /** A source word is omitted if the target does not have it. */
  private static Completeness score(SentencePair pair) {
    double[] words =
        pair.source().words().stream()
            .mapToDouble(word -> pair.target().words().contains(word) ? 0 : 1)
            .toArray();
    double score = Arrays.stream(words).max().orElseThrow();
    return new Completeness(
        new Side(score, words, new boolean[words.length]), Side.clear(pair.target().size()), true);
  }

  @Test
  void aWordThatIsLostInOneSentenceIsNotFoundInAnother() {
    var scorer =
        new EncoderScorer(
            (pairs, workers) -> pairs.stream().map(EncoderScorerTest::score).toList(),
            EncoderScorerTest::embed);
    String source = "Ann likes tea . Bob hates cold tea . Cid sleeps .";
    SentencePair faulty =
        SentencePair.ofTokens(source, "Ann likes tea . Bob hates cold . Cid sleeps .");
    List<Completeness> found =
        scorer.score(List.of(SentencePair.ofTokens(source, source), faulty), Workers.CALLER);
    assertEquals(0, score(faulty).omission().score());
    assertEquals(0, found.get(0).omission().score());
    assertEquals(1, found.get(1).omission().score());
    assertArrayEquals(
        new double[] {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0}, found.get(1).omission().words());
    assertEquals(faulty.target().size(), found.get(1).addition().words().length);
  }
}
