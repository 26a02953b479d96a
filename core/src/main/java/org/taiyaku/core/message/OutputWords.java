package org.taiyaku.core.message;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.text.Syntax;
import org.taiyaku.core.text.Words;

/** A translation that is being restored: its words, signs and spaces, and where each came from. */
final class OutputWords {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}\\p{M}]++");
  private static final Pattern WORD_OR_SIGN =
      Pattern.compile(Syntax.PLACEHOLDER + "|" + WORD + "|[^\\h\\v]");

  /** A word, a sign, a run of spaces or a piece of code. */
  static final class Unit {
    String text;
    // As the translation had it, if it is code. Text is escaped when it is written, and code is
    // not.
    @Nullable Fragment code;
    final List<Span> sources = new ArrayList<>(1);
    String before = "";
    String after = "";
    int keyOffset = -1;

    Unit(String text, @Nullable Fragment code) {
      this.text = text;
      this.code = code;
    }

    boolean isBlank() {
      return Words.isBlank(text);
    }

    boolean isWord() {
      return code == null && WORD.matcher(text).lookingAt();
    }
  }

  private List<Unit> units = new ArrayList<>();
  private final TreeMap<Integer, List<Integer>> placesBySourceStart = new TreeMap<>();

  /**
   * Cuts the fragments of a translation into units. The links' offsets are {@code shift} higher.
   */
  OutputWords(List<MessageNode> fragments, List<Prose.Link> links, int shift, String source) {
    var linkEdges = new BitSet();
    for (Prose.Link link : links) {
      linkEdges.set(link.target().start());
      linkEdges.set(link.target().end());
    }
    var byStart = new TreeMap<Integer, Unit>();
    for (MessageNode node : fragments) {
      Fragment fragment = (Fragment) node;
      String raw = fragment.raw();
      int offset = shift + fragment.span().start();
      if (!fragment.is(Role.TEXT)) {
        byStart.put(offset, new Unit(raw, fragment));
        continue;
      }
      for (int start = 0, end = 0; end < raw.length(); ) {
        int last = raw.codePointAt(end);
        end += Character.charCount(last);
        if (end == raw.length()
            || linkEdges.get(offset + end)
            || !joins(last, raw.codePointAt(end))) {
          byStart.put(offset + start, new Unit(raw.substring(start, end), null));
          start = end;
        }
      }
    }
    units.addAll(byStart.values());
    for (Prose.Link link : links) {
      byStart.subMap(link.target().start(), link.target().end()).values().stream()
          .filter(unit -> !unit.isBlank())
          .forEach(unit -> unit.sources.add(link.source()));
    }
    if (links.isEmpty()) {
      guessLinks(source);
    }
  }

  private static boolean joins(int first, int second) {
    return Words.isSpace(first)
        ? Words.isSpace(second)
        : isInWord(second) && (isInWord(first) || !Character.isLetterOrDigit(second));
  }

  private static boolean isInWord(int c) {
    int type = Character.getType(c);
    return Character.isLetterOrDigit(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.FORMAT;
  }

  /** Links each word to its copy, or else to the word that is as far along the source. */
  private void guessLinks(String source) {
    List<MatchResult> sourceWords = WORD_OR_SIGN.matcher(source).results().toList();
    Map<String, List<MatchResult>> copies =
        sourceWords.stream().collect(groupingBy(MatchResult::group));
    List<Unit> words = units.stream().filter(unit -> !unit.isBlank()).toList();
    for (int i = 0; i < words.size() && !sourceWords.isEmpty(); i++) {
      MatchResult along = sourceWords.get((int) ((i + 0.5) * sourceWords.size() / words.size()));
      List<MatchResult> same = copies.getOrDefault(words.get(i).text, List.of());
      MatchResult word = same.size() == 1 ? same.get(0) : along;
      words.get(i).sources.add(new Span(word.start(), word.end()));
    }
  }

  List<Unit> units() {
    return units;
  }

  /** Inserts units before the given places, and then finds the places of all links anew. */
  void insert(Map<Integer, List<Unit>> insertions) {
    var all = new ArrayList<Unit>();
    for (int place = 0; place <= units.size(); place++) {
      all.addAll(insertions.getOrDefault(place, List.of()));
      if (place < units.size() && !units.get(place).text.isEmpty()) {
        all.add(units.get(place));
      }
    }
    units = all;
    placesBySourceStart.clear();
    for (int place = 0; place < units.size(); place++) {
      for (Span source : units.get(place).sources) {
        placesBySourceStart.computeIfAbsent(source.start(), start -> new ArrayList<>()).add(place);
      }
    }
  }

  /** The places of the units that translate any of a span of the source, in order. */
  int[] translating(Span span) {
    Integer first = placesBySourceStart.floorKey(span.start());
    return placesBySourceStart.subMap(first == null ? 0 : first, span.end()).values().stream()
        .flatMap(List::stream)
        .mapToInt(Integer::intValue)
        .filter(place -> translates(units.get(place), span))
        .sorted()
        .distinct()
        .toArray();
  }

  static boolean translates(Unit unit, Span span) {
    return unit.sources.stream().anyMatch(s -> s.start() < span.end() && span.start() < s.end());
  }

  /** The place after the translation of the last linked word before an offset in the source. */
  int placeAfter(int offset) {
    var previous = placesBySourceStart.lowerEntry(offset);
    return previous == null ? 0 : previous.getValue().get(previous.getValue().size() - 1) + 1;
  }
}
