package org.taiyaku.core;

import java.util.List;
import org.taiyaku.core.text.Words;

/**
 * One record of a corpus, as its file has it.
 *
 * @param file the file's name; of two files, the one that holds the translation
 * @param line the line on which the record starts, from 1
 * @param id the unit's id, key or context, or empty
 * @param source the text, with each inline code as one tag such as {@code <g1>} or {@code <x2/>}
 * @param target its translation, or empty
 * @param state how far the translation has come
 * @param problem why the record could not be read, or empty; its target is then empty
 * @param metadata what else the file says of it
 */
public record Segment(
    String file,
    long line,
    String id,
    String source,
    String target,
    State state,
    String problem,
    Metadata metadata) {
  /** How far a translation has come. */
  public enum State {
    /** There is a translation. */
    TRANSLATED,
    /** The target is blank. */
    UNTRANSLATED,
    /** The file marks the translation as fuzzy or in need of review. */
    NEEDS_REVIEW,
    /** One side is a sentence of a finished document, and the other document lacks it. */
    UNPAIRED
  }

  /**
   * One of the forms that a message takes for different counts.
   *
   * @param category its name in Unicode's CLDR: zero, one, two, few, many or other
   * @param counts the smallest counts that it serves, {@link #MAX_COUNTS} at most; empty if unknown
   */
  public record Plural(String category, List<Integer> counts) {
    /** How many counts are listed for a form that serves more. */
    public static final int MAX_COUNTS = 3;

    /** For a segment that is no plural form. */
    public static final Plural NONE = new Plural("", List.of());

    /** Copies the counts. */
    public Plural {
      counts = List.copyOf(counts);
    }

    /**
     * Whether the form serves only one or two counts. French's singular does, 0 and 1; Russian's
     * does not, because it also serves 21.
     */
    public boolean impliesCount() {
      return !counts.isEmpty() && counts.size() < MAX_COUNTS;
    }
  }

  /**
   * What a file says of a segment besides its text. A string is empty where it says nothing.
   *
   * @param context what tells it from others of the same source, such as a PO entry's msgctxt
   * @param plural the plural form that it is
   * @param syntax its variables' syntax, named as in PO's flags without "-format": "c", "no-c"
   * @param sourceLanguage a language tag, such as "en"
   * @param targetLanguage a language tag, such as "pt-BR"
   * @param author who last changed the translation
   * @param date when, in ISO 8601: "2024-05-17T09:30:00Z"
   * @param origin where the translation came from, in the words of the tool that wrote it
   * @param correction whether it was added to a memory to outrank other translations
   */
  public record Metadata(
      String context,
      Plural plural,
      String syntax,
      String sourceLanguage,
      String targetLanguage,
      String author,
      String date,
      String origin,
      boolean correction) {
    /** Nothing is known. */
    public static final Metadata NONE =
        new Metadata("", Plural.NONE, "", "", "", "", "", "", false);

    /** The same with another context. */
    public Metadata withContext(String context) {
      return new Metadata(
          context,
          plural,
          syntax,
          sourceLanguage,
          targetLanguage,
          author,
          date,
          origin,
          correction);
    }

    /** The same for another plural form. */
    public Metadata withPlural(Plural plural) {
      return new Metadata(
          context,
          plural,
          syntax,
          sourceLanguage,
          targetLanguage,
          author,
          date,
          origin,
          correction);
    }

    /** The same with another syntax. */
    public Metadata withSyntax(String syntax) {
      return new Metadata(
          context,
          plural,
          syntax,
          sourceLanguage,
          targetLanguage,
          author,
          date,
          origin,
          correction);
    }

    /** The same with other languages. */
    public Metadata withLanguages(String sourceLanguage, String targetLanguage) {
      return new Metadata(
          context,
          plural,
          syntax,
          sourceLanguage,
          targetLanguage,
          author,
          date,
          origin,
          correction);
    }

    /** The same with another author, date and origin. */
    public Metadata withProvenance(String author, String date, String origin) {
      return new Metadata(
          context,
          plural,
          syntax,
          sourceLanguage,
          targetLanguage,
          author,
          date,
          origin,
          correction);
    }

    /** The same, marked as a correction or not. */
    public Metadata withCorrection(boolean correction) {
      return new Metadata(
          context,
          plural,
          syntax,
          sourceLanguage,
          targetLanguage,
          author,
          date,
          origin,
          correction);
    }
  }

  /** A blank target makes the segment untranslated, unless it is a sentence with no counterpart. */
  public Segment {
    state = Words.isBlank(target) && state != State.UNPAIRED ? State.UNTRANSLATED : state;
  }

  /** A readable record with no mark for review. */
  public static Segment of(String file, long line, String id, String source, String target) {
    return new Segment(file, line, id, source, target, State.TRANSLATED, "", Metadata.NONE);
  }

  /** A pair that comes from no file. */
  public static Segment of(String source, String target) {
    return of("pair", 1, "", source, target);
  }

  /** A record that keeps its place in a batch although it could not be read. */
  public static Segment unreadable(String file, long line, String source, String problem) {
    return new Segment(file, line, "", source, "", State.UNTRANSLATED, problem, Metadata.NONE);
  }

  /** The same record with another id. */
  public Segment withId(String id) {
    return new Segment(file, line, id, source, target, state, problem, metadata);
  }

  /** The same record with other texts. A mark for review stays. */
  public Segment withTexts(String source, String target) {
    State kept = state == State.UNTRANSLATED ? State.TRANSLATED : state;
    return new Segment(file, line, id, source, target, kept, problem, metadata);
  }

  /** The same record, marked for review or not. */
  public Segment withReview(boolean needed) {
    State marked = needed ? State.NEEDS_REVIEW : State.TRANSLATED;
    return new Segment(file, line, id, source, target, marked, problem, metadata);
  }

  /** The same record with other metadata. */
  public Segment withMetadata(Metadata metadata) {
    return new Segment(file, line, id, source, target, state, problem, metadata);
  }

  /** The same record, read from target to source. */
  public Segment reversed() {
    return withTexts(/* source= */ target, /* target= */ source)
        .withMetadata(
            metadata.withLanguages(
                /* sourceLanguage= */ metadata.targetLanguage,
                /* targetLanguage= */ metadata.sourceLanguage));
  }

  /** Whether its translation may spell the number out: "%d file" as "un fichier". */
  public boolean impliesCount() {
    return metadata.plural.impliesCount();
  }

  /** Whether the record could not be read. */
  public boolean hasProblem() {
    return !problem.isEmpty();
  }

  /** {@code file:line}, to start a message with. */
  public String location() {
    return file + ":" + line;
  }
}
