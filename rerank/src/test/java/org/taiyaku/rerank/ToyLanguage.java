package org.taiyaku.rerank;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;

/** Two made-up languages that translate word for word, with models that know it. */
public final class ToyLanguage {
  /** A source word that is never translated. */
  public static final String PARTICLE = "wa";

  private static final int WORDS = 60;

  /** Knows the dictionary. Under another lexicon it is IBM Model 1. */
  public static final LexicalScorer ALIGNER =
      new LexicalScorer() {
        @Override
        public Grids posteriors(List<String> source, List<String> target) {
          return new Grids(normalised(known(target, source)), normalised(known(source, target)));
        }

        @Override
        public Grids posteriors(List<String> source, List<String> target, Grids lexicon) {
          return new Grids(normalised(lexicon.forward()), normalised(lexicon.reverse()));
        }
      };

  /** Translates either way. Its n-best list is the right translation, and one without its start. */
  public static final Translator TRANSLATOR =
      new Translator() {
        @Override
        public List<List<Hypothesis>> translate(
            List<List<String>> sources, int beam, Workers workers) {
          return sources.stream().map(source -> nBest(source, beam)).toList();
        }

        @Override
        public List<Hypothesis> score(
            List<List<String>> sources, List<List<String>> targets, Workers workers) {
          return IntStream.range(0, sources.size())
              .mapToObj(n -> forced(sources.get(n), targets.get(n)))
              .toList();
        }
      };

  private ToyLanguage() {}

  /** Source word number n. */
  public static String word(int n) {
    return "" + (char) ('a' + n % 13) + (char) ('a' + n / 13 % 13) + (char) ('a' + n / 169) + "k";
  }

  /** ROT13, which is its own inverse. */
  public static String translate(String word) {
    var other = new StringBuilder();
    word.chars().forEach(c -> other.append((char) (c < 'a' ? c : 'a' + (c - 'a' + 13) % 26)));
    return other.toString();
  }

  /** The translation of each word but the particle. */
  public static List<String> translate(List<String> words) {
    return words.stream().filter(w -> !w.equals(PARTICLE)).map(ToyLanguage::translate).toList();
  }

  /** Joins words into a pair. */
  public static SentencePair pair(List<String> source, List<String> target) {
    return SentencePair.ofTokens(String.join(" ", source), String.join(" ", target));
  }

  /** Complete pairs of four to eight different words, a particle and a full stop. */
  public static List<SentencePair> corpus(int size, long seed) {
    var random = new SplittableRandom(seed);
    var pairs = new ArrayList<SentencePair>();
    while (pairs.size() < size) {
      var source = new ArrayList<String>();
      random
          .ints(0, WORDS)
          .distinct()
          .limit(random.nextInt(4, 9))
          .forEach(n -> source.add(word(n)));
      source.add(1, PARTICLE);
      source.add(".");
      pairs.add(pair(source, translate(source)));
    }
    return pairs;
  }

  /** The pair without the translation of one source word. */
  public static SentencePair omit(SentencePair pair, int word) {
    var target = new ArrayList<>(pair.target().words());
    target.remove(translate(pair.source().word(word)));
    return pair(pair.source().words(), target);
  }

  private static float[][] known(List<String> produced, List<String> producers) {
    var rows = new float[produced.size()][producers.size() + 1];
    for (int k = 0; k < rows.length; k++) {
      rows[k][0] = 0.001f;
      for (int n = 0; n < producers.size(); n++) {
        rows[k][n + 1] = translate(produced.get(k)).equals(producers.get(n)) ? 1 : 0;
      }
    }
    return rows;
  }

  private static float[][] normalised(float[][] rows) {
    var result = new float[rows.length][];
    for (int k = 0; k < rows.length; k++) {
      float[] row = rows[k].clone();
      float sum = (float) IntStream.range(0, row.length).mapToDouble(n -> row[n]).sum();
      IntStream.range(0, row.length).forEach(n -> row[n] /= sum);
      result[k] = row;
    }
    return result;
  }

  private static List<Hypothesis> nBest(List<String> source, int beam) {
    List<String> full = translate(source);
    return List.of(forced(source, full), forced(source, full.stream().skip(1).toList()))
        .subList(0, Math.min(2, beam));
  }

  /** Attention is 0.8 or 0.05, and a word's probability 0.5 or 0.001, by whether it has a match. */
  private static Hypothesis forced(List<String> source, List<String> target) {
    double[] attention =
        source.stream().mapToDouble(w -> target.contains(translate(w)) ? 0.8 : 0.05).toArray();
    double[] logs =
        target.stream()
            .mapToDouble(w -> Math.log(source.contains(translate(w)) ? 0.5 : 0.001))
            .toArray();
    return new Hypothesis(target, Arrays.stream(logs).sum(), logs, attention, false);
  }
}
