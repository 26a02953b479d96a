package org.taiyaku;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.text.Sentences;
import org.taiyaku.core.text.Sentences.Range;

/** Cuts a text into sentences, and writes their translations around the same breaks and tabs. */
final class Layout {
  private final Sentence text;
  private final List<Block> blocks = new ArrayList<>();

  /** The words between two breaks, with the white space before them. */
  private record Block(String before, Sentence words, List<Sentence> sentences) {}

  /** In tokenised text a tab is a space like any other, so breaks are not {@code kept}. */
  Layout(Sentence text, boolean kept) {
    this.text = text;
    for (int start = 0, end = 1; end <= text.size(); end++) {
      if (end == text.size() || (kept && isBreak(text.gapBefore(end)))) {
        Sentence words = slice(text, new Range(start, end));
        List<Sentence> sentences =
            Sentences.split(words).stream().map(range -> slice(words, range)).toList();
        blocks.add(new Block(kept ? text.gapBefore(start) : "", words, sentences));
        start = end;
      }
    }
  }

  private static boolean isBreak(String gap) {
    return gap.chars().anyMatch(c -> c == '\n' || c == '\r' || c == '\t');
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

  boolean hasBreaks() {
    return blocks.size() > 1;
  }

  List<Sentence> sentences() {
    return blocks.stream().flatMap(block -> block.sentences.stream()).toList();
  }

  /** Writes one draft for each of {@link #sentences}, or a single draft of the whole text. */
  String write(List<Draft> drafts, Tokenizer target) {
    if (drafts.size() == 1) {
      return write(drafts, text, target);
    }
    var written = new StringBuilder();
    int first = 0;
    for (Block block : blocks) {
      int end = first + block.sentences.size();
      written.append(block.before).append(write(drafts.subList(first, end), block.words, target));
      first = end;
    }
    return written + (target == Tokenizer.SPACES ? "" : text.gapBefore(text.size()));
  }

  private static String write(List<Draft> drafts, Sentence source, Tokenizer target) {
    return drafts.size() == 1 && drafts.get(0).stored().isPresent()
        ? drafts.get(0).stored().orElseThrow()
        : target.join(Draft.wordsOf(drafts), source);
  }
}
