package org.taiyaku.confidence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.confidence.Signal.Basis;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordAligner;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.text.Words;
import org.taiyaku.smt.TranslationMemory;

/**
 * Reads the {@link Signal}s of a translation.
 *
 * @param corpus what the engine learned from, if that is at hand
 * @param isKnown whether the engine has seen a source word
 */
public record Estimator(Optional<Learned> corpus, Predicate<String> isKnown) {
  private static final int NEIGHBOURS = 10;
  private static final int ORDER = 3;

  /**
   * What a model keeps of its corpus.
   *
   * @param memory the pairs
   * @param aligner the links between their words
   */
  public record Learned(TranslationMemory memory, WordAligner aligner) {}

  /** Estimates one sentence's translation. */
  public Estimate estimate(Sentence source, Hypothesis translation) {
    List<String> words = source.words();
    List<String> prose = words.stream().filter(Estimator::isProse).toList();
    List<String> unknown = prose.stream().filter(isKnown.negate()).toList();
    Set<String> written = Set.copyOf(fold(translation.words()));
    double letters = Math.max(1, letters(words));
    double[] logProbabilities = translation.wordLogProbabilities();

    var signals = new EnumMap<Signal, Double>(Signal.class);
    signals.put(Signal.BIAS, 1.0);
    signals.put(Signal.UNKNOWN, letters(unknown) / letters);
    signals.put(
        Signal.COPIED, letters(fold(prose).stream().filter(written::contains).toList()) / letters);
    signals.put(
        Signal.LENGTH_GAP,
        Math.abs(Math.log((translation.words().size() + 2.0) / (words.size() + 2))));
    signals.put(Signal.LOG_PROBABILITY, Arrays.stream(logProbabilities).average().orElse(0));
    if (corpus.isEmpty()) {
      boolean hasProbabilities = Arrays.stream(logProbabilities).anyMatch(value -> value != 0);
      return new Estimate(hasProbabilities ? Basis.NETWORK : Basis.SURFACE, signals, 0, unknown);
    }

    Learned learned = corpus.orElseThrow();
    List<TranslationMemory.Match> matches = learned.memory.search(source, NEIGHBOURS);
    List<SentencePair> near = matches.stream().map(TranslationMemory.Match::pair).toList();
    signals.put(Signal.MATCH, matches.isEmpty() ? 0 : Math.max(0, matches.get(0).score()));
    signals.put(
        Signal.FAMILIAR_SOURCE, familiarity(words, near.stream().map(SentencePair::source)));
    signals.put(
        Signal.FAMILIAR_TRANSLATION,
        familiarity(translation.words(), near.stream().map(SentencePair::target)));
    var bestLinks = new double[words.size()];
    for (WordLink link : learned.aligner.links(new SentencePair(source, translation.sentence()))) {
      // An unknown word is copied, and the aligner links a copy whatever it means.
      if (!unknown.contains(words.get(link.source()))) {
        bestLinks[link.source()] = Math.max(bestLinks[link.source()], link.confidence());
      }
    }
    signals.put(Signal.LINKED, Arrays.stream(bestLinks).average().orElse(0));
    return new Estimate(
        Basis.MEMORY, signals, matches.isEmpty() ? 0 : matches.get(0).percent(), unknown);
  }

  private static boolean isProse(String word) {
    return !Words.isVerbatim(word) && word.codePoints().anyMatch(Character::isLetter);
  }

  private static int letters(List<String> words) {
    return words.stream().mapToInt(String::length).sum();
  }

  private static List<String> fold(List<String> words) {
    return words.stream().map(Words::fold).toList();
  }

  private static double familiarity(List<String> words, Stream<Sentence> others) {
    Set<List<String>> seen =
        others.flatMap(other -> trigrams(other.words()).stream()).collect(Collectors.toSet());
    return trigrams(words).stream()
        .mapToInt(each -> seen.contains(each) ? 1 : 0)
        .average()
        .orElse(0);
  }

  /** The empty word marks both ends. */
  private static List<List<String>> trigrams(List<String> words) {
    var padded = new ArrayList<>(fold(words));
    padded.add(0, "");
    padded.add("");
    return IntStream.rangeClosed(0, padded.size() - ORDER)
        .mapToObj(first -> padded.subList(first, first + ORDER))
        .toList();
  }
}
