package org.taiyaku.core.formats.base;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;
import org.taiyaku.core.language.Language;

/** Compares the languages that the user chose with those that a file has. */
public final class LanguageChoice {
  private LanguageChoice() {}

  /** One spelling for EN-us, en_US and en-US, and for sr@latin and sr-Latn. */
  public static String tag(String written) {
    String known = written.contains("@") || written.contains(".") ? canonical(written) : "";
    return (known.isEmpty() ? written.strip() : known).replace('_', '-').toLowerCase(Locale.ROOT);
  }

  /** A tag as segments carry it, such as zh-Hant-TW; empty if it names no known language. */
  public static String canonical(String written) {
    return Language.of(written.replaceFirst("-x-(source|target)$", "")).tag();
  }

  /** The language that a file declares or, if it has none, the one that the user chose. */
  public static String firstKnown(String declared, String chosen) {
    return canonical(canonical(declared).isEmpty() ? chosen : declared);
  }

  /** A segment with the chosen languages wherever its file named none. */
  public static UnaryOperator<Segment> chosen(Corpus.Options options) {
    String from = canonical(options.from());
    String to = canonical(options.to());
    return segment -> {
      Segment.Metadata own = segment.metadata();
      return from.isEmpty() && to.isEmpty()
          ? segment
          : segment.withMetadata(
              own.withLanguages(
                  own.sourceLanguage().isEmpty() ? from : own.sourceLanguage(),
                  own.targetLanguage().isEmpty() ? to : own.targetLanguage()));
    };
  }

  /** The same for each of a file's segments. */
  public static Format.Records withChosen(Format.Records records, Corpus.Options options) {
    UnaryOperator<Segment> chosen = chosen(options);
    return new Format.Records() {
      @Override
      public @Nullable Segment read() throws IOException {
        Segment segment = records.read();
        return segment == null ? null : chosen.apply(segment);
      }

      @Override
      public boolean ready() throws IOException {
        return records.ready();
      }

      @Override
      public void close() throws IOException {
        records.close();
      }
    };
  }

  /** Whether one tag is the other or narrows it: fr and fr-ca are related, fr-fr and fr-ca not. */
  public static boolean related(String a, String b) {
    return !a.isEmpty() && (a.equals(b) || a.startsWith(b + "-") || b.startsWith(a + "-"));
  }

  /** The tag itself if it is there, or else its relatives. */
  public static List<String> matches(String wanted, Collection<String> tags) {
    return tags.contains(wanted)
        ? List.of(wanted)
        : tags.stream().filter(tag -> related(tag, wanted)).toList();
  }

  /**
   * For a file that names only its target language: whether that is asked for as the source, which
   * turns its pairs round. Asking for another target is an error.
   */
  public static boolean isReversed(String file, String declared, Corpus.Options options) {
    String language = tag(declared);
    String to = tag(options.to());
    if (language.isEmpty() || related(language, to)) {
      return false;
    } else if (!related(language, tag(options.from())) && !to.isEmpty()) {
      throw unclear(file, "there is no translation into " + to, List.of(language));
    }
    return related(language, tag(options.from()));
  }

  /** The error for a file in which the languages must be chosen from these. */
  public static InputException unclear(
      String file, long line, String problem, Collection<String> tags) {
    return new InputException(
        Kind.LANGUAGE_CHOICE, file, line, problem + "; it has " + String.join(", ", tags));
  }

  /** The same, for the file as a whole. */
  public static InputException unclear(String file, String problem, Collection<String> tags) {
    return unclear(file, 0, problem, tags);
  }

  /** The error for filling a file whose source language was chosen as the target. */
  public static InputException reversed(String file) {
    return new InputException(
        Kind.LANGUAGE_CHOICE, file, "the chosen languages are the reverse of its own");
  }
}
