package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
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
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException.Kind;

/** A file or a pipe, with how to read it. A name that ends in {@code .gz} is unpacked. */
public final class InputFile {
  private static final int HEAD_BYTES = 1 << 15;
  private static final long ALWAYS_UNPACKED = 4 << 20;
  private static final long MAX_UNPACKED = 512 << 20;
  private static final int MAX_RATIO = 100;
  private static final String PACKED = ".gz";
  static final List<Format> FORMATS =
      ServiceLoader.load(Format.Provider.class, InputFile.class.getClassLoader()).stream()
          .flatMap(provider -> provider.get().formats().stream())
          .sorted(Comparator.comparingInt(Format::priority).reversed())
          .toList();

  private final Path path;
  private final String name;
  private final Corpus.Options options;
  private final Workers workers;
  // A stream whose start has been looked at. A pipe would not give those bytes again.
  private @Nullable InputStream begun;
  private boolean crawled;

  /** Opens nothing yet. */
  public InputFile(Path path, Corpus.Options options) {
    this(path, options, Workers.CALLER);
  }

  InputFile(Path path, Corpus.Options options, Workers workers) {
    this(path, path.toString(), options, workers);
  }

  private InputFile(Path path, String name, Corpus.Options options, Workers workers) {
    this.path = path;
    this.name = name;
    this.options = options;
    this.workers = workers;
  }

  /** A stream that is open already, and that messages call {@code name}. */
  static InputFile of(InputStream in, String name, Corpus.Options options) {
    var file = new InputFile(Path.of(""), name, options, Workers.CALLER);
    file.begun = in;
    return file;
  }

  /**
   * A stream of crawled text, in which a line that cannot be decoded is one unreadable record. In
   * any other input it shows that the encoding is wrong, and ends the reading.
   */
  public static InputFile crawled(InputStream in, String name, Corpus.Options options) {
    InputFile file = of(in, name, options);
    file.crawled = true;
    return file;
  }

  /** Whether it was made by {@link #crawled}. */
  public boolean isCrawled() {
    return crawled;
  }

  /** Where it is. */
  public Path path() {
    return path;
  }

  /** What messages call it. */
  public String name() {
    return name;
  }

  /** The encoding and languages that the user chose. */
  public Corpus.Options options() {
    return options;
  }

  /** Whether it is a file on disk, which unlike a pipe can be read twice. */
  public boolean isRegular() {
    return Files.isRegularFile(path);
  }

  /** Whether it is compressed with gzip. */
  public boolean isPacked() {
    return name().toLowerCase(Locale.ROOT).endsWith(PACKED);
  }

  /** The extension, in lower case and without {@code .gz}; or empty. */
  public String extension() {
    String last = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    last = isPacked() ? last.substring(0, last.length() - PACKED.length()) : last;
    return last.contains(".") ? last.substring(last.lastIndexOf('.') + 1) : "";
  }

  /** Whether its extension alone tells its format. */
  public boolean hasKnownExtension() {
    return named() != null;
  }

  /** Its format. Nothing is taken from a pipe, so there only the name counts. */
  public Format format() throws IOException {
    if (named() != null || !isRegular()) {
      return format("");
    }
    try (InputStream in = open()) {
      return format(head(in.readNBytes(HEAD_BYTES)));
    }
  }

  /** The same, for a caller that goes on to read it: a pipe's first bytes count too. */
  Format formatForReading() throws IOException {
    if (named() != null || isRegular()) {
      return format();
    }
    var in = new PushbackInputStream(open(), HEAD_BYTES);
    begun = in;
    // One read, so that a slow pipe is not kept waiting.
    var bytes = new byte[HEAD_BYTES];
    int count = Math.max(0, in.read(bytes));
    in.unread(bytes, 0, count);
    return format(head(Arrays.copyOf(bytes, count)));
  }

  private static String head(byte[] bytes) {
    return new String(bytes, ISO_8859_1).replace("\0", "");
  }

  private Format format(String head) {
    Format named = named();
    return named != null ? named : recognising(head);
  }

  /** Plain text comes last, and recognises anything. */
  static Format recognising(String head) {
    return FORMATS.stream().filter(format -> format.recognises(head)).findFirst().orElseThrow();
  }

  private @Nullable Format named() {
    String extension = extension();
    return FORMATS.stream()
        .filter(format -> format.extensions().contains(extension))
        .findFirst()
        .orElse(null);
  }

  /** Opens it. The caller's workers can cancel a read, even in the middle of a parser. */
  public InputStream open() throws IOException {
    InputStream in = begun;
    begun = null;
    return in != null ? in : new Contents(raw());
  }

  /** All of its bytes. */
  public byte[] bytes() throws IOException {
    try (InputStream in = open()) {
      if (isPacked() && isRegular()) {
        requireModestExpansion(in.skip(room(Files.size(path)) + 1), Files.size(path));
        try (InputStream again = open()) {
          return again.readAllBytes();
        }
      }
      return in.readAllBytes();
    }
  }

  /** Refuses packed bytes that would take too much memory once they were unpacked. */
  public void requireModestExpansion(long unpacked, long packed) {
    if (unpacked > room(packed)) {
      throw new InputException(
          Kind.LIMIT,
          name,
          ("expands past the limit of " + MAX_RATIO + " times its size")
              + (" or " + (MAX_UNPACKED >> 20) + " MB in all"));
    }
  }

  private static long room(long packed) {
    return Math.min(MAX_UNPACKED, Math.max(ALWAYS_UNPACKED, MAX_RATIO * packed));
  }

  /** The error for a task that this kind of file is not fit for. */
  public InputException unsupported(String problem) {
    return new InputException(Kind.UNSUPPORTED, name(), problem);
  }

  private InputStream raw() throws IOException {
    if (Files.isDirectory(path)) {
      throw unsupported("a directory, not a file");
    } else if (Files.notExists(path)) {
      throw new NoSuchFileException(name());
    } else if (!Files.isReadable(path)) {
      throw new AccessDeniedException(name());
    }
    // Only a FileInputStream can say how much of a pipe has arrived.
    InputStream in =
        isRegular() || !path.getFileSystem().equals(FileSystems.getDefault())
            ? Files.newInputStream(path)
            : new FileInputStream(path.toFile());
    try {
      return isPacked() ? new GZIPInputStream(in, HEAD_BYTES) : in;
    } catch (ZipException | EOFException e) {
      in.close();
      throw badlyPacked(e);
    }
  }

  private InputException badlyPacked(IOException cause) {
    return new InputException(Kind.INVALID, name(), 0, "not a whole gzip file", cause);
  }

  private final class Contents extends FilterInputStream {
    Contents(InputStream in) {
      super(in);
    }

    /** Reads what it skips, so that it can be cancelled and its faults are named. */
    @Override
    public long skip(long count) throws IOException {
      var buffer = new byte[HEAD_BYTES];
      long skipped = 0;
      for (int read = 0; read >= 0 && skipped < count; skipped += Math.max(read, 0)) {
        read = read(buffer, 0, (int) Math.min(buffer.length, count - skipped));
      }
      return skipped;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      workers.checkCancelled();
      try {
        return super.read(bytes, offset, length);
      } catch (ZipException | EOFException e) {
        throw badlyPacked(e);
      }
    }
  }
}
