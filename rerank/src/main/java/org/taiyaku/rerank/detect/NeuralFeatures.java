package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.detect.PairFeatures.flag;
import static org.taiyaku.rerank.detect.PairFeatures.log;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.LexicalDetector.Opinion;

/** Adds what the two translators make of a pair to the lexical classifier's opinion. */
record NeuralFeatures(Translator forward, Translator backward) {
  static final int OF_WORD = 8;
  static final int OF_SEGMENT = 5;

  private static final float MAX_SURPRISE = 25;

  List<PairFeatures> of(List<TokenPair> pairs, List<Opinion> opinions, Workers workers) {
    List<SentencePair> texts = pairs.stream().map(TokenPair::sentences).toList();
    List<Hypothesis> ahead = forward.scorePairs(texts, workers);
    List<Hypothesis> back =
        backward.scorePairs(texts.stream().map(SentencePair::reversed).toList(), workers);
    List<float[]> guesses = guesses(texts.stream().map(SentencePair::source).toList(), workers);
    return IntStream.range(0, pairs.size())
        .mapToObj(
            n -> features(opinions.get(n), ahead.get(n), surprise(back.get(n)), guesses.get(n)))
        .toList();
  }

  /** BT-P from an empty translation: how hard each word is to guess from those before it. */
  private List<float[]> guesses(List<Sentence> sources, Workers workers) {
    Sentence nothing = Sentence.ofTokens("");
    List<Sentence> distinct = sources.stream().distinct().toList();
    List<Hypothesis> guesses =
        backward.scorePairs(
            distinct.stream().map(source -> new SentencePair(nothing, source)).toList(), workers);
    Map<Sentence, float[]> bySource = new HashMap<>();
    for (int n = 0; n < distinct.size(); n++) {
      bySource.put(distinct.get(n), surprise(guesses.get(n)));
    }
    return sources.stream().map(bySource::get).toList();
  }

  private static float[] surprise(Hypothesis hypothesis) {
    double[] logProbabilities = hypothesis.wordLogProbabilities();
    var surprise = new float[logProbabilities.length];
    for (int k = 0; k < surprise.length; k++) {
      surprise[k] = (float) Math.max(0, Math.min(MAX_SURPRISE, -logProbabilities[k]));
    }
    return surprise;
  }

  private static PairFeatures features(
      Opinion lexical, Hypothesis ahead, float[] bt, float[] guess) {
    double[] attention = ahead.attention();
    float meanBt = PairFeatures.sum(bt) / bt.length;
    float meanForward = PairFeatures.sum(surprise(ahead)) / (ahead.words().size() + 1);
    boolean[] content = lexical.features().content();
    var words = new float[bt.length][];
    for (int j = 0; j < words.length; j++) {

      words[j] =
          new float[] {
            lexical.words()[j],
            bt[j],
            log(bt[j] + 0.05f),
            bt[j] - guess[j],
            (bt[j] + 0.5f) / (guess[j] + 1),
            log((attention.length == 0 ? 1 : (float) attention[j]) + 0.02f),
            WordFeature.FREQUENCY.in(lexical.features().words()[j]),
            flag(content[j]),
          };
    }
    float meanGuess = PairFeatures.sum(guess) / bt.length;
    float[] segment = {lexical.segment(), meanBt, meanForward, meanBt - meanGuess, log(bt.length)};
    return new PairFeatures(words, new float[0][], segment, content);
  }
}
