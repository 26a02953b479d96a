package org.taiyaku.formats.documents;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.Range;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.xml.XmlText;

/** Finds the blocks of HTML: each run of text and inline elements between other elements. */
final class HtmlBlocks {
  private static final Set<String> INLINE =
      names(
          "a abbr b bdi bdo big br cite code data del dfn em font i img input ins kbd label mark math"
              + " q ruby rp rt s samp small span strike strong sub sup svg time tt u var wbr");
  private static final Set<String> VERBATIM =
      names("code kbd math pre rp rt samp script style svg template textarea var");

  private final TextFile file;
  private final IntUnaryOperator lines;
  private final TextEdits edits;
  private int offset;

  HtmlBlocks(TextFile file, IntUnaryOperator lines, TextEdits edits) {
    this.file = file;
    this.lines = lines;
    this.edits = edits;
  }

  private static Set<String> names(String list) {
    return Set.of(list.split(" ", -1));
  }

  /** Adds the blocks in a range of the file's text. */
  void add(int start, int end) {
    offset = start;
    Element page =
        Parser.htmlParser()
            .setTrackPosition(true)
            .parseInput(file.text().substring(start, end), "");
    page.traverse(
        (node, depth) -> {
          if (depth > DocumentFormat.MAX_DEPTH) {
            throw DocumentFormat.tooDeep(file.name());
          }
        });
    visit(page);
  }

  private void visit(Element container) {
    var run = new ArrayList<Node>();
    for (Node child : container.childNodes()) {
      if (isInline(child)) {
        run.add(child);
        continue;
      }
      addRun(run, container.normalName());
      run.clear();
      if (!isVerbatim((Element) child)) {
        visit((Element) child);
      }
    }
    addRun(run, container.normalName());
  }

  private static boolean isInline(Node node) {
    return !(node instanceof Element element)
        || (INLINE.contains(element.normalName())
            && (isVerbatim(element)
                || element.childNodes().stream().allMatch(HtmlBlocks::isInline)));
  }

  private static boolean isVerbatim(Element element) {
    return VERBATIM.contains(element.normalName())
        || element.attr("translate").equalsIgnoreCase("no")
        || element.hasClass("notranslate");
  }

  /** Elements with no text between them, such as a menu's links, are blocks of their own. */
  private void addRun(List<Node> run, String shape) {
    List<Node> nodes =
        run.stream()
            .dropWhile(HtmlBlocks::isEmpty)
            .collect(Collectors.toCollection(ArrayList::new));
    while (!nodes.isEmpty() && isEmpty(nodes.get(nodes.size() - 1))) {
      nodes.remove(nodes.size() - 1);
    }
    if (nodes.stream().noneMatch(node -> node instanceof TextNode text && !text.isBlank())
        && nodes.stream()
            .allMatch(
                node -> isEmpty(node) || node.normalName().equals("a") || nodes.size() == 1)) {
      nodes.stream()
          .filter(node -> node instanceof Element e && !isVerbatim(e))
          .forEach(node -> visit((Element) node));
      return;
    }
    int start = start(nodes.get(0));
    int end = end(nodes.get(nodes.size() - 1));
    String written = file.text().substring(start, Math.max(start, end));
    var block =
        new Block(
            lines.applyAsInt(start),
            shape,
            text -> XmlText.content(text, file.charset()).replace("\u00a0", "&nbsp;"));
    nodes.forEach(node -> addTo(block, node));
    edits.add(
        block, end - written.stripLeading().length(), start + written.stripTrailing().length());
  }

  private static boolean isEmpty(Node node) {
    return node instanceof TextNode text
        ? text.isBlank()
        : !(node instanceof Element element && element.hasText());
  }

  private void addTo(Block block, Node node) {
    if (node instanceof TextNode text) {
      block.addText(text.getWholeText());
    } else if (!(node instanceof Element element) || isVerbatim(element) || !element.hasText()) {
      String shown =
          node instanceof Element e && !e.normalName().matches("rp|rt|svg") ? e.text() : "";
      block.addCode(
          file.text().substring(start(node), Math.max(start(node), end(node))),
          node.nameIs("br") ? " " : shown);
    } else if (isWritten(element.sourceRange()) && isWritten(element.endSourceRange())) {
      int number = block.open(written(element.sourceRange()));
      element.childNodes().forEach(child -> addTo(block, child));
      block.close(number, written(element.endSourceRange()));
    } else {
      // A tag whose partner the parser had to imply.
      addAlone(block, element.sourceRange());
      element.childNodes().forEach(child -> addTo(block, child));
      addAlone(block, element.endSourceRange());
    }
  }

  private void addAlone(Block block, Range tag) {
    if (isWritten(tag)) {
      block.addCode(written(tag), "");
    }
  }

  private static boolean isWritten(Range range) {
    return range.isTracked() && !range.isImplicit();
  }

  private String written(Range range) {
    return file.text().substring(offset + range.startPos(), offset + range.endPos());
  }

  private int start(Node node) {
    boolean own = isWritten(node.sourceRange()) || node.childNodeSize() == 0;
    return own ? offset + Math.max(0, node.sourceRange().startPos()) : start(node.childNode(0));
  }

  private int end(Node node) {
    if (node instanceof Element element && isWritten(element.endSourceRange())) {
      return offset + element.endSourceRange().endPos();
    }
    int last = node.childNodeSize() - 1;
    return last < 0 ? offset + Math.max(0, node.sourceRange().endPos()) : end(node.childNode(last));
  }
}
