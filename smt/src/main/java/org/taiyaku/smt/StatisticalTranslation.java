package org.taiyaku.smt;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.smt.TranslationMemory.Difference;
import org.taiyaku.smt.TranslationMemory.Match;

/**
 * A translation by a {@link StatisticalModel}, and where it came from.
 *
 * @param source the input
 * @param words the translation, cased as the memory writes it; empty only if the input is
 * @param isStored whether this is the example's target, untouched
 * @param score the log-linear score, which compares between engines for one input and weights, but
 *     for the phrase and hiero engines, which have scores of their own
 * @param example the stored pair that the translation starts from; only the example and retrieval
 *     engines and exact matches have one. The pieces of a long input may start from several, and
 *     this is the commonest.
 * @param steps the drafts from the start to the end, the phrase engine's phrases and then its whole
 *     translation, or the hiero engine's tree from the root down; none if the translation is stored
 * @param links which word translates which; none if the translation is stored
 */
public record StatisticalTranslation(
    Sentence source,
    List<String> words,
    boolean isStored,
    double score,
    Optional<Match> example,
    List<Step> steps,
    Alignment links) {
  private static final double ROUNDING = 1e-4;

  /** Copies the lists. */
  public StatisticalTranslation {
    words = List.copyOf(words);
    steps = List.copyOf(steps);
  }

  /**
   * One draft on the way to a translation.
   *
   * @param action the start or the operator that made the draft, such as "swap segments"
   * @param from the first source word that the draft translates: 0 unless it is a phrase or a long
   *     input was cut
   * @param to the source word after the last
   * @param words the draft
   * @param score the draft's score
   * @param depth 0, or in the hiero engine's tree, one more than that of the step it is part of
   */
  public record Step(String action, int from, int to, List<String> words, double score, int depth) {
    /** A step that is part of no other. */
    public Step(String action, int from, int to, List<String> words, double score) {
      this(action, from, to, words, score, 0);
    }

    /** Copies the list. */
    public Step {
      words = List.copyOf(words);
    }
  }

  /**
   * The translation as text: as stored, or else joined by the target's tokeniser. A stored pair's
   * white space at either end gives way where the input's differs from its source's.
   */
  public String text(Tokenizer target) {
    return isStored ? withEndsOfInput(example.orElseThrow().pair()) : target.join(words, source);
  }

  private String withEndsOfInput(SentencePair stored) {
    Sentence target = stored.target();
    String before = source.gapBefore(0);
    String after = source.gapBefore(source.size());
    return (before.equals(stored.source().gapBefore(0)) ? target.gapBefore(0) : before)
        + target.text().substring(target.start(0), target.end(target.size() - 1))
        + (after.equals(stored.source().gapBefore(stored.source().size()))
            ? target.gapBefore(target.size())
            : after);
  }

  /** Lines that show the example, how it differs from the input, and each step with its score. */
  public List<String> explain(Tokenizer target) {
    var lines = new ArrayList<String>();
    example.ifPresent(
        match -> {
          lines.add("example (" + match.percent() + "%): " + match.pair().source());
          lines.add("its translation: " + match.pair().target());
          for (Difference difference : match.differences()) {
            lines.add("differs: [" + difference.stored() + "] -> [" + difference.input() + "]");
          }
        });
    for (int n = 0; n < steps.size(); n++) {
      Step step = steps.get(n);
      String piece =
          step.to - step.from < source.size() ? ", words " + (step.from + 1) + "-" + step.to : "";
      String draft = target.join(step.words, source).strip();
      lines.add(
          String.format(
              Locale.ROOT,
              "%s%s%s (%.2f): %s",
              branches(n),
              step.action,
              piece,
              step.score,
              draft));
    }
    return lines;
  }

  /** The lines of the tree that lead to a step, or pass it on their way to a later one. */
  private String branches(int n) {
    var drawn = new StringBuilder();
    for (int depth = 1; depth <= steps.get(n).depth; depth++) {
      int next = n + 1;
      while (next < steps.size() && steps.get(next).depth > depth) {
        next++;
      }
      boolean goesOn = next < steps.size() && steps.get(next).depth == depth;
      drawn.append(depth < steps.get(n).depth ? (goesOn ? "│  " : "   ") : goesOn ? "├─ " : "└─ ");
    }
    return drawn.toString();
  }

  /**
   * The share of inputs, from 0 to 1, on which one decoder's translation scores below its rival's.
   * Both lists must translate the same inputs, with one model and one set of weights.
   */
  public static double searchErrorRate(
      List<StatisticalTranslation> translations, List<StatisticalTranslation> rivals) {
    if (!sources(translations).equals(sources(rivals))) {
      throw new IllegalArgumentException("the lists translate different inputs");
    }
    long errors =
        IntStream.range(0, rivals.size())
            .filter(i -> translations.get(i).score < rivals.get(i).score - ROUNDING)
            .count();
    return (double) errors / Math.max(1, rivals.size());
  }

  private static List<Sentence> sources(List<StatisticalTranslation> translations) {
    return translations.stream().map(StatisticalTranslation::source).toList();
  }
}
