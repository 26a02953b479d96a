package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Format.Records;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.io.Audience;

/**
 * Texts beside their translations: one bilingual file, or a file for each language, in any {@link
 * Format}. Nothing is read before {@link #open}. A fault in a whole file is an {@link
 * InputException}; one in a record is its {@link Segment#problem}.
 */
public final class Corpus {
  /** The most characters on a line. */
  public static final int MAX_LINE_LENGTH = 1 << 20;

  private interface Opener {
    Records open(Workers workers) throws IOException;
  }

  private final Opener opener;
  private final List<Path> files;

  private Corpus(Opener opener) {
    this(List.of(), opener);
  }

  private Corpus(List<Path> files, Opener opener) {
    this.files = files;
    this.opener = opener;
  }

  /**
   * How to read files.
   *
   * @param charset the encoding of files that do not declare their own
   * @param from the source language, or a TSV column's heading or number; empty for the file's own
   * @param to the same for the target
   */
  public record Options(Charset charset, String from, String to) {
    /** UTF-8, and the languages that the file implies. */
    public static final Options DEFAULT = new Options(UTF_8, "", "");

    /** The same options with another encoding. */
    public Options withCharset(Charset charset) {
      return new Options(charset, from, to);
    }

    /** The same options with other languages. Either may be empty. */
    public Options withLanguages(String from, String to) {
      return new Options(charset, from, to);
    }
  }

  /** Two files of one format: plain text matched by line, or keyed files matched by key. */
  public static Corpus of(Path source, Path target, Options options) {
    return new Corpus(
        List.of(source, target),
        workers ->
            join(new InputFile(source, options, workers), new InputFile(target, options, workers)));
  }

  private static Records join(InputFile source, InputFile target) throws IOException {
    Format first = source.format();
    Format second = target.format();
    if (first.layout() == Format.Layout.UNREADABLE) {
      return first.pairs(source);
    } else if (second.layout() == Format.Layout.UNREADABLE) {
      return second.pairs(target);
    } else if (first == second || holdsBoth(first)) {
      return first.pairs(source, target);
    } else if (holdsBoth(second)) {
      return second.pairs(/* source= */ target, /* target= */ source);
    } else if (first.layout() == Format.Layout.LINES && second.layout() == Format.Layout.LINES) {
      return first.pairs(source, target);
    }
    boolean plain = first.layout() == Format.Layout.LINES;
    throw (plain ? target : source)
        .unsupported(
            "is "
                + (plain ? second : first).name()
                + ", which pairs only with another file of that format");
  }

  private static boolean holdsBoth(Format format) {
    return format.layout() == Format.Layout.BILINGUAL || format.layout() == Format.Layout.TABLE;
  }

  /** Two files, with default options. */
  public static Corpus of(Path source, Path target) {
    return of(source, target, Options.DEFAULT);
  }

  /** One bilingual file. Its extension gives the format, or else its first bytes do. */
  public static Corpus of(Path bilingual, Options options) {
    return new Corpus(
        List.of(bilingual),
        workers -> {
          var file = new InputFile(bilingual, options, workers);
          return file.formatForReading().pairs(file);
        });
  }

  /** One bilingual file, with default options. */
  public static Corpus of(Path bilingual) {
    return of(bilingual, Options.DEFAULT);
  }

  /** Segments in memory. */
  public static Corpus of(List<Segment> segments) {
    List<Segment> copy = List.copyOf(segments);
    return new Corpus(workers -> Records.of(copy));
  }

  /** Parallel texts in memory, numbered from 1. */
  public static Corpus of(List<String> sources, List<String> targets) {
    if (sources.size() != targets.size()) {
      throw new InputException(sources.size() + " sources but " + targets.size() + " targets");
    }
    return of(
        IntStream.range(0, sources.size())
            .mapToObj(i -> Segment.of("corpus", i + 1L, "", sources.get(i), targets.get(i)))
            .toList());
  }

  /** One corpus after another. Each is opened when the one before it ends. */
  public static Corpus concat(List<Corpus> parts) {
    List<Corpus> copy = List.copyOf(parts);
    return new Corpus(
        copy.stream().flatMap(part -> part.files.stream()).toList(),
        workers -> new Chain(copy.iterator(), workers));
  }

  /** The texts of a file in one language, each as a source: its lines, values or blocks. */
  public static Corpus texts(Path file, Options options) {
    return new Corpus(
        List.of(file),
        workers -> {
          var input = new InputFile(file, options, workers);
          return input.format().texts(input);
        });
  }

  /** Streams a text file: each line is the source of a segment with no target. */
  public static Reader lines(Path file, Charset charset) throws IOException {
    var input = new InputFile(file, Options.DEFAULT.withCharset(charset));
    Format format = input.format();
    if (format.layout() != Format.Layout.LINES && format.layout() != Format.Layout.UNREADABLE) {
      throw input.unsupported("expected plain lines of text, but this file is " + format.name());
    }
    return new Reader(format.texts(input));
  }

  /** Streams lines as they arrive. Messages call the stream {@code name}. */
  public static Reader lines(InputStream in, String name, Charset charset) {
    try {
      return new Reader(asLines(InputFile.of(in, name, Options.DEFAULT.withCharset(charset))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Records asLines(InputFile file) throws IOException {
    return InputFile.recognising("").texts(file);
  }

  /** Every line of a text file. One that is too long is an {@link InputException}. */
  public static List<String> readLines(Path file, Charset charset) throws IOException {
    var lines = new ArrayList<String>();
    var input = new InputFile(file, Options.DEFAULT.withCharset(charset));
    for (Segment line : new Corpus(workers -> asLines(input)).readAll()) {
      if (line.hasProblem()) {
        throw new InputException(line.file(), line.line(), line.problem());
      }
      lines.add(line.source());
    }
    return lines;
  }

  /** Whether {@link #fill} takes the file. */
  public static boolean canFill(Path file) throws IOException {
    return new InputFile(file, Options.DEFAULT).format().canFill();
  }

  /**
   * Copies a file with its empty targets translated, as a {@link Filler} does. The output, which
   * may be the input, is replaced whole or not at all.
   *
   * @param translate gives one translation for each source; a blank one leaves its target empty
   * @return the number of targets filled
   */
  public static int fill(
      Path input, Path output, Options options, UnaryOperator<List<String>> translate)
      throws IOException {
    return fillSegments(
        input,
        output,
        options,
        open -> translate.apply(open.stream().map(Segment::source).toList()));
  }

  /** As {@link #fill}, for a caller that wants each source's line and id. */
  public static int fillSegments(
      Path input, Path output, Options options, Function<List<Segment>, List<String>> translate)
      throws IOException {
    Filler filler = Filler.of(input, output, options);
    List<Segment> sources = filler.untranslated();
    List<String> translations = sources.isEmpty() ? List.of() : translate.apply(sources);
    return filler.write(translations.stream().map(Filler.Draft::of).toList()).size();
  }

  /** Writes a TMX, TSV or XLIFF file, as its extension says, that reads back the same. */
  public void write(Path file) throws IOException {
    var output = new InputFile(file, Options.DEFAULT);
    Format format = writer(output.extension(), output.name());
    List<Segment> segments = readAll();
    AtomicFiles.write(
        file, Audience.of(files), packedIfAsked(output, out -> format.write(segments, out)));
  }

  /** The same to a stream, which stays open. The extension is "tmx", "tsv" or "xliff". */
  public void write(OutputStream out, String extension) throws IOException {
    writer(extension, "").write(readAll(), out);
  }

  private static Format writer(String extension, String file) {
    List<Format> writers = InputFile.FORMATS.stream().filter(Format::canWrite).toList();
    for (Format format : writers) {
      if (format.extensions().contains(extension)) {
        return format;
      }
    }
    String known = writers.stream().map(f -> "." + f.extensions().get(0)).collect(joining(", "));
    throw new InputException(
        InputException.Kind.UNSUPPORTED, file, "the formats that can be written are " + known);
  }

  static AtomicFiles.Contents packedIfAsked(InputFile output, AtomicFiles.Contents contents) {
    if (!output.isPacked()) {
      return contents;
    }
    return out -> {
      var packed = new GZIPOutputStream(out);
      contents.writeTo(packed);
      packed.finish();
    };
  }

  /** The files that it is read from. What is made of it is no more readable than they are. */
  public List<Path> files() {
    return files;
  }

  /** Starts reading. TMX and the line formats stream, the latter with a record for blank lines. */
  public Reader open() throws IOException {
    return new Reader(opener.open(Workers.CALLER));
  }

  /** Every segment, in order. */
  public List<Segment> readAll() throws IOException {
    return readAll(Workers.CALLER);
  }

  /** The same, on the calling thread. The workers can cancel it. */
  public List<Segment> readAll(Workers workers) throws IOException {
    var segments = new ArrayList<Segment>();
    try (Records records = opener.open(workers)) {
      for (Segment segment; (segment = records.read()) != null; ) {
        workers.checkCancelled();
        segments.add(segment);
      }
    }
    return segments;
  }

  private static final class Chain implements Records {
    private final Iterator<Corpus> rest;
    private final Workers workers;
    private Records current = Records.of(List.of());

    Chain(Iterator<Corpus> rest, Workers workers) {
      this.rest = rest;
      this.workers = workers;
    }

    @Override
    public @Nullable Segment read() throws IOException {
      Segment segment = current.read();
      while (segment == null && rest.hasNext()) {
        current.close();
        current = rest.next().opener.open(workers);
        segment = current.read();
      }
      return segment;
    }

    @Override
    public boolean ready() throws IOException {
      return current.ready();
    }

    @Override
    public void close() throws IOException {
      current.close();
    }
  }

  /** Segments in order, for one thread. A failed read is an {@link UncheckedIOException}. */
  public static final class Reader implements Iterator<Segment>, Closeable {
    private final Records records;
    private @Nullable Segment next;
    private @Nullable InputException failure;

    private Reader(Records records) {
      this.records = records;
    }

    /** Waits, if need be, for a segment or the end. */
    @Override
    public boolean hasNext() {
      if (failure != null) {
        throw failure;
      }
      try {
        next = next == null ? records.read() : next;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return next != null;
    }

    @Override
    public Segment next() {
      Segment segment = hasNext() ? next : null;
      if (segment == null) {
        throw new NoSuchElementException();
      }
      next = null;
      return segment;
    }

    /** Whether a segment has arrived. A fault in the input is kept for {@link #hasNext}. */
    public boolean ready() {
      try {
        return next != null || (records.ready() && hasNext());
      } catch (InputException e) {
        failure = e;
        return false;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /**
     * Waits for one segment, and adds those that have arrived, up to a limit or until they hold
     * {@link #MAX_LINE_LENGTH} characters. Empty at the end.
     */
    public List<Segment> nextBatch(int limit) {
      var batch = new ArrayList<Segment>();
      int room = MAX_LINE_LENGTH;
      while (batch.size() < limit && room > 0 && (batch.isEmpty() ? hasNext() : ready())) {
        Segment segment = next();
        room -= segment.source().length() + segment.target().length();
        batch.add(segment);
      }
      return batch;
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
