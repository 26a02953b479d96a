package org.taiyaku.formats.documents;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.taiyaku.core.formats.base.TextFile;

/** Finds the blocks of Markdown: headings, paragraphs, cells, and the text of its HTML. */
final class MarkdownBlocks {
  private static final Parser PARSER =
      Parser.builder()
          .extensions(List.of(TablesExtension.create()))
          .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
          .build();
  private static final Pattern FRONT_MATTER =
      Pattern.compile("(?sm)---[ \\t]*\\R(?=[\\w#]).*?^---[ \\t]*$");
  private static final Pattern TITLE =
      Pattern.compile(
          "(?m)^(title|description): +(([\"']?)([^\"'\\\\|>\\[{\\s][^\"\\\\\\r\\n]*?)\\3)[ \\t]*$(?!\\R[ \\t])");
  private static final Pattern SPECIAL =
      Pattern.compile("[\\\\`*\\[\\]<|]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|&(?=#?\\w+;)");
  private static final Pattern STARTS_A_BLOCK =
      Pattern.compile("^(?:\\d{1,9}(?=[.)] )|(?=[#+-]+ |>))");

  private final TextFile file;
  private final IntUnaryOperator lines;
  private final TextEdits edits;
  private int offset;

  private MarkdownBlocks(TextFile file) {
    this.file = file;
    lines = file.lines();
    edits = new TextEdits(file.text());
  }

  static TextEdits of(TextFile file) {
    var blocks = new MarkdownBlocks(file);
    Matcher front = FRONT_MATTER.matcher(file.text());
    if (front.lookingAt()) {
      blocks.offset = front.end();
      TITLE.matcher(front.group()).results().forEach(blocks::addTitle);
    }
    blocks.visit(PARSER.parse(file.text().substring(blocks.offset)), false, 0);
    return blocks.edits;
  }

  /** The front matter's title and description are shown to readers. */
  private void addTitle(MatchResult field) {
    var block =
        new Block(
            lines.applyAsInt(field.start()),
            field.group(1),
            text -> text.replace("\\", "\\\\").replace("\"", "\\\""));
    block.addText(field.group(3).equals("'") ? field.group(4).replace("''", "'") : field.group(4));
    edits.add(block, field.start(2), field.end(2), text -> '"' + text + '"');
  }

  private void visit(Node node, boolean quoted, int depth) {
    if (depth > DocumentFormat.MAX_DEPTH) {
      throw DocumentFormat.tooDeep(file.name());
    } else if (node instanceof Paragraph || node instanceof Heading || node instanceof TableCell) {
      addBlock(node);
    } else if (node instanceof HtmlBlock && !quoted) {
      new HtmlBlocks(file, lines, edits).add(start(node), end(node));
    } else {
      for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
        visit(child, quoted || node instanceof BlockQuote, depth + 1);
      }
    }
  }

  private void addBlock(Node node) {
    if (node.getFirstChild() == null) {
      return;
    }
    int start = start(node.getFirstChild());
    String shape =
        node instanceof Heading heading
            ? "h" + heading.getLevel()
            : node.getParent().getClass().getSimpleName();
    var bare = new HashSet<String>();
    var block = new Block(lines.applyAsInt(start), shape, text -> escape(text, bare));
    addChildren(block, node, bare, 0);
    edits.add(
        block,
        start,
        end(node.getLastChild()),
        text -> STARTS_A_BLOCK.matcher(text).replaceFirst("$0\\\\"));
  }

  /** What the source left bare may belong to an extension, as the brackets of [^1] do. */
  private static String escape(String text, Set<String> bare) {
    return SPECIAL.matcher(text).replaceAll(c -> bare.contains(c.group()) ? "$0" : "\\\\$0");
  }

  private void addChildren(Block block, Node parent, Set<String> bare, int depth) {
    if (depth > DocumentFormat.MAX_DEPTH) {
      throw DocumentFormat.tooDeep(file.name());
    }
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      if (node instanceof Text text) {
        block.addText(text.getLiteral());
        if (text.getLiteral().equals(written(start(node), end(node)))) {
          SPECIAL.matcher(text.getLiteral()).results().forEach(c -> bare.add(c.group()));
        }
      } else if (node instanceof SoftLineBreak) {
        block.addText("\n");
      } else if (node instanceof HardLineBreak) {
        block.addCode("<br>", "\n");
      } else if (node.getFirstChild() == null
          || node instanceof Image
          || file.text().charAt(start(node)) == '<') {
        block.addCode(
            written(start(node), end(node)), node instanceof Code code ? code.getLiteral() : "");
      } else {
        int inside = start(node.getFirstChild());
        int close = end(node.getLastChild());
        int number = block.open(written(start(node), inside));
        addChildren(block, node, bare, depth + 1);
        // A link whose text is its label must keep that label.
        String end = written(close, end(node));
        block.close(
            number,
            end.equals("]") || end.equals("][]") ? "][" + written(inside, close) + "]" : end);
      }
    }
  }

  private String written(int start, int end) {
    return file.text().substring(start, Math.max(start, end));
  }

  /** A line break has no span of its own, so it takes its neighbour's. */
  private int start(Node node) {
    List<SourceSpan> spans = node.getSourceSpans();
    if (spans.isEmpty()) {
      return start(node.getNext() != null ? node.getNext() : node.getParent());
    }
    return offset + spans.get(0).getInputIndex();
  }

  private int end(Node node) {
    List<SourceSpan> spans = node.getSourceSpans();
    if (spans.isEmpty()) {
      return end(node.getPrevious() != null ? node.getPrevious() : node.getParent());
    }
    SourceSpan last = spans.get(spans.size() - 1);
    return offset + last.getInputIndex() + last.getLength();
  }
}
