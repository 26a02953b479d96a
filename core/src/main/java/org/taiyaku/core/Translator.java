package org.taiyaku.core;

import java.util.List;
import java.util.stream.IntStream;

/**
 * An engine that translates one way. One that reads only words implements the two methods on word
 * lists. One that needs the text's spacing, or heeds {@link Constraints}, is a {@link OfText}.
 * Callers use {@link #search} and {@link #scorePairs}, which serve both kinds.
 *
 * <p>A translator is safe to share between threads, and a sentence's result does not depend on the
 * sentences beside it.
 */
public interface Translator {
  /** For each source, at least one and at most {@code beam} translations, the likeliest first. */
  List<List<Hypothesis>> translate(List<List<String>> sources, int beam, Workers workers);

  /** Forced decoding: scores each target, which may be empty, as a translation of its source. */
  List<Hypothesis> score(List<List<String>> sources, List<List<String>> targets, Workers workers);

  /** For each request, from one to {@code options.count()} translations, the likeliest first. */
  default List<List<Hypothesis>> search(
      List<Request> requests, SearchOptions options, Workers workers) {
    List<List<String>> sources = requests.stream().map(each -> each.source().words()).toList();
    return translate(sources, Math.max(options.beam(), options.count()), workers).stream()
        .map(list -> list.stream().limit(options.count()).toList())
        .toList();
  }

  /** Forced decoding of each pair. The result's words are the target's. */
  default List<Hypothesis> scorePairs(List<SentencePair> pairs, Workers workers) {
    return score(
        pairs.stream().map(pair -> pair.source().words()).toList(),
        pairs.stream().map(pair -> pair.target().words()).toList(),
        workers);
  }

  /** The width of the search when the user sets none. */
  default int defaultBeam() {
    return 20;
  }

  /**
   * A sentence to translate.
   *
   * @param source the sentence, with its spacing
   * @param constraints what its translation must and must not hold
   */
  record Request(Sentence source, Constraints constraints) {
    /** A sentence with no constraints. */
    public static Request of(Sentence source) {
      return new Request(source, Constraints.NONE);
    }
  }

  /**
   * How to search.
   *
   * @param beam the width of the search
   * @param count the most translations wanted of each sentence
   * @param target finds the words of the text that an engine writes, and joins words into text
   */
  record SearchOptions(int beam, int count, Tokenizer target) {
    /** Checks the ranges. */
    public SearchOptions {
      if (beam < 1 || count < 1) {
        throw new IllegalArgumentException("the beam and the count must be at least 1");
      }
    }
  }

  /** A translator that reads whole sentences. It takes a word list as words between spaces. */
  interface OfText extends Translator {
    @Override
    List<List<Hypothesis>> search(List<Request> requests, SearchOptions options, Workers workers);

    /** An engine that cannot score another's translation leaves this out. */
    @Override
    default List<Hypothesis> scorePairs(List<SentencePair> pairs, Workers workers) {
      throw new UnsupportedOperationException("this engine cannot score a given translation");
    }

    @Override
    default List<List<Hypothesis>> translate(
        List<List<String>> sources, int beam, Workers workers) {
      List<Request> requests = sources.stream().map(Sentence::ofWords).map(Request::of).toList();
      return search(requests, new SearchOptions(beam, beam, Tokenizer.SPACES), workers);
    }

    @Override
    default List<Hypothesis> score(
        List<List<String>> sources, List<List<String>> targets, Workers workers) {
      if (sources.size() != targets.size()) {
        throw new IllegalArgumentException("each source needs one target");
      }
      return scorePairs(
          IntStream.range(0, sources.size())
              .mapToObj(
                  s ->
                      new SentencePair(
                          Sentence.ofWords(sources.get(s)), Sentence.ofWords(targets.get(s))))
              .toList(),
          workers);
    }
  }
}
