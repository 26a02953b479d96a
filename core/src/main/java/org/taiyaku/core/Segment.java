package org.taiyaku.core;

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
 * @param impliesCount whether it is a plural form for one or a few counts, such as the singular, so
 *     that its translation may spell the number out: "%d file" as "un fichier"
 */
public record Segment(
    String file,
    long line,
    String id,
    String source,
    String target,
    State state,
    String problem,
    boolean impliesCount) {
  /** How far a translation has come. */
  public enum State {
    /** There is a translation. */
    TRANSLATED,
    /** The target is blank. */
    UNTRANSLATED,
    /** The file marks the translation as fuzzy or in need of review. */
    NEEDS_REVIEW
  }

  /** A blank target always makes the segment untranslated. */
  public Segment {
    state = Words.isBlank(target) ? State.UNTRANSLATED : state;
  }

  /** A record that is no plural form. */
  public Segment(
      String file,
      long line,
      String id,
      String source,
      String target,
      State state,
      String problem) {
    this(file, line, id, source, target, state, problem, false);
  }

  /** A readable record with no mark for review. */
  public static Segment of(String file, long line, String id, String source, String target) {
    return new Segment(file, line, id, source, target, State.TRANSLATED, "");
  }

  /** A pair that comes from no file. */
  public static Segment of(String source, String target) {
    return of("pair", 1, "", source, target);
  }

  /** A record that keeps its place in a batch although it could not be read. */
  public static Segment unreadable(String file, long line, String source, String problem) {
    return new Segment(file, line, "", source, "", State.UNTRANSLATED, problem);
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
