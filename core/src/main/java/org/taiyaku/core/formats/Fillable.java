package org.taiyaku.core.formats;

import java.util.List;
import org.taiyaku.core.Segment;

/** A document whose empty targets can be written. */
interface Fillable {
  /** The segments whose targets are empty, in order. */
  List<Segment> untranslated();

  /** The document with a translation for each of those, but for the blank ones. */
  byte[] filled(List<String> translations);
}
