package org.taiyaku.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/**
 * Puts a negation into stored sources, or takes one out, and counts the translations that do not
 * follow. It judges by short lists of its own, and prints each wrong one.
 *
 * <pre>
 * PolarityFigures MODEL FROM TO SEED CORPUS...
 * </pre>
 */
public final class PolarityFigures {
  private static final int SAMPLE = 200;

  private static final Map<String, Pattern> NEGATIVE =
      Map.of(
          "en",
              words(
                  "not|no|never|cannot|nothing|nobody|none|neither|without|unable|\\w*n ?%?['’]t"),
          "fr", words("ne|n['’]\\w+|pas|non|aucune?|jamais|sans|impossible|introuvable"),
          "de", words("nicht|nichts|kein\\w*|nie|ohne"),
          "ru", words("не|нет|нельзя|без|невозможно"),
          "ja", Pattern.compile("ま せ ん|な い|な かっ|な く|な けれ|ず|[不無]"));

  /** Each of these English words may rightly bring a negative word into a translation. */
  private static final Pattern PREFIXED = words("non\\w*|un(?!der|i[ot])\\w+");

  /** For a source language, a pattern and its replacement that negate, and two that affirm. */
  private static final Map<String, List<String>> EDITS =
      Map.of(
          "en",
              List.of(
                  "\\b(is|are|was|must|should|will) ",
                  "$1 not ",
                  "\\b(is|are|was|must|should|will) not ",
                  "$1 "),
          "ja", List.of("ま す 。$", "ま せ ん 。", "ま せ ん 。$", "ま す 。"));

  private PolarityFigures() {}

  private static Pattern words(String list) {
    return Pattern.compile("(?iuU)\\b(?:" + list + ")\\b");
  }

  private static long count(Pattern words, String text) {
    return words.matcher(text).results().count();
  }

  /** Takes the arguments above. The corpus is the one that the model was trained on. */
  public static void main(String[] args) throws IOException {
    Taiyaku loaded = Taiyaku.load(Path.of(args[0]));
    Taiyaku model = loaded.withTokenized(loaded.wasTrainedTokenized());
    Pattern inSource = Objects.requireNonNull(NEGATIVE.get(args[1]), "no list for the source");
    Pattern inTarget = Objects.requireNonNull(NEGATIVE.get(args[2]), "no list for the target");
    List<String> edits = Objects.requireNonNull(EDITS.get(args[1]), "no edits for the source");
    Corpus corpus =
        args.length == 5
            ? Corpus.of(Path.of(args[4]))
            : Corpus.of(Path.of(args[4]), Path.of(args[5]));
    var pairs = new ArrayList<>(corpus.readAll());
    Collections.shuffle(pairs, new Random(Long.parseLong(args[3])));
    Set<String> stored = pairs.stream().map(Segment::source).collect(Collectors.toSet());
    for (boolean negates : List.of(true, false)) {
      List<Segment> inputs =
          pairs.stream()
              .filter(pair -> count(inSource, pair.source()) == (negates ? 0 : 1))
              .filter(pair -> inTarget.matcher(pair.target()).find() != negates)
              .map(
                  pair ->
                      pair.source()
                          .replaceFirst(edits.get(negates ? 0 : 2), edits.get(negates ? 1 : 3)))
              .filter(source -> !stored.contains(source))
              .distinct()
              .limit(SAMPLE)
              .map(source -> Segment.of(source, ""))
              .toList();
      for (Engine engine : List.of(Engine.PHRASE, Engine.EXAMPLE)) {
        List<Translation> wrong =
            model
                .translateSegments(
                    inputs, TranslateOptions.DEFAULT.withEngine(engine), Workers.CALLER)
                .stream()
                .filter(
                    each ->
                        negates
                            ? count(inTarget, each.text()) == 0
                            : count(inTarget, each.text()) > count(PREFIXED, each.source()))
                .toList();
        System.out.println(
            engine
                + ", negation "
                + (negates ? "added: " : "removed: ")
                + wrong.size()
                + " of "
                + inputs.size()
                + " wrong, "
                + wrong.stream().filter(each -> each.warnings().isEmpty()).count()
                + " with no warning");
        wrong.forEach(
            each ->
                System.out.println(
                    "  " + each.source() + " = " + each.text() + " " + each.warnings()));
      }
    }
  }
}
