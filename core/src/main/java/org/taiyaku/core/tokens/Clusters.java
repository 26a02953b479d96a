package org.taiyaku.core.tokens;

import java.text.Normalizer;
import java.util.Arrays;
import org.taiyaku.core.text.Words;

/** A text in NFC, with the way back to its own offsets. A cluster is what a reader sees as one. */
final class Clusters {
  private static final int JOINER = 0x200d;
  // Normalising sorts a cluster's marks in quadratic time, and no real cluster is this long.
  private static final int MAX_NORMALISED = 64;

  private final String text;
  private int[] origins;

  Clusters(String original) {
    var composed = new StringBuilder(original.length());
    origins = new int[original.length() + 1];
    for (int start = 0, end; start < original.length(); start = end) {
      end = end(original, start);
      origins[composed.length()] = start;
      char first = original.charAt(start);
      if (end == start + 1 && (first < 0x300 || (first >= 0x3041 && first < 0xd800))) {
        composed.append(first);
      } else {
        String cluster = original.substring(start, end);
        boolean huge = cluster.length() > MAX_NORMALISED;
        composed.append(huge ? cluster : Normalizer.normalize(cluster, Normalizer.Form.NFC));
      }
      if (composed.length() >= origins.length) {
        origins = Arrays.copyOf(origins, 2 * composed.length());
      }
    }
    origins[composed.length()] = original.length();
    text = composed.toString();
  }

  String text() {
    return text;
  }

  /** Whether an offset into {@link #text} lies between clusters. */
  boolean isBoundary(int offset) {
    return offset == 0 || origins[offset] > 0;
  }

  /** The original offset of a boundary. */
  int origin(int offset) {
    return origins[offset];
  }

  private static int end(String text, int start) {
    int previous = text.codePointAt(start);
    int end = start + Character.charCount(previous);
    if (Words.isSpace(previous)) {
      return end;
    }
    while (end < text.length()) {
      int next = text.codePointAt(end);
      boolean flag = end == start + 2 && isFlagLetter(previous) && isFlagLetter(next);
      boolean joined = previous == JOINER && Character.getType(next) == Character.OTHER_SYMBOL;
      if (!(flag || joined || (previous == JOINER && next >= 0x1f000) || attaches(next))) {
        break;
      }
      previous = next;
      end += Character.charCount(next);
    }
    return end;
  }

  private static boolean isFlagLetter(int c) {
    return c >= 0x1f1e6 && c <= 0x1f1ff;
  }

  /** Marks, joiners, skin tones, emoji tags, Hangul vowels and finals, and half-width voicing. */
  static boolean attaches(int c) {
    if (c < 0x300) {
      return false;
    }
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || c == JOINER
        || c == 0x200c
        || c == 0xff9e
        || c == 0xff9f
        || (c >= 0x1160 && c <= 0x11ff)
        || (c >= 0x1f3fb && c <= 0x1f3ff)
        || (c >= 0xe0020 && c <= 0xe007f);
  }
}
