package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.detect.Features.at;
import static org.taiyaku.rerank.detect.Features.log;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;

/** Adds what the two translators make of a pair to what the lexical judge does. */
record NeuralFeatures(Translator forward, Translator backward, Judge lexical) {
  static final int OF_WORD = 14;
  static final int OF_SEGMENT = 5;

  private static final float MAX_SURPRISE = 25;

  /** The features of each pair, given its lexical ones. */
  List<Features> of(List<Pair> pairs, List<Features> known, Workers workers) {
    List<List<String>> sources = pairs.stream().map(Pair::sourceWords).toList();
    List<List<String>> targets = pairs.stream().map(Pair::targetWords).toList();
    List<Hypothesis> ahead = forward.score(sources, targets, workers);
    List<Hypothesis> back = backward.score(targets, sources, workers);

    // Translating back from nothing shows how well each word can be guessed without the target.
    List<List<String>> distinct = sources.stream().distinct().toList();
    List<Hypothesis> guesses =
        backward.score(Collections.nCopies(distinct.size(), List.of()), distinct, workers);
    var uninformed = new HashMap<List<String>, Hypothesis>();
    guesses.forEach(guess -> uninformed.put(guess.words(), guess));

    var features = new ArrayList<Features>();
    for (int n = 0; n < pairs.size(); n++) {
      Hypothesis guess = uninformed.getOrDefault(sources.get(n), back.get(n));
      features.add(of(known.get(n), ahead.get(n), surprise(back.get(n)), surprise(guess)));
    }
    return features;
  }

  private static float[] surprise(Hypothesis hypothesis) {
    double[] logProbabilities = hypothesis.wordLogProbabilities();
    var surprise = new float[logProbabilities.length];
    for (int k = 0; k < surprise.length; k++) {
      surprise[k] = (float) Math.max(0, Math.min(MAX_SURPRISE, -logProbabilities[k]));
    }
    return surprise;
  }

  private Features of(Features known, Hypothesis ahead, float[] bt, float[] guess) {
    float[] logOdds = lexical.wordLogOdds(known);
    float segmentLogOdds = lexical.segmentLogOdds(known, logOdds);
    double[] attention = ahead.attention();
    float meanBt = Features.sum(bt) / bt.length;
    float meanForward = Features.sum(surprise(ahead)) / (ahead.words().size() + 1);
    var words = new float[bt.length][];
    for (int j = 0; j < words.length; j++) {
      float[] row = known.words()[j];
      words[j] =
          new float[] {
            logOdds[j],
            segmentLogOdds,
            bt[j],
            log(bt[j] + 0.05f),
            bt[j] - guess[j],
            (bt[j] + 0.5f) / (guess[j] + 1),
            at(bt, j - 1),
            at(bt, j + 1),
            meanBt,
            log((float) attention[j] + 0.02f),
            meanForward,
            row[1],
            row[16],
            row[18],
          };
    }
    float[] segment = {
      segmentLogOdds, meanBt, meanForward, meanBt - Features.sum(guess) / bt.length, log(bt.length)
    };
    return new Features(words, segment, known.content());
  }
}
