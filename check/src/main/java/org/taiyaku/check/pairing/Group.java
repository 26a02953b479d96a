package org.taiyaku.check.pairing;

/** Consecutive source sentences beside consecutive target sentences. Ends are exclusive. */
public record Group(int sourceStart, int sourceEnd, int targetStart, int targetEnd) {
  /** How many source sentences it has. */
  public int sources() {
    return sourceEnd - sourceStart;
  }

  /** How many target sentences it has. */
  public int targets() {
    return targetEnd - targetStart;
  }

  @SuppressWarnings("ArgumentSelectionDefectChecker") // Swapping the sides is the point.
  Group reversed() {
    return new Group(targetStart, targetEnd, sourceStart, sourceEnd);
  }

  /** Whether both sides have a sentence. */
  public boolean isPaired() {
    return sources() > 0 && targets() > 0;
  }
}
