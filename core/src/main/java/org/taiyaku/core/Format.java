package org.taiyaku.core;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One kind of file. A format does what it can of reading, filling and writing, and refuses the
 * rest. {@link Corpus} and {@link Filler} choose it by a file's extension, or else by its start.
 */
public interface Format {
  /** Lists a module's formats. {@link java.util.ServiceLoader} finds each provider. */
  interface Provider {
    /** The formats, which should load no library until they are used. */
    List<Format> formats();
  }

  /** How a file holds its text. */
  enum Layout {
    /** Sources beside their translations, with the languages named. */
    BILINGUAL,
    /** One language's texts, each with a key that its translations share. */
    KEYED,
    /** Running text in one language, cut into blocks such as paragraphs. */
    DOCUMENT,
    /** A spreadsheet, with a column for each language. */
    TABLE,
    /** Lines: of one language, or of pairs with a separator. */
    LINES,
    /** It is not known, so the file is refused. */
    UNREADABLE
  }

  /** The segments of an open file. */
  interface Records extends Closeable {
    /** The next segment, or null at the end. */
    @Nullable Segment read() throws IOException;

    /** Whether the next segment is known to have arrived. */
    default boolean ready() throws IOException {
      return true;
    }

    @Override
    default void close() throws IOException {}

    /** Segments that are in memory. */
    static Records of(List<Segment> segments) {
      Iterator<Segment> iterator = segments.iterator();
      return () -> iterator.hasNext() ? iterator.next() : null;
    }
  }

  /** A file whose missing translations can be written. */
  interface Template {
    /** The segments to translate, in order. */
    List<Segment> untranslated();

    /** The file with a draft for each of those, but for the blank ones. */
    byte[] filled(List<Filler.Draft> drafts) throws IOException;

    /** The files besides the input whose text goes into the filled file. */
    default List<Path> otherInputs() {
      return List.of();
    }

    /** Whether the filled file shows which entries need review. */
    boolean marksForReview();

    /** The finished translations of an existing output that the filled file would not have. */
    List<Segment> lostFrom(InputFile output) throws IOException;
  }

  /** The name that messages use, such as "XLIFF". */
  String name();

  /** The extensions that only this format has, in lower case and without the dot. */
  List<String> extensions();

  /** How its files hold their text. */
  Layout layout();

  /**
   * Whether a file whose extension no format has is of this one.
   *
   * @param head the file's first bytes, one to a character, without NULs so that UTF-16 reads too
   */
  default boolean recognises(String head) {
    return false;
  }

  /** Of two formats that would take a file, the one with the higher priority gets it. */
  default int priority() {
    return 0;
  }

  /** The pairs of one file. */
  default Records pairs(InputFile file) throws IOException {
    throw file.unsupported("holds one language; give the source's file and the translation's");
  }

  /** The pairs of two files of this format. */
  default Records pairs(InputFile source, InputFile target) throws IOException {
    throw source.unsupported("holds both languages, so give it alone");
  }

  /** The texts of a file in one language, each as the source of a segment. */
  default Records texts(InputFile file) throws IOException {
    throw file.unsupported("expected text in one language, but this file is " + name());
  }

  /** Whether the languages of the file's options have anything to choose from in it. */
  default boolean namesLanguages(InputFile file) throws IOException {
    return true;
  }

  /** The target languages of a file that holds several, each to be read in its turn; or none. */
  default List<String> targetLanguages(InputFile file) throws IOException {
    return List.of();
  }

  /** Whether {@link #template} takes files of this format. */
  default boolean canFill() {
    return false;
  }

  /** Prepares to translate a file into an output, which may exist and may be the same file. */
  default Template template(InputFile input, InputFile output) throws IOException {
    throw input.unsupported("a file of " + name() + " cannot be filled");
  }

  /** Whether {@link #write} makes files of this format. */
  default boolean canWrite() {
    return false;
  }

  /** Writes segments so that they read back the same, and leaves the stream open. */
  default void write(List<Segment> segments, OutputStream out) throws IOException {
    throw new InputException(InputException.Kind.UNSUPPORTED, name() + " cannot be written");
  }
}
