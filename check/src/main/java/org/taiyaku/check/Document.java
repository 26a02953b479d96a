package org.taiyaku.check;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.Script;
import org.taiyaku.core.text.Sentences;
import org.taiyaku.core.text.Words;

/** Running text in one language, which knows the line of each of its sentences. */
public final class Document {
  // A text with longer lines than this has a paragraph on each, and is not wrapped.
  private static final int MAX_WRAPPED_WIDTH = 120;
  private static final int MIN_WRAPPED_WIDTH = 50;

  private final String name;
  private final List<Block> blocks;
  private final boolean oneSentenceEach;

  /** A paragraph, heading or cell. Each line break in it stands for one in the file. */
  private record Block(long line, String text) {}

  /** A sentence, its line, and the white space before it: a space, or none inside unspaced text. */
  record Placed(Sentence sentence, long line, String gap) {}

  private Document(String name, List<Block> blocks, boolean oneSentenceEach) {
    this.name = name;
    this.blocks = blocks;
    this.oneSentenceEach = oneSentenceEach;
  }

  /** Plain text, whose paragraphs may be wrapped. Reports call it {@code name}. */
  public static Document of(String name, String text) {
    return new Document(name, paragraphs(text.lines().toList()), false);
  }

  /** A file of plain text, or a document of any format that can be read. */
  public static Document read(Path file, Corpus.Options options) throws IOException {
    var input = new InputFile(file, options);
    Format format = input.format();
    var blocks = new ArrayList<Block>();
    try (Format.Records records = format.texts(input)) {
      for (Segment text; (text = records.read()) != null; ) {
        if (text.hasProblem()) {
          throw new InputException(text.file(), text.line(), text.problem());
        }
        blocks.add(new Block(text.line(), text.source()));
      }
    }
    boolean plain = format.layout() == Format.Layout.LINES;
    return new Document(
        input.name(),
        plain ? paragraphs(blocks.stream().map(Block::text).toList()) : blocks,
        false);
  }

  /** Text with one sentence on each line. A blank line keeps its number, and is in no group. */
  public static Document ofSentences(String name, List<String> lines) {
    return new Document(
        name,
        IntStream.range(0, lines.size()).mapToObj(n -> new Block(n + 1L, lines.get(n))).toList(),
        true);
  }

  private static List<Block> paragraphs(List<String> lines) {
    // A few long lines, such as addresses, do not show that the text is unwrapped.
    int[] widths = lines.stream().mapToInt(Document::width).filter(w -> w > 0).sorted().toArray();
    int usual = widths.length == 0 ? 0 : widths[widths.length * 9 / 10];
    int limit =
        usual >= MIN_WRAPPED_WIDTH && usual <= MAX_WRAPPED_WIDTH ? usual : Integer.MAX_VALUE;
    var blocks = new ArrayList<Block>();
    for (int start = 0, end = 1; end <= lines.size(); end++) {
      if (end == lines.size() || !isWrap(lines.get(end - 1), Words.strip(lines.get(end)), limit)) {
        blocks.add(new Block(start + 1L, String.join("\n", lines.subList(start, end))));
        start = end;
      }
    }
    return blocks;
  }

  /** Whether the next line goes on in lower case, or its first word would not have fitted. */
  private static boolean isWrap(String line, String next, int limit) {
    if (Words.isBlank(line) || next.isEmpty()) {
      return false;
    }
    int first = next.codePointAt(0);
    String word =
        Script.of(first).isUnspaced() ? next.substring(0, 1) : Sentence.ofTokens(next).surface(0);
    return Character.isLowerCase(first) || width(line) + 1 + width(word) >= 0.9 * limit;
  }

  private static int width(String text) {
    return text.codePoints().map(c -> isWide(c) ? 2 : 1).sum();
  }

  private static boolean isWide(int c) {
    return (c >= 0x3000 && c <= 0x9fff) || (c >= 0xff01 && c <= 0xff60);
  }

  /** What reports call it. */
  public String name() {
    return name;
  }

  /** Its paragraphs, from which a tokeniser can learn. */
  public List<String> paragraphs() {
    return blocks.stream().map(Block::text).toList();
  }

  List<Placed> sentences(Tokenizer tokenizer, Workers workers) {
    return workers.map(blocks, block -> sentences(block, tokenizer)).stream()
        .flatMap(List::stream)
        .toList();
  }

  private List<Placed> sentences(Block block, Tokenizer tokenizer) {
    var text = new StringBuilder();
    var lineStarts = new ArrayList<Integer>();
    for (String line : block.text.lines().map(Words::strip).toList()) {
      boolean spaced =
          !text.isEmpty()
              && !line.isEmpty()
              && !(isWide(text.charAt(text.length() - 1)) && isWide(line.charAt(0)));
      text.append(spaced ? " " : "");
      lineStarts.add(text.length());
      text.append(line);
    }
    Sentence words = tokenizer.tokenize(text.toString());
    if (oneSentenceEach) {
      return List.of(new Placed(words, block.line, " "));
    }
    var sentences = new ArrayList<Placed>();
    int line = 0;
    for (Sentences.Range range : Sentences.split(words.words(), words::gapBefore)) {
      int start = words.start(range.start());
      while (line + 1 < lineStarts.size() && lineStarts.get(line + 1) <= start) {
        line++;
      }
      String gap = range.start() > 0 && words.gapBefore(range.start()).isEmpty() ? "" : " ";
      sentences.add(new Placed(words.slice(range.start(), range.end()), block.line + line, gap));
    }
    return sentences;
  }
}
