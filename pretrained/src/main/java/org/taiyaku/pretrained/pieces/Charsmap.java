package org.taiyaku.pretrained.pieces;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.pretrained.folder.ModelFaults;

/**
 * SentencePiece's precompiled normalisation, which is close to NFKC. It is stored as the size of a
 * trie in four bytes, that trie as a double array over UTF-8, and replacements that end in NUL.
 */
public final class Charsmap {
  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final int MAX_GRAPHEME_BYTES = 5;
  private static final int MAX_RULE_LENGTH = 256;

  private final int[] units;
  private final byte[] data;
  private final int firstReplacement;

  private record Match(int end, String replacement) {}

  /** Takes the bytes that were read from {@code file}. None at all mean no change. */
  public Charsmap(Path file, byte[] bytes) {
    data = bytes.length == 0 ? new byte[Integer.BYTES] : bytes.clone();
    var buffer = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    int size = data.length < Integer.BYTES ? -1 : buffer.getInt();
    if (size < 0 || size > buffer.remaining()) {
      throw ModelFaults.damaged(file, "its table of characters is cut short");
    }
    units = new int[size / Integer.BYTES];
    buffer.asIntBuffer().get(units);
    firstReplacement = Integer.BYTES + size;
  }

  /** Normalises as SentencePiece does: at each place, the longest rule applies. */
  public TracedText byLongestMatch(TracedText input) {
    TracedText.Rewriter out = input.rewrite();
    String text = input.text();
    for (int at = 0; at < text.length(); ) {
      at = rewrite(text, at, Math.min(text.length(), at + MAX_RULE_LENGTH), out);
    }
    return out.done();
  }

  /**
   * Normalises as {@code tokenizer.json} means: the shortest rule that starts a short grapheme
   * replaces all of it, and otherwise each character goes alone.
   */
  public TracedText byGrapheme(TracedText input) {
    TracedText.Rewriter out = input.rewrite();
    String text = input.text();
    for (Matcher grapheme = GRAPHEME.matcher(text); grapheme.find(); ) {
      boolean isShort = grapheme.group().getBytes(UTF_8).length <= MAX_GRAPHEME_BYTES;
      Match match = isShort ? match(text, grapheme.start(), grapheme.end(), false) : null;
      if (match != null) {
        out.replace(grapheme.start(), grapheme.end(), match.replacement);
        continue;
      }
      for (int at = grapheme.start(); at < grapheme.end(); ) {
        at = rewrite(text, at, text.offsetByCodePoints(at, 1), out);
      }
    }
    return out.done();
  }

  /** Applies the longest rule at {@code from}, or keeps one character. Returns where it got to. */
  private int rewrite(String text, int from, int limit, TracedText.Rewriter out) {
    Match match = match(text, from, limit, true);
    if (match == null) {
      int end = text.offsetByCodePoints(from, 1);
      out.keep(from, end);
      return end;
    }
    out.replace(from, match.end, match.replacement);
    return match.end;
  }

  /** A unit holds its byte in bits 0 to 7, whether a rule ends there in bit 8, and an offset. */
  private @Nullable Match match(String text, int from, int limit, boolean longest) {
    Match found = null;
    int node = offset(unit(0));
    for (int at = from; at < limit && (longest || found == null); ) {
      int end = text.offsetByCodePoints(at, 1);
      int unit = 0;
      for (byte next : text.substring(at, end).getBytes(UTF_8)) {
        node ^= next & 0xff;
        unit = unit(node);
        if (next == 0 || (unit & 0x800000ff) != (next & 0xff)) {
          return found;
        }
        node ^= offset(unit);
      }
      if ((unit & 0x100) != 0) {
        found = new Match(end, replacement(unit(node) & Integer.MAX_VALUE));
      }
      at = end;
    }
    return found;
  }

  private int unit(int node) {
    return node >= 0 && node < units.length ? units[node] : 0;
  }

  private static int offset(int unit) {
    return (unit >>> 10) << ((unit & 0x200) >>> 6);
  }

  private String replacement(int place) {
    int start = firstReplacement + Math.min(place, data.length - firstReplacement);
    int end = start;
    while (end < Math.min(data.length, start + MAX_RULE_LENGTH) && data[end] != 0) {
      end++;
    }
    return new String(data, start, end - start, UTF_8);
  }
}
