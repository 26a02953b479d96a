package org.taiyaku.benchmarks.experiments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.Alignment;

/**
 * A translation whose omissions are known.
 *
 * @param content the source positions that are scored
 * @param missing those of them that the translation leaves out
 */
record Labelled(SentencePair pair, List<Integer> content, List<Integer> missing) {
  private record Line(
      @Nullable String source,
      @Nullable String translation,
      @Nullable List<Integer> content,
      @Nullable List<Integer> missing) {}

  /**
   * Reads JSON lines with {@code source}, {@code translation}, {@code content} and {@code missing}.
   */
  static List<Labelled> read(Path file) throws IOException {
    return JsonLines.read(
        file,
        Line.class,
        line -> {
          var pair =
              SentencePair.ofTokens(
                  JsonLines.present(line.source, "source"),
                  JsonLines.present(line.translation, "translation"));
          List<Integer> content =
              JsonLines.positions(line.content, "content", pair.source().size());
          return new Labelled(
              pair, content, JsonLines.positions(line.missing, "missing", pair.source().size()));
        });
  }

  /**
   * Deletes from a reference the words that are linked to one content word and to no other. A word
   * that the source has twice is preferred, because such cases are rare. The reference is left
   * whole if no word qualifies.
   */
  static Labelled plant(SentencePair pair, List<Integer> content, Alignment links, Random random) {
    var possible = new ArrayList<Integer>();
    for (int j : content) {
      List<Integer> targets = targetsOf(j, links);
      boolean alone =
          links.links().stream()
              .noneMatch(
                  link ->
                      link.source() != j
                          && content.contains(link.source())
                          && targets.contains(link.target()));
      if (alone && !targets.isEmpty() && targets.size() < pair.target().size()) {
        possible.add(j);
      }
    }
    if (possible.isEmpty()) {
      return new Labelled(pair, content, List.of());
    }
    List<Integer> twice = possible.stream().filter(j -> isRepeated(pair.source(), j)).toList();
    List<Integer> pool = twice.isEmpty() ? possible : twice;
    int lost = pool.get(random.nextInt(pool.size()));
    List<Integer> deleted = targetsOf(lost, links);
    List<String> kept =
        IntStream.range(0, pair.target().size())
            .filter(i -> !deleted.contains(i))
            .mapToObj(pair.target()::word)
            .toList();
    return new Labelled(
        new SentencePair(pair.source(), Sentence.ofTokens(String.join(" ", kept))),
        content,
        List.of(lost));
  }

  private static List<Integer> targetsOf(int source, Alignment links) {
    return links.links().stream()
        .filter(link -> link.source() == source)
        .map(Alignment.Link::target)
        .toList();
  }

  static boolean isRepeated(Sentence sentence, int position) {
    List<String> words = sentence.words();
    return words.indexOf(words.get(position)) != words.lastIndexOf(words.get(position));
  }
}
