package org.taiyaku.check.negation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Span;
import org.taiyaku.core.language.Language;

/** The words with which one language says no, from {@code negators.txt}. */
final class Negators {
  private static final Negators UNLISTED = new Negators("(?!)", "(?!)", false);

  /** Here a negator is an ending or a character, with no space to mark its edges. */
  private static final Set<String> UNSPACED = Set.of("zh", "ja", "ko", "th");

  // These marks join a word to code, as in --no-color, mode=none and .not.
  private static final String START = "(?<![\\p{L}\\p{M}\\d_=/-])(?<!\\s\\.|^\\.)(?:";
  private static final String END = ")(?:(?<=')|(?![\\p{L}\\p{M}\\d_]))";

  private static final Map<String, String[]> LINES = read();

  /** Only the languages that are met are compiled. */
  private static final Map<String, Negators> COMPILED = new ConcurrentHashMap<>();

  private final Pattern sure;
  private final Pattern possible;
  private final boolean spaced;

  private Negators(String sure, String possible, boolean spaced) {
    this.spaced = spaced;
    this.sure = compile(sure, spaced);
    this.possible = compile(possible, spaced);
  }

  private static Pattern compile(String words, boolean spaced) {
    String expanded = words.replace("~", "[\\p{L}\\p{M}]{0,30}");
    return Pattern.compile(spaced ? START + expanded + END : expanded);
  }

  private static Map<String, String[]> read() {
    try (InputStream in = requireNonNull(Negators.class.getResourceAsStream("negators.txt"))) {
      var lines = new HashMap<String, String[]>();
      new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(" ; ", -1))
          .forEach(
              fields ->
                  Pattern.compile(" ")
                      .splitAsStream(fields[0])
                      .forEach(code -> lines.put(code, fields)));
      return Map.copyOf(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Negators of(Language language) {
    String[] fields = LINES.get(language.code());
    return fields == null
        ? UNLISTED
        : COMPILED.computeIfAbsent(
            language.code(), code -> new Negators(fields[1], fields[2], !UNSPACED.contains(code)));
  }

  boolean isListed() {
    return this != UNLISTED;
  }

  /** The first word that surely negates. */
  Optional<Span> sure(String text) {
    return spans(sure, text).findFirst();
  }

  /** Where the words are that may stand for a negation, in a text with no sure one. */
  List<Span> possibleSpans(String text) {
    return spans(possible, text).toList();
  }

  private Stream<Span> spans(Pattern pattern, String text) {
    int[] places = places(text);
    return pattern
        .matcher(folded(text, places))
        .results()
        .map(found -> new Span(places[found.start()], places[found.end() - 1] + 1));
  }

  /** The other words that may stand for a negation, in small letters. */
  List<String> possible(String text) {
    return possible
        .matcher(sure.matcher(folded(text, places(text))).replaceAll("¬"))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** The characters that are matched. A tokeniser's spaces may stand anywhere in an ending. */
  private int[] places(String text) {
    return IntStream.range(0, text.length())
        .filter(at -> spaced || text.charAt(at) != ' ')
        .toArray();
  }

  /** Letter by letter, so that offsets hold. */
  private static String folded(String text, int[] places) {
    var letters = new char[places.length];
    for (int at = 0; at < letters.length; at++) {
      char c = text.charAt(places[at]);
      letters[at] = c == '’' ? '\'' : Character.isWhitespace(c) ? ' ' : Character.toLowerCase(c);
    }
    return new String(letters);
  }
}
