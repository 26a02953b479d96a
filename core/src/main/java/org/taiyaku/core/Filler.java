package org.taiyaku.core;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.Audience;
import org.taiyaku.core.text.Words;

/**
 * Writes the translations that a file lacks: take {@link #untranslated}, and give {@link #write} a
 * draft for each. Everything else in the file stays as it was.
 */
public final class Filler {
  /**
   * A translation that no one has reviewed, with what a reviewer's tool can show beside it.
   *
   * @param text the translation; a blank one leaves its entry as it is
   * @param confidence from 0 to 1, or NaN if unknown
   * @param matchPercent how like the source the memory's nearest entry is; 0 if none was used
   * @param origin the engine that made it, or {@link #MEMORY}; empty if unknown
   */
  public record Draft(String text, double confidence, int matchPercent, String origin) {
    /** The origin of a translation that was taken whole from the translation memory. */
    public static final String MEMORY = "memory";

    /** A translation of which nothing else is known. */
    public static Draft of(String text) {
      return new Draft(text, Double.NaN, 0, "");
    }

    /** Whether there is nothing to write. */
    public boolean isBlank() {
      return Words.isBlank(text);
    }

    /** What is known, as in "confidence 0.91, match 87%, origin phrase"; or empty. */
    public String note() {
      var parts = new ArrayList<String>();
      if (!Double.isNaN(confidence)) {
        parts.add(String.format(Locale.ROOT, "confidence %.2f", confidence));
      }
      if (matchPercent > 0) {
        parts.add("match " + matchPercent + "%");
      }
      if (!origin.isEmpty()) {
        parts.add("origin " + origin.replaceAll("[^\\w.:/-]+", "_"));
      }
      return String.join(", ", parts);
    }
  }

  private final Format.Template template;
  private final InputFile output;
  private final Audience audience;

  private Filler(Format.Template template, InputFile output, Audience audience) {
    this.audience = audience;
    this.template = template;
    this.output = output;
  }

  /** Reads the input, and sees that the output, which may be the same file, can be written. */
  public static Filler of(Path input, Path output, Corpus.Options options) throws IOException {
    var from = new InputFile(input, options);
    var to = new InputFile(output, options);
    Format.Template template = from.formatForReading().template(from, to);
    AtomicFiles.requireWritable(output);
    return new Filler(
        template, to, Audience.of(List.of(input)).and(Audience.of(template.otherInputs())));
  }

  /** The output is no more readable than the input. This adds other files, such as a model. */
  public Filler alsoMadeFrom(List<Path> files) throws IOException {
    return new Filler(template, output, audience.and(Audience.of(files)));
  }

  /** The segments to translate, in order, with their contexts, plural forms and languages. */
  public List<Segment> untranslated() {
    return template.untranslated();
  }

  /** Whether the output will show which entries were filled. If not, tell the user. */
  public boolean marksForReview() {
    return template.marksForReview();
  }

  /**
   * Refuses an existing output that has finished translations which the filled file would lack, or
   * that cannot be read to find out.
   *
   * @throws InputException of the kind {@link Kind#WOULD_LOSE_WORK}
   */
  public void requireNothingLost() throws IOException {
    if (!output.isRegular() || Files.size(output.path()) == 0) {
      return;
    }
    List<Segment> lost;
    try {
      var options = output.options().withLanguages("", "");
      lost = template.lostFrom(new InputFile(output.path(), options));
    } catch (InputException e) {
      String problem = "the output may hold finished translations, and cannot be read: ";
      throw new InputException(Kind.WOULD_LOSE_WORK, "", 0, problem + e.getMessage(), e);
    }
    if (!lost.isEmpty()) {
      throw new InputException(
          Kind.WOULD_LOSE_WORK,
          output.name(),
          lost.get(0).line(),
          "replacing the file would lose "
              + (lost.size() == 1
                  ? "a finished translation"
                  : lost.size() + " finished translations")
              + " that the input lacks");
    }
  }

  /**
   * Replaces the output, whole or not at all.
   *
   * @param drafts one for each of {@link #untranslated}
   * @return the segments that were filled, each with its draft as the target
   */
  public List<Segment> write(List<Draft> drafts) throws IOException {
    List<Segment> sources = untranslated();
    if (drafts.size() != sources.size()) {
      throw new IllegalArgumentException(
          drafts.size() + " translations for " + sources.size() + " sources");
    }
    byte[] filled = template.filled(drafts);
    AtomicFiles.write(
        output.path(), audience, Corpus.packedIfAsked(output, out -> out.write(filled)));
    return IntStream.range(0, sources.size())
        .filter(n -> !drafts.get(n).isBlank())
        .mapToObj(n -> sources.get(n).withTexts(sources.get(n).source(), drafts.get(n).text()))
        .toList();
  }
}
