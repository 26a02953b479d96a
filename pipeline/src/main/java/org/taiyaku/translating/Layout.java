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

  /** Words that are written out together. What lies between two blocks is copied. */
  private record Block(Range range, Sentence words, List<Sentence> sentences) {}

  /** In text that is not {@code raw}, a tab is a space like any other. */
  Layout(Sentence text, boolean raw, Memory memory) {
    this.text = text;
    this.raw = raw;
    allWords = text.words();
    var all = new Range(0, text.size());
    List<Range> ranges = atBreaks(unwrapped(all)).stream().map(this::unwrapped).toList();
    if (ranges.equals(List.of(all))) {
      blocks.add(block(all, text, memory));
    } else if (!text.isEmpty() && fits(text) && memory.holds(text)) {
      blocks.add(new Block(all, text, List.of(text)));
    } else {
      ranges.forEach(range -> blocks.add(block(range, slice(text, range), memory)));
    }
  }

  private Range unwrapped(Range range) {
    int tags = Sentences.wrappingTags(allWords.subList(range.start(), range.end()));
    return new Range(range.start() + tags, range.end() - tags);
  }

  private List<Range> atBreaks(Range range) {
    var ranges = new ArrayList<Range>();
    for (int start = range.start(), end = start + 1; end <= range.end(); end++) {
      if (end == range.end() || (raw && isBreak(text.gapBefore(end)))) {
        ranges.add(new Range(start, end));
        start = end;
      }
    }
    return ranges;
  }

  private static boolean isBreak(String gap) {
    return gap.chars().anyMatch(c -> c == '\n' || c == '\r' || c == '\t');
  }

  private static Block block(Range range, Sentence words, Memory memory) {
    List<Sentence> sentences = split(words);
    boolean whole =
        sentences.size() == 1
            || (fits(words) && (memory.holds(words) || memory.holdsTheLike(words, sentences)));
    return new Block(range, words, whole ? List.of(words) : sentences);
  }

  static boolean fits(Sentence sentence) {
    return sentence.size() <= Sentence.MAX_WORDS;
  }

  static List<Sentence> split(Sentence words) {
    return Sentences.split(words.words(), words::gapBefore).stream()
        .map(range -> slice(words, range))
        .toList();
  }

  private static Sentence slice(Sentence text, Range range) {
    int offset = text.start(range.start());
    int[] bounds =
        IntStream.range(range.start(), range.end())
            .flatMap(word -> IntStream.of(text.start(word) - offset, text.end(word) - offset))
            .toArray();
    return new Sentence(text.text().substring(offset, text.end(range.end() - 1)), bounds);
  }

  Sentence text() {
    return text;
  }

  /** What there is to translate. */
  List<Sentence> sentences() {
    return blocks.stream().flatMap(block -> block.sentences.stream()).toList();
  }

  /** Writes one translation for each of {@link #sentences}. */
  String write(List<Hypothesis> drafts, Tokenizer target) {
    if (blocks.get(0).range.equals(new Range(0, text.size()))) {
      return write(drafts, text, target);
    }
    var written = new StringBuilder();
    int first = 0;
    int copied = 0;
    for (Block block : blocks) {
      int end = first + block.sentences.size();
      written.append(between(copied, block.range.start()));
      written.append(write(drafts.subList(first, end), block.words, target));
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

  private static String write(List<Hypothesis> drafts, Sentence source, Tokenizer target) {
    if (drafts.stream().anyMatch(draft -> draft.text().isEmpty())) {
      return target.join(drafts.stream().flatMap(draft -> draft.words().stream()).toList(), source);
    }
    var written = new StringBuilder(drafts.get(0).text().orElseThrow());
    for (int s = 1; s < drafts.size(); s++) {
      written.append(gap(drafts.get(s - 1).words(), drafts.get(s).words(), target));
      written.append(drafts.get(s).text().orElseThrow());
    }
    return written.toString();
  }

  /** What the target language puts between two sentences. */
  private static String gap(List<String> before, List<String> after, Tokenizer target) {
    if (before.isEmpty() || after.isEmpty()) {
      return "";
    }
    String last = before.get(before.size() - 1);
    String joined = target.join(List.of(last, after.get(0)), Sentence.ofTokens(""));
    return joined.length() > last.length() + after.get(0).length() ? " " : "";
  }
}
