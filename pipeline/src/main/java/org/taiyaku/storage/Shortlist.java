package org.taiyaku.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.Alignment;

/** For each source word, the target words that the aligner links it to most often. */
public record Shortlist(Map<String, List<String>> translations) {
  private static final int PER_WORD = 20;

  public static Shortlist learn(List<SentencePair> pairs, List<Alignment> alignments) {
    var counts = new HashMap<String, Map<String, Integer>>();
    for (int n = 0; n < pairs.size(); n++) {
      for (Alignment.Link link : alignments.get(n).links()) {
        counts
            .computeIfAbsent(pairs.get(n).source().word(link.source()), word -> new TreeMap<>())
            .merge(pairs.get(n).target().word(link.target()), 1, Integer::sum);
      }
    }
    var translations = new TreeMap<String, List<String>>();
    counts.forEach(
        (word, linked) ->
            translations.put(
                word,
                linked.entrySet().stream()
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .limit(PER_WORD)
                    .map(Map.Entry::getKey)
                    .toList()));
    return new Shortlist(translations);
  }

  /** A word that was never linked may be a name, so it stands for itself. */
  public List<String> of(String word) {
    return translations.getOrDefault(word, List.of(word));
  }

  public static Shortlist read(ModelFile.Input in) {
    var translations = new TreeMap<String, List<String>>();
    for (String word : in.readStrings()) {
      translations.put(word, in.readStrings());
    }
    return new Shortlist(translations);
  }

  public void write(ModelFile.Output out) {
    out.writeStrings(List.copyOf(translations.keySet()));
    translations.values().forEach(out::writeStrings);
  }
}
