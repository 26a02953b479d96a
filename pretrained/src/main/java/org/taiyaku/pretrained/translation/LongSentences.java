package org.taiyaku.pretrained.translation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Constraints.Term;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Translator.Request;
import org.taiyaku.core.text.Script;

/** Cuts a sentence that is longer than any the network learned from, and joins its translations. */
final class LongSentences {
  private LongSentences() {}

  /** Halves a request until its parts fit, at punctuation if any is near, and never in a term. */
  static List<Request> cut(Request request, Predicate<Request> fits) {
    if (fits.test(request)) {
      return List.of(request);
    }
    Sentence source = request.source();
    List<Term> terms = request.constraints().required();
    return IntStream.range(1, source.size())
        .filter(j -> terms.stream().noneMatch(term -> term.start() < j && j < term.end()))
        .boxed()
        .min(Comparator.comparingDouble(j -> cost(source, j)))
        .map(
            j ->
                Stream.of(part(request, 0, j), part(request, j, source.size()))
                    .flatMap(half -> cut(half, fits).stream())
                    .toList())
        .orElse(List.of(request));
  }

  /** What a cut before word j costs: its distance from the middle, less its share of a pause. */
  private static double cost(Sentence source, int j) {
    char last = source.text().charAt(source.end(j - 1) - 1);
    boolean spaced = !source.gapBefore(j).isEmpty();
    double pause = ".!?;:。！？；：".indexOf(last) >= 0 ? 0.3 : ",、，،".indexOf(last) >= 0 ? 0.2 : 0;
    return Math.abs((double) j / source.size() - 0.5)
        - (spaced ? 0.05 + pause : last < 0x80 ? 0 : pause);
  }

  private static Request part(Request whole, int first, int end) {
    Constraints all = whole.constraints();
    return new Request(
        whole.source().slice(first, end),
        new Constraints(
            all.copied().stream().filter(j -> j >= first && j < end).map(j -> j - first).toList(),
            all.required().stream()
                .filter(term -> term.start() >= first && term.end() <= end)
                .map(
                    term -> new Term(term.start() - first, term.end() - first, term.translations()))
                .toList(),
            all.forbidden(),
            all.hints()));
  }

  /** One translation out of those of the parts, each of which has attention and links. */
  static Hypothesis join(List<Hypothesis> parts) {
    var text = new StringBuilder();
    var links = new ArrayList<Integer>();
    int sourceWords = 0;
    for (Hypothesis part : parts) {
      String next = part.text().orElseThrow();
      boolean spaced =
          !text.isEmpty() && !next.isEmpty() && !Script.of(next.codePointAt(0)).isUnspaced();
      text.append(spaced ? " " : "").append(next);
      for (int link : part.links()) {
        links.add(link < 0 ? link : sourceWords + link);
      }
      sourceWords += part.attention().length;
    }
    return new Hypothesis(
            parts.stream().flatMap(part -> part.words().stream()).toList(),
            parts.stream().mapToDouble(Hypothesis::logProbability).sum(),
            parts.stream()
                .map(Hypothesis::wordLogProbabilities)
                .flatMapToDouble(Arrays::stream)
                .toArray(),
            parts.stream().map(Hypothesis::attention).flatMapToDouble(Arrays::stream).toArray(),
            parts.stream().anyMatch(Hypothesis::truncated))
        .withText(text.toString())
        .withLinks(links)
        .withScore(parts.stream().mapToDouble(Hypothesis::score).sum());
  }
}
