package org.taiyaku;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.text.Words;

/**
 * The n-best format of Moses and Marian: {@code id ||| text ||| features ||| total}, with ids from
 * 0. Marian's alignments and word scores before the features, and Moses's fields after the total,
 * are passed over.
 */
public final class NBestLists {
  private static final String BAR = "|||";
  private static final Pattern ID = Pattern.compile("\\d{1,9}");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?+\\d++)?+");
  private static final Pattern ANNOTATION = Pattern.compile("WordScores=.*+|[-\\d.,e ]*+");

  // Moses can follow each phrase with the source words that it covers, as in |0-1|.
  private static final Pattern COVERAGE = Pattern.compile(" \\|\\d++-\\d++(?:,[^|]*+)?\\|");

  private NBestLists() {}

  /**
   * One list for each of {@code sources} source lines. A source with no entries has an empty one.
   */
  public static List<List<Alternative>> read(Path file, Charset charset, int sources)
      throws IOException {
    List<List<Alternative>> lists =
        Stream.<List<Alternative>>generate(ArrayList::new).limit(sources).toList();
    try (Corpus.Reader lines = Corpus.lines(file, charset)) {
      while (lines.hasNext()) {
        Segment line = lines.next();
        if (line.hasProblem()) {
          throw fault(line, line.problem());
        } else if (!Words.isBlank(line.source())) {
          parse(line, lists);
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return lists;
  }

  private static void parse(Segment line, List<List<Alternative>> lists) {
    List<String> raw = Arrays.asList(line.source().split(Pattern.quote(BAR), -1));
    List<String> fields = raw.stream().map(Words::strip).toList();
    int total = fields.size() - 1;
    while (total >= 3 && !NUMBER.matcher(fields.get(total)).matches()) {
      total--;
    }
    if (total < 3 || !ID.matcher(fields.get(0)).matches()) {
      throw fault(line, "not an n-best entry, which reads: id ||| text ||| features ||| total");
    }
    int id = Integer.parseInt(fields.get(0));
    if (id >= lists.size()) {
      throw fault(
          line,
          "the id is " + id + ", but ids start at 0 and the source has " + lists.size() + " lines");
    }
    double score = Double.parseDouble(fields.get(total));
    if (!Double.isFinite(score)) {
      throw fault(line, "the total is too large");
    }
    // What is left between the id and the annotations is the text, which may itself hold a |||.
    int end = total - 1;
    while (end > 2 && ANNOTATION.matcher(fields.get(end - 1)).matches()) {
      end--;
    }
    String text = Words.strip(String.join(BAR, raw.subList(1, end)));
    lists.get(id).add(new Alternative(withoutCoverage(text), score));
  }

  /** A text that has such marks ends with one. */
  private static String withoutCoverage(String text) {
    boolean marked = COVERAGE.matcher(text).results().anyMatch(mark -> mark.end() == text.length());
    return marked ? COVERAGE.matcher(text).replaceAll("") : text;
  }

  private static InputException fault(Segment line, String problem) {
    return new InputException(line.file(), line.line(), problem);
  }

  /** One line of a list, which {@link #read} and Moses's tools accept. */
  public static String format(long id, Alternative alternative) {
    return String.format(
        Locale.ROOT,
        "%d ||| %s ||| Score= %.4f ||| %<.4f",
        id,
        alternative.text(),
        alternative.score());
  }
}
