package org.taiyaku.smt.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.smt.memory.SentenceIndex.Occurrences;
import org.taiyaku.smt.memory.SentenceIndex.Place;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Models;

/** What the memory says about one input, gathered from its closest examples and its phrases. */
public final class Evidence {
  private static final int SAMPLE = 30;
  private static final int TRANSLATIONS_PER_PHRASE = 3;
  private static final int LONGEST_TRANSLATION = 8;
  // An example that scores 0.1 more than another has e times its vote.
  private static final double SHARPNESS = 10;
  private static final double CORRECTION_VOTES = 30;
  private static final double EXAMPLE_LINK_WEIGHT = 10;

  /** A stored translation of a span of the input. Each target word has a cept within the span. */
  public static final class StoredPhrase {
    public final long span;
    public final int[] words;
    public final long[] cepts;
    int count;

    StoredPhrase(long span, int[] words, long[] cepts) {
      this.span = span;
      this.words = words;
      this.cepts = cepts;
    }
  }

  public final List<Retrieved> examples;
  final NgramEvidence ngrams;
  final LinkEvidence links;

  /** Those with the same span are side by side. */
  final List<StoredPhrase> phrases = new ArrayList<>();

  /** The examples come best first. */
  Evidence(Models models, int[] input, List<Retrieved> examples) {
    this.examples = examples;
    ngrams = new NgramEvidence(models.trained()::isNewTarget);
    links = new LinkEvidence(models.trained(), input.length);
    double total = examples.stream().mapToDouble(Evidence::vote).sum();
    for (Retrieved retrieved : examples) {
      double vote = vote(retrieved) / total;
      ngrams.addExample(retrieved, vote);
      Example example = retrieved.example;
      int[] targets = example.strongestLinks(0, example.source.length);
      for (int k = 0; k < targets.length; k++) {
        if (retrieved.isMatched(k)) {
          links.add(retrieved.partners[k], example, k, targets[k], EXAMPLE_LINK_WEIGHT * vote);
        }
      }
    }
    for (int from = 0; from < input.length; from++) {
      int length = 1;
      for (Occurrences found : models.index().occurrences(input, from, SAMPLE)) {
        addPhrase(models.examples(), from, length++, found.sample());
      }
    }
  }

  private static double vote(Retrieved retrieved) {
    return Math.exp(SHARPNESS * retrieved.similarity)
        * (retrieved.example.isCorrection ? CORRECTION_VOTES : 1);
  }

  private void addPhrase(List<Example> stored, int from, int length, List<Place> places) {
    double weight = length * length / (places.size() + 2.0);
    var coverages = new ArrayList<CoveredWords>();
    Map<List<Integer>, StoredPhrase> translations = new LinkedHashMap<>();
    for (Place place : places) {
      Example example = stored.get(place.index());
      int start = place.position();
      var coverage = new CoveredWords(example, k -> k >= start && k < start + length);
      coverages.add(coverage);
      int[] targets = example.strongestLinks(start, start + length);
      for (int n = 0; n < length; n++) {
        links.add(from + n, example, start + n, targets[n], weight);
      }
      if (coverage.isPhrase() && coverage.last - coverage.first < LONGEST_TRANSLATION) {
        var words = new ArrayList<Integer>();
        for (int i = coverage.first; i <= coverage.last; i++) {
          words.add(example.target[i]);
        }
        translations.computeIfAbsent(words, w -> phrase(example, coverage, from, targets)).count++;
      }
    }
    ngrams.addPhrase(from, from + length, coverages);
    translations.values().stream()
        .sorted(Comparator.comparingInt(phrase -> -phrase.count))
        .limit(TRANSLATIONS_PER_PHRASE)
        .forEach(phrases::add);
  }

  private static StoredPhrase phrase(
      Example example, CoveredWords coverage, int from, int[] targets) {
    int[] words = Arrays.copyOfRange(example.target, coverage.first, coverage.last + 1);
    var cepts = new long[words.length];
    for (int n = 0; n < targets.length; n++) {
      if (targets[n] != Example.UNLINKED) {
        cepts[targets[n] - coverage.first] |= Bits.of(from + n);
      }
    }
    return new StoredPhrase(Bits.range(from, from + targets.length), words, cepts);
  }
}
