package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.text.Sentences;
import org.taiyaku.core.text.Sentences.Range;

/**
 * Cuts a text into sentences, and writes their translations around the same breaks and tabs, and
 * inside the same outer tags.
 */
final class Layout {
  private final Sentence text;
  private final List<String> allWords;
  private final boolean raw;
  private final List<Block> blocks = new ArrayList<>();

  /** What the translation memory can say against a cut. */
  interface Memory {
    /** Whether it holds this very text. */
    boolean holds(Sentence text);

    /** Whether it holds a text that is like this one in each of its sentences. */
    boolean holdsTheLike(Sentence text, List<Sentence> sentences);
  }

  /** A sentence to translate, and the place of its first word among the text's. */
  record Piece(int first, Sentence sentence) {}

  /** Words that are written out together. What lies between two blocks is copied. */
  private record Block(Range range, Sentence words, List<Sentence> sentences) {}

  /** In text that is not {@code raw}, a tab is a space like any other. */
  Layout(Sentence text, boolean raw, Memory memory) {
    this.text = text;
    this.raw = raw;
    allWords = text.words();
    var all = new Range(0, text.size());
    List<Range> ranges = atBreaks(insideTags(all), memory).stream().map(this::insideTags).toList();
    if (!ranges.equals(List.of(all)) && !text.isEmpty() && fits(text) && memory.holds(text)) {
      blocks.add(new Block(all, text, List.of(text)));
    } else {
      ranges.forEach(range -> blocks.add(block(range, memory)));
    }
  }

  private Range insideTags(Range range) {
    int tags = Sentences.wrappingTags(allWords.subList(range.start(), range.end()));
    return new Range(range.start() + tags, range.end() - tags);
  }

  /** The lines, of which those that run on are joined unless the memory holds the first alone. */
  private List<Range> atBreaks(Range range, Memory memory) {
    var ranges = new ArrayList<Range>();
    for (int start = range.start(), line = start, end = start + 1; end <= range.end(); end++) {
      boolean last = end == range.end();
      if (last || (raw && isBreak(text.gapBefore(end)))) {
        if (last
            || end - start > Sentence.MAX_WORDS / 2
            || !LineWraps.runsOn(text, line, end)
            || (line == start && memory.holds(text.slice(line, end)))) {
          ranges.add(new Range(start, end));
          start = end;
        }
        line = end;
      }
    }
    return ranges;
  }

  private static boolean isBreak(String gap) {
    return gap.chars().anyMatch(c -> c == '\n' || c == '\r' || c == '\t');
  }

  private Block block(Range range, Memory memory) {
    Sentence written = text.slice(range.start(), range.end());
    Sentence words = LineWraps.unwrap(written);
    List<Sentence> sentences = split(words);
    boolean whole =
        sentences.size() == 1
            || (fits(words) && (memory.holds(words) || memory.holdsTheLike(words, sentences)));
    return new Block(range, written, whole ? List.of(words) : sentences);
  }

  static boolean fits(Sentence sentence) {
    return sentence.size() <= Sentence.MAX_WORDS;
  }

  static List<Sentence> split(Sentence words) {
    return Sentences.split(words.words(), words::gapBefore).stream()
        .map(range -> words.slice(range.start(), range.end()))
        .toList();
  }

  /** What there is to translate. */
  List<Piece> pieces() {
    var pieces = new ArrayList<Piece>();
    for (Block block : blocks) {
      int first = block.range.start();
      for (Sentence sentence : block.sentences) {
        pieces.add(new Piece(first, sentence));
        first += sentence.size();
      }
    }
    return pieces;
  }

  /** Writes one translation for each of {@link #pieces}. */
  String write(List<Hypothesis> translations, Tokenizer target) {
    var written = new StringBuilder();
    int first = 0;
    int copied = 0;
    for (Block block : blocks) {
      int end = first + block.sentences.size();
      String joined = join(translations.subList(first, end), LineWraps.unwrap(block.words), target);
      boolean rewraps = raw && block.words.text().contains("\n") && !joined.contains("\n");
      written.append(between(copied, block.range.start()));
      written.append(rewraps ? LineWraps.rewrap(target.tokenize(joined), block.words) : joined);
      first = end;
      copied = block.range.end();
    }
    written.append(between(copied, text.size()));
    return raw ? written.toString() : written.toString().strip();
  }

  /** Some words of the text, with the white space on both sides. */
  private String between(int from, int to) {
    return IntStream.range(from, to)
            .mapToObj(word -> gapBefore(word) + text.surface(word))
            .collect(Collectors.joining())
        + gapBefore(to);
  }

  private String gapBefore(int word) {
    return raw ? text.gapBefore(word) : " ";
  }

  /** Bare words are spaced all together, because a quotation may run over several sentences. */
  private static String join(List<Hypothesis> sentences, Sentence source, Tokenizer target) {
    if (sentences.stream().allMatch(each -> each.text().isEmpty())) {
      return target.join(
          sentences.stream().flatMap(each -> each.words().stream()).toList(), source);
    }
    var written = new StringBuilder();
    List<String> before = List.of();
    for (Hypothesis sentence : sentences) {
      written.append(gap(before, sentence.words(), target));
      written.append(sentence.text().orElseGet(() -> target.join(sentence.words(), source)));
      before = sentence.words().isEmpty() ? before : sentence.words();
    }
    return written.toString();
  }

  /** What the target language puts between two sentences. */
  private static String gap(List<String> before, List<String> after, Tokenizer target) {
    if (before.isEmpty() || after.isEmpty()) {
      return "";
    }
    String last = before.get(before.size() - 1);
    // Alone, a straight quotation mark would be taken for an opening one.
    String stop = last.matches("[\"']") ? "." : last;
    String joined = target.join(List.of(stop, after.get(0)), Sentence.ofTokens(""));
    return joined.length() > stop.length() + after.get(0).length() ? " " : "";
  }
}
