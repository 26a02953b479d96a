package org.taiyaku.core.tokens;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.taiyaku.core.text.GccQuoting;
import org.taiyaku.core.text.Script;
import org.taiyaku.core.text.Syntax;
import org.taiyaku.core.text.Words;

/** Finds the words of one text by rule, and hands runs of unspaced script to a segmenter. */
public final class WordScanner {
  private static final Pattern CLITIC =
      Pattern.compile(
          "(?i)" + GccQuoting.ANY_APOSTROPHE + "(?:[stmd]|re|ve|ll)(?![\\p{L}\\p{N}_'’])");
  private static final Pattern ELISION =
      Pattern.compile(
          "(?i)(?:[cdjlmnst]|[a-z]{0,6}qu|un|(?:de|da|ne|su|a|que)ll)" + GccQuoting.ANY_APOSTROPHE);
  private static final Pattern OPERATOR = Pattern.compile("->|[<>!]=|=>|([-.|:=&+*#/])\\1{1,200}+");

  private final Clusters clusters;
  private final String text;
  private final Matcher matcher;

  private WordScanner(String original) {
    clusters = new Clusters(original);
    text = clusters.text();
    matcher = CLITIC.matcher(text).useTransparentBounds(true);
  }

  /**
   * Each word's start and end. {@code segmenter} gives the offsets at which the words of a run end.
   */
  public static int[] scan(String text, Function<String, int[]> segmenter) {
    return new WordScanner(text).bounds(segmenter);
  }

  private int[] bounds(Function<String, int[]> segmenter) {
    var bounds = IntStream.builder();
    for (int start = 0; start < text.length(); ) {
      if (Words.isSpace(text.charAt(start))) {
        start++;
        continue;
      }
      boolean unspaced = scriptAt(start).isUnspaced();
      int end = boundaryFrom(unspaced ? unspacedEnd(start) : wordEnd(start));
      bounds.add(clusters.origin(start));
      if (unspaced) {
        for (int cut : segmenter.apply(text.substring(start, end))) {
          if (start + cut < end && clusters.isBoundary(start + cut)) {
            bounds.add(clusters.origin(start + cut)).add(clusters.origin(start + cut));
          }
        }
      }
      bounds.add(clusters.origin(end));
      start = end;
    }
    return bounds.build().toArray();
  }

  private int unspacedEnd(int start) {
    int end = start;
    while (scriptAt(end).isUnspaced()) {
      end = boundaryFrom(end + 1);
    }
    return end;
  }

  private int wordEnd(int start) {
    if (scriptAt(start) == Script.SPACED) {
      return alphanumericEnd(start);
    }
    char first = text.charAt(start);
    char before = charAt(start - 1);
    boolean attached = Script.of(before) == Script.SPACED || ">})".indexOf(before) >= 0;
    if (first == '.' && Words.isSpace(before) && Character.isLowerCase(charAt(start + 1))) {
      return alphanumericEnd(start + 1);
    }
    if (isSign(start) && Character.isDigit(charAt(start + 1))) {
      return alphanumericEnd(start + 1);
    }
    boolean found =
        (first == '%' && matches(GccQuoting.QUOTED_CODE, start))
            || ((first == '%' ? attached : isApostrophe(first)) && matches(CLITIC, start))
            || (Syntax.opensPlaceholder(first) && matches(Syntax.PLACEHOLDER, start))
            || (first == '-' && !attached && matches(Syntax.OPTION, start))
            || matches(OPERATOR, start);
    return found ? matcher.end() : start + 1;
  }

  /** In -5 and (+3) the sign is a part of the number; in 3-5 and a+1 it is not. */
  private boolean isSign(int at) {
    char before = charAt(at - 1);
    return "-+−".indexOf(text.charAt(at)) >= 0
        && (Words.isSpace(before)
            || "([{=<>,:\"“«".indexOf(before) >= 0
            || Script.of(before).isUnspaced());
  }

  private int alphanumericEnd(int start) {
    int end = lettersEnd(start);
    char next = charAt(end);
    if (":.@+-".indexOf(next) >= 0 && matches(Syntax.ADDRESS, start)) {
      end = matcher.end();
      while (".,;:!?".indexOf(text.charAt(end - 1)) >= 0) {
        end--;
      }
      return end;
    }
    boolean quoted = isApostrophe(charAt(start - 1)) && scriptAt(end + 1) != Script.SPACED;
    if ((next == '%' || isApostrophe(next))
        && !quoted
        && !matches(CLITIC, end)
        && matches(ELISION, start)) {
      return matcher.end();
    }
    for (int link; (link = linkLength(start, end)) > 0; ) {
      end = lettersEnd(end + link);
    }
    if (Character.isLetter(text.charAt(end - 1)) && text.startsWith("++", end)) {
      return lettersEnd(end + 2);
    }
    return end == start + 1 && Character.isUpperCase(text.charAt(start)) && charAt(end) == '#'
        ? end + 1
        : end;
  }

  /** The length of punctuation that lies inside a word: 3.14, main.c, std::map, UTF-8, o'clock. */
  private int linkLength(int start, int at) {
    char link = charAt(at);
    if (text.startsWith("::", at) && scriptAt(at + 2) == Script.SPACED) {
      return 2;
    } else if (scriptAt(at + 1) != Script.SPACED) {
      return 0;
    }
    char before = text.charAt(at - 1);
    char after = text.charAt(at + 1);
    boolean inside =
        switch (link) {
          case ',', ':', '．', '，' -> Character.isDigit(before) && Character.isDigit(after);
          case '.' -> !Character.isUpperCase(after) || Character.isUpperCase(before);
          case '-' -> Character.isLetter(text.charAt(start)) && Character.isDigit(after);
          case '\'', '’' -> Character.isLetter(before) && !matches(CLITIC, at);
          default -> link == 0xad || link == '·';
        };
    return inside ? 1 : 0;
  }

  private int lettersEnd(int start) {
    int end = start;
    while (scriptAt(end) == Script.SPACED) {
      end = boundaryFrom(end + 1);
    }
    return end;
  }

  private int boundaryFrom(int offset) {
    int boundary = offset;
    while (!clusters.isBoundary(boundary)) {
      boundary++;
    }
    return boundary;
  }

  private boolean matches(Pattern pattern, int start) {
    return matcher.usePattern(pattern).region(start, text.length()).lookingAt();
  }

  private Script scriptAt(int offset) {
    return offset < text.length() ? Script.of(text.codePointAt(offset)) : Script.NONE;
  }

  private char charAt(int offset) {
    return offset >= 0 && offset < text.length() ? text.charAt(offset) : ' ';
  }

  private static boolean isApostrophe(char c) {
    return c == '\'' || c == '’';
  }
}
