package org.taiyaku.translating;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.Toy;
import org.taiyaku.TrainOptions;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.Translation.Status;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Hypothesis.Origin;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Networks;

class FallbackTest {
  /** Between a language and itself: each source word that the translation lacks costs 1. */
  private static final class Backward implements Translator {
    @Override
    public List<List<Hypothesis>> translate(List<List<String>> sources, int beam, Workers workers) {
      throw new UnsupportedOperationException();
    }

    @Override
    public List<Hypothesis> score(List<List<String>> from, List<List<String>> to, Workers workers) {
      return IntStream.range(0, from.size())
          .mapToObj(
              s ->
                  new Hypothesis(
                      to.get(s),
                      0,
                      to.get(s).stream()
                          .mapToDouble(w -> from.get(s).contains(w) ? 0 : -1)
                          .toArray(),
                      new double[from.get(s).size()],
                      false))
          .toList();
    }
  }

  private static List<Hypothesis> words(String... texts) {
    return Stream.of(texts).map(text -> Hypothesis.of(Sentence.ofTokens(text), 0)).toList();
  }

  private static Translator.OfText saying(String text) {
    return (requests, options, workers) -> List.of(words(text));
  }

  private static boolean losesNot(SentencePair pair) {
    return pair.source().words().contains("not") && !pair.target().words().contains("not");
  }

  @Test
  void aLostNegationRanksLastAndGivesWay() {
    Translator.OfText network = (requests, options, workers) -> List.of(words("a b", "a", "a not"));
    var reranked =
        new Reranked(
            network, new Networks(Model.EMPTY), Reranker.Mode.BOTH, FallbackTest::losesNot);
    assertEquals(
        List.of("a", "not"),
        reranked
            .translate(List.of(List.of("a", "not", "b")), 3, Workers.CALLER)
            .get(0)
            .get(0)
            .words());
    assertEquals(Origin.FALLBACK, outcome("a not b", "a b", "not"));
  }

  private static Origin outcome(String source, String neural, String statistical) {
    return new Fallback(
            saying(neural), saying(statistical), new Backward(), 1.5, FallbackTest::losesNot)
        .translate(List.of(Sentence.ofTokens(source).words()), 1, Workers.CALLER)
        .get(0)
        .get(0)
        .origin();
  }

  @Test
  void onlyADoubtedTranslationGivesWayAndOnlyToAFullerOne() {
    assertEquals(Origin.SEARCH, outcome("a b c", "a b", "a b c"));
    assertEquals(Origin.FALLBACK, outcome("a b c", "a", "a b"));
    assertEquals(Origin.SEARCH, outcome("a b c", "a", "b"));
  }

  @Test
  void aLostPlaceholderOrNumberOutweighsTheScore() {
    assertEquals(Origin.FALLBACK, outcome("a b %s", "a b", "%s"));
    assertEquals(Origin.SEARCH, outcome("a b %s", "%s", "a b"));
    assertEquals(Origin.FALLBACK, outcome("a b 12345", "a b", "12345"));
  }

  @Test
  void theThresholdKeepsTheSentencesThatTheNeuralEngineDoesBetter() {
    List<SentencePair> pairs =
        List.of(
            SentencePair.ofTokens("a b c d e f", "a b c d e"),
            SentencePair.ofTokens("g h i j k l", "g h i j k l"));
    Fallback.Tuned tuned =
        Fallback.tune(
            new Backward(),
            pairs,
            words("a b c d e", "g h i"),
            words("f e d c b a", "g h i j k l"),
            Workers.CALLER);
    assertEquals(new Fallback.Tuned(1, 100), tuned);
  }

  @Test
  void aWeakNetworkIsRescuedAndTheResultsSaySo() {
    NeuralOptions weak =
        NeuralOptions.DEFAULT.withSizes(16, 16, 16).withEpochs(3).withLearningRate(0.01);
    Taiyaku model = Toy.train(Toy.CORPUS.subList(0, 420), TrainOptions.DEFAULT.withNeural(weak));
    List<String> sources = Toy.UNSEEN.stream().map(Segment::source).toList();
    TranslateOptions neural = TranslateOptions.DEFAULT.withEngine(Engine.NEURAL);
    List<Translation> alone = model.translate(sources, neural, Workers.CALLER);
    List<Translation> helped = model.translate(sources, neural.withFallback(true), Workers.CALLER);
    int rescued = 0;
    for (int s = 0; s < sources.size(); s++) {
      assertNotEquals(Status.FALLBACK, alone.get(s).status());
      boolean changed = !helped.get(s).text().equals(alone.get(s).text());
      assertEquals(changed, helped.get(s).status() == Status.FALLBACK);
      assertEquals(changed, helped.get(s).engine() != Engine.NEURAL);
      rescued += changed && helped.get(s).text().equals(Toy.UNSEEN.get(s).target()) ? 1 : 0;
    }
    assertTrue(rescued >= 3, rescued + " rescued by " + model.info());

    Taiyaku untuned = Toy.train(Toy.CORPUS.subList(0, 20), TrainOptions.DEFAULT.withNeural(weak));
    assertThrows(
        InputException.class,
        () -> untuned.translate(sources, neural.withFallback(true), Workers.CALLER));
  }
}
