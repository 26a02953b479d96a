package org.taiyaku.core.formats;

import java.util.List;

/** A document whose empty targets can be written. */
interface Fillable {
  /** The sources of the empty targets, in order. */
  List<String> untranslated();

  /** The document with a translation for each of those, but for the blank ones. */
  byte[] filled(List<String> translations);
}
