package org.taiyaku.smt.phrase;

/** Where a phrase's source lies from that of the phrase just before it in the translation. */
public enum Orientation {
  /** Just after it. */
  MONOTONE,
  /** Just before it. */
  SWAP,
  /** After it, past other words. */
  FORWARD,
  /** Before it, past other words. */
  BACKWARD;

  /** The number of orientations. */
  public static final int COUNT = values().length;

  /** The orientation's place in arrays. */
  @SuppressWarnings("EnumOrdinal") // These arrays never leave memory.
  public final int index = ordinal();

  /** Words that have no translation of their own do not keep two phrases from touching. */
  public static Orientation of(boolean goesOn, boolean touches) {
    if (touches) {
      return goesOn ? MONOTONE : SWAP;
    }
    return goesOn ? FORWARD : BACKWARD;
  }
}
