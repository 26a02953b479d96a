package org.taiyaku.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.Translation;
import org.taiyaku.confidence.Estimate;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Metric;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.text.WordForms;
import org.taiyaku.core.text.Words;

/**
 * Measures what {@code translate} promises beyond BLEU: its confidence, tags and terms. The
 * arguments are a model, a source file, its reference, and lines of foreign text.
 */
public final class TranslationFigures {
  private static final int BINS = 10;
  private static final int SAMPLE = 250;

  private final Taiyaku model;
  private final boolean tokenized;
  private final List<Segment> pairs;
  private final List<Translation> plain;

  private TranslationFigures(Taiyaku model, List<Segment> pairs) {
    this.tokenized = model.wasTrainedTokenized();
    this.model = model.withTokenized(tokenized);
    this.pairs = pairs;
    plain = pairs.stream().map(pair -> this.model.translate(pair.source())).toList();
  }

  /** Prints the figures of the model's default engine. */
  public static void main(String[] args) throws IOException {
    var figures =
        new TranslationFigures(
            Taiyaku.load(Path.of(args[0])),
            Corpus.of(Path.of(args[1]), Path.of(args[2])).readAll());
    List<Integer> all = IntStream.range(0, figures.pairs.size()).boxed().toList();
    print(
        "BLEU %.1f; %d of %d with a warning",
        figures.bleu(all, figures.plain),
        figures.plain.stream().filter(each -> !each.warnings().isEmpty()).count(),
        all.size());
    figures.confidence(Files.readAllLines(Path.of(args[3])));
    figures.terms();
    if (!figures.tokenized) {
      figures.tags();
    }
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  private Metric.Splitting splitting() {
    return tokenized
        ? Metric.Splitting.SPACES
        : Metric.Splitting.forText(pairs.stream().map(Segment::target).toList());
  }

  private double bleu(List<Integer> places, List<Translation> translations) {
    List<String> references = places.stream().map(n -> pairs.get(n).target()).toList();
    return Metric.BLEU
        .score(
            translations.stream().map(Translation::text).toList(), List.of(references), splitting())
        .value();
  }

  private void confidence(List<String> foreign) {
    double[] known = plain.stream().mapToDouble(Translation::confidence).toArray();
    double[] strange =
        foreign.stream().mapToDouble(line -> model.translate(line).confidence()).toArray();
    double area =
        Arrays.stream(known)
            .flatMap(one -> Arrays.stream(strange).map(other -> (1 + Math.signum(one - other)) / 2))
            .average()
            .orElseThrow();
    var chrf = new double[known.length];
    Arrays.setAll(
        chrf,
        n ->
            Metric.CHRF
                .score(
                    List.of(plain.get(n).text()),
                    List.of(List.of(pairs.get(n).target())),
                    splitting())
                .value());
    var excess = new double[BINS + 1];
    for (int n = 0; n < known.length; n++) {
      excess[(int) (BINS * known[n])] += known[n] - (chrf[n] >= Estimate.CLOSE ? 1 : 0);
    }
    print(
        "confidence: ROC area %.3f; mean %.2f, and %.2f on foreign text; correlation with chrF %.2f; calibration error %.3f",
        area,
        mean(known),
        mean(strange),
        covariance(known, chrf) / Math.sqrt(covariance(known, known) * covariance(chrf, chrf)),
        Arrays.stream(excess).map(Math::abs).sum() / known.length);
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double covariance(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(n -> x[n] * y[n]).average().orElseThrow()
        - mean(x) * mean(y);
  }

  /**
   * Each sentence gets a term: its longest word that the aligner links to one word of the
   * reference.
   */
  private void terms() {
    var places = new ArrayList<Integer>();
    var constrained = new ArrayList<Translation>();
    var used = new int[2];
    for (int n = 0; n < pairs.size() && places.size() < SAMPLE; n++) {
      SentencePair pair = model.align(pairs.get(n).source(), pairs.get(n).target()).pair();
      List<WordLink> links = model.aligner().links(pair);
      Optional<Glossary.Entry> term =
          links.stream()
              .filter(
                  link ->
                      links.stream()
                              .filter(
                                  other ->
                                      other.source() == link.source()
                                          || other.target() == link.target())
                              .count()
                          == 1)
              .map(
                  link ->
                      new Glossary.Entry(
                          pair.source().word(link.source()),
                          pair.target().word(link.target()),
                          Glossary.Rule.REQUIRED))
              .filter(
                  entry ->
                      isPlain(entry.source())
                          && isPlain(entry.target())
                          && entry.target().length() > 3)
              .max(Comparator.comparingInt(entry -> entry.source().length()));
      if (term.isPresent()) {
        var options = TranslateOptions.DEFAULT.withGlossary(Glossary.of(term.stream().toList()));
        places.add(n);
        constrained.add(
            model.translate(List.of(pair.source().text()), options, Workers.CALLER).get(0));
        used[0] += uses(plain.get(n), term.orElseThrow()) ? 1 : 0;
        used[1] += uses(constrained.get(places.size() - 1), term.orElseThrow()) ? 1 : 0;
      }
    }
    print(
        "terms: of %d, %d used freely and %d with the glossary; BLEU %.1f and %.1f",
        places.size(),
        used[0],
        used[1],
        bleu(places, places.stream().map(plain::get).toList()),
        bleu(places, constrained));
  }

  private static boolean isPlain(String word) {
    return word.codePoints().allMatch(Character::isLetter) && !Words.isVerbatim(word);
  }

  private boolean uses(Translation translation, Glossary.Entry term) {
    return model.targetTokenizer().tokenize(translation.text()).words().stream()
        .anyMatch(word -> WordForms.isFormOf(word, term.target()));
  }

  /** Puts a pair of tags around one to three words, chosen at random. */
  private void tags() {
    var random = new Random(1);
    int tried = 0;
    int kept = 0;
    for (int n = 0; n < pairs.size() && tried < SAMPLE; n++) {
      Sentence source = model.sourceTokenizer().tokenize(pairs.get(n).source());
      int first = random.nextInt(source.size());
      int last = Math.min(source.size() - 1, first + random.nextInt(3));
      if (isPlain(source.word(first)) && isPlain(source.word(last))) {
        var tagged =
            new StringBuilder(source.text())
                .insert(source.end(last), "</b>")
                .insert(source.start(first), "<b>");
        String text = model.translate(tagged.toString()).text();
        tried++;
        kept +=
            text.matches("(?s).*<b>\\S.*</b>.*")
                    && text.replaceAll("</?b>", "").equals(plain.get(n).text())
                ? 1
                : 0;
      }
    }
    print(
        "tags: %d of %d give the untagged translation, with the tags around some words",
        kept, tried);
  }
}
