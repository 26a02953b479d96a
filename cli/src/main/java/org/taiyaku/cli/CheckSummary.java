package org.taiyaku.cli;

/** How many segments of each kind a check has met. */
final class CheckSummary {
  long segments;
  long omissions;
  long accepted;
  long untranslated;
  long unchecked;

  void add(CheckedSegment checked) {
    segments++;
    omissions += checked.isNewOmission() ? 1 : 0;
    accepted += checked.accepted() ? 1 : 0;
    untranslated += checked.isUntranslated() ? 1 : 0;
    unchecked += checked.whyUnchecked().isPresent() ? 1 : 0;
  }

  @Override
  public String toString() {
    return omissions
        + " of "
        + segments
        + " segments flagged"
        + (accepted > 0 ? ", " + accepted + " more accepted" : "")
        + (untranslated > 0 ? ", " + untranslated + " untranslated" : "")
        + (unchecked > 0 ? ", " + unchecked + " not checked" : "");
  }
}
