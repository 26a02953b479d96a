package org.taiyaku.core.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.text.Words;

/** Chooses the reader for a file. */
public final class Formats {
  private static final int HEAD_BYTES = 8192;
  private static final Pattern XML_HEAD =
      Pattern.compile("[^<\\w]{0,99}<(?:\\?xml|!DOCTYPE (?:tmx|xliff)|tmx\\s|xliff\\s)");
  private static final Pattern PO_HEAD =
      Pattern.compile("[^#\\w]{0,99}(?:#[^\\n]*+\\s++)*+msg(?:id|ctxt) +\"");

  private enum Kind {
    XML,
    PO,
    PROPERTIES,
    TSV,
    UNKNOWN
  }

  /** What a file holds, as far as its name and first lines show. */
  public enum Holding {
    /** Text that needs a second file. */
    ONE_LANGUAGE,
    /** Pairs, with nothing for the options' languages to choose by. */
    PAIRS,
    /** Pairs among which the options' languages choose. */
    NAMED_PAIRS,
    /** Not known: a pipe cannot be read twice, and a missing file not even once. */
    UNKNOWN
  }

  private Formats() {}

  /** Looks at the start of a file. */
  public static Holding holding(Path file, Corpus.Options options) throws IOException {
    if (!Files.isRegularFile(file)) {
      return Holding.UNKNOWN;
    }
    Kind kind = kindOfContents(file);
    if (kind != Kind.TSV && kind != Kind.UNKNOWN) {
      return kind == Kind.PROPERTIES ? Holding.ONE_LANGUAGE : Holding.NAMED_PAIRS;
    }
    try (var lines = new Lookahead(LineInput.open(file, options.charset()))) {
      List<String> sample = lines.peek(Lookahead.SAMPLE);
      long filled = sample.stream().filter(line -> !Words.isBlank(line)).count();
      if (2 * (count(sample, "\t") + count(sample, BarLines.BARS)) < filled) {
        return Holding.ONE_LANGUAGE;
      }
      boolean named =
          sample.stream()
              .limit(TsvLines.MAX_TITLE_LINES + 1)
              .filter(line -> line.contains("\t"))
              .anyMatch(
                  line -> TsvColumns.isChosenFrom(TsvRows.split(line.replace("\"", "")), options));
      return named ? Holding.NAMED_PAIRS : Holding.PAIRS;
    }
  }

  /** Opens a file or a pipe. */
  public static InputStream stream(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": a directory, not a file");
    } else if (Files.notExists(file)) {
      throw new NoSuchFileException(file.toString());
    } else if (!Files.isReadable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    // Only a FileInputStream can say how much of a pipe has arrived.
    return Files.isRegularFile(file) || !file.getFileSystem().equals(FileSystems.getDefault())
        ? Files.newInputStream(file)
        : new FileInputStream(file.toFile());
  }

  /** The same, for a parser that reads a whole file in one call and could not else be cancelled. */
  static InputStream stream(Path file, Workers workers) throws IOException {
    return new FilterInputStream(stream(file)) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        workers.checkCancelled();
        return super.read(bytes, offset, length);
      }
    };
  }

  /** Opens two files. */
  public static Records open(Path source, Path target, Corpus.Options options, Workers workers)
      throws IOException {
    if (kind(source) == Kind.PROPERTIES && kind(target) == Kind.PROPERTIES) {
      return Records.of(Bundles.read(source, target, options.charset()));
    }
    for (Path file : List.of(source, target)) {
      if (kind(file) == Kind.XML || kind(file) == Kind.PO) {
        throw new InputException(file + ": holds both languages, so give it alone");
      } else if (kind(file) == Kind.PROPERTIES) {
        throw new InputException(file + ": a .properties file pairs only with another one");
      }
    }
    return ParallelLines.open(source, target, options.charset(), workers);
  }

  /** Opens a bilingual file. */
  public static Records open(Path file, Corpus.Options options, Workers workers)
      throws IOException {
    var in = new PushbackInputStream(stream(file, workers), HEAD_BYTES);
    try {
      Kind kind = kind(file) == Kind.UNKNOWN ? kind(in) : kind(file);
      if (kind == Kind.TSV || kind == Kind.UNKNOWN) {
        return delimited(new LineInput(in, file.toString(), options.charset()), kind, options);
      }
      try (in) {
        return whole(in, file, kind, options);
      }
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  private static Records whole(InputStream in, Path file, Kind kind, Corpus.Options options)
      throws IOException {
    String name = file.toString();
    if (kind == Kind.PROPERTIES) {
      throw new InputException(name + ": holds one language; give the source and target bundles");
    } else if (kind == Kind.PO) {
      return Records.of(new PoFile(in.readAllBytes(), name, options).segments());
    }
    var tmx = new Tmx(file);
    Xml.Element root = Xml.parse(in, name, "tu", tmx::add).root();
    return root.name().equals("tmx")
        ? tmx.records(root, options)
        : Records.of(new Xliff(root, name, options).segments());
  }

  private static Records delimited(LineInput input, Kind kind, Corpus.Options options)
      throws IOException {
    var lines = new Lookahead(input);
    List<String> sample = lines.peek(1);
    if (count(sample, "\t") == count(sample, BarLines.BARS)) {
      sample = lines.peek(Lookahead.SAMPLE);
    }
    long tabs = count(sample, "\t");
    long bars = count(sample, BarLines.BARS);
    long filled = sample.stream().filter(line -> !Words.isBlank(line)).count();
    if (filled > 0 && 10 * Math.max(tabs, bars) < filled) {
      String found =
          count(sample, ";") == filled
              ? "; it seems to use semicolons"
              : count(sample, ",") == filled ? "; it seems to use commas" : "";
      throw new InputException(
          (input.name() + ": no tab or ||| separates source from target" + found)
              + "; save it with tabs, or give the source and the target as two files");
    }
    return bars > tabs && (kind != Kind.TSV || tabs == 0)
        ? new BarLines(lines)
        : new TsvLines(lines, options);
  }

  private static long count(List<String> lines, String separator) {
    return lines.stream().filter(line -> line.contains(separator)).count();
  }

  /** Whether the extension, or else the start, is that of PO or XLIFF. */
  public static boolean canFill(Path file) throws IOException {
    Kind kind = kindOfContents(file);
    return kind == Kind.PO || (kind == Kind.XML && !extension(file).equals("tmx"));
  }

  /** Opens a file of plain lines, and refuses one whose markup would be taken for text. */
  public static InputStream plainText(Path file) throws IOException {
    Kind kind = kindOfContents(file);
    if (kind == Kind.XML || kind == Kind.PO || kind == Kind.PROPERTIES) {
      throw new InputException(file + ": expected plain lines of text, but this file is " + kind);
    }
    return stream(file);
  }

  /** A pipe cannot be read twice, so only its name counts. */
  private static Kind kindOfContents(Path file) throws IOException {
    if (kind(file) != Kind.UNKNOWN || !Files.isRegularFile(file)) {
      return kind(file);
    }
    try (var in = new PushbackInputStream(stream(file), HEAD_BYTES)) {
      return kind(in);
    }
  }

  /** See {@link Corpus#fillSegments}. */
  public static int fill(
      Path input,
      Path output,
      Corpus.Options options,
      Function<List<Segment>, List<String>> translate)
      throws IOException {
    Fillable document;
    try (var in = new PushbackInputStream(stream(input), HEAD_BYTES)) {
      document =
          switch (kind(input) == Kind.UNKNOWN ? kind(in) : kind(input)) {
            case PO -> new PoFile(in.readAllBytes(), input.toString(), options).forFilling();
            case XML -> new XliffFiller(in.readAllBytes(), input.toString(), options);
            default -> throw new InputException(input + ": only PO and XLIFF files can be filled");
          };
    }
    AtomicFiles.requireWritable(output);
    List<Segment> sources = document.untranslated();
    List<String> translations = sources.isEmpty() ? List.of() : translate.apply(sources);
    if (translations.size() != sources.size()) {
      throw new IllegalArgumentException(
          translations.size() + " translations for " + sources.size() + " sources");
    }
    byte[] filled = document.filled(translations);
    AtomicFiles.write(output, out -> out.write(filled));
    return (int) translations.stream().filter(text -> !Words.isBlank(text)).count();
  }

  private static Kind kind(Path file) {
    return switch (extension(file)) {
      case "tmx", "xlf", "xliff", "sdlxliff", "mqxliff", "mxliff" -> Kind.XML;
      case "po", "pot" -> Kind.PO;
      case "properties" -> Kind.PROPERTIES;
      case "tsv" -> Kind.TSV;
      default -> Kind.UNKNOWN;
    };
  }

  private static String extension(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
  }

  /** Looks at what one read gives, so that a slow pipe is not kept waiting. */
  private static Kind kind(PushbackInputStream in) throws IOException {
    var bytes = new byte[HEAD_BYTES];
    int count = Math.max(0, in.read(bytes));
    in.unread(bytes, 0, count);
    String head = new String(bytes, 0, count, ISO_8859_1).replace("\0", "");
    if (XML_HEAD.matcher(head).lookingAt()) {
      return Kind.XML;
    }
    return PO_HEAD.matcher(head).lookingAt() ? Kind.PO : Kind.UNKNOWN;
  }
}
