package org.taiyaku.formats.documents;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.formats.xml.XmlSource;
import org.taiyaku.core.formats.xml.XmlText;

/**
 * Finds the blocks of one part of a Word document. A translation is written inside a run of its
 * paragraph's main style, so each code ends that run, puts in its own markup, and starts another.
 */
final class DocxBlocks {
  private static final Set<String> WRAPPERS =
      Set.of("hyperlink", "ins", "moveTo", "smartTag", "fldSimple");
  private static final Set<String> DROPPED =
      Set.of("rPr", "proofErr", "lastRenderedPageBreak", "softHyphen");
  // Word cuts runs wherever its spelling checker changed language, which no reader sees.
  private static final Set<String> UNSEEN = Set.of("lang", "noProof");

  private final XmlSource xml;
  private final TextEdits edits;
  private final String prefix;
  private final String endRun;
  private int paragraphs;

  /** {@code before} is the number of paragraphs in earlier parts. */
  DocxBlocks(XmlSource xml, int before) {
    this.xml = xml;
    edits = new TextEdits(xml.text());
    prefix = xml.prefix(xml.root());
    endRun = "</" + prefix + "t></" + prefix + "r>";
    paragraphs = before;
    visit(xml.root());
  }

  int paragraphs() {
    return paragraphs;
  }

  List<Block> blocks() {
    return edits.blocks();
  }

  byte[] with(Map<Block, String> translations) {
    return edits.with(translations).getBytes(xml.charset());
  }

  /** A text box or a content control cuts its paragraph, and has blocks of its own. */
  private void visit(Element element) {
    if (element.name().equals(":Fallback")) {
      return;
    }
    paragraphs += element.name().equals("p") ? 1 : 0;
    boolean holdsRuns = element.name().equals("p") || element.name().equals("sdtContent");
    var run = new ArrayList<Element>();
    for (Element child : element.children()) {
      if (holdsRuns
          && !child.name().matches("p|sdt")
          && child.descendants().noneMatch(e -> e.name().matches("p|sdt"))) {
        run.add(child);
      } else {
        addBlock(run, element);
        run.clear();
        visit(child);
      }
    }
    addBlock(run, element);
  }

  private void addBlock(List<Element> all, Element paragraph) {
    List<Element> withText = all.stream().filter(element -> length(element) > 0).toList();
    if (withText.isEmpty()) {
      return;
    }
    Element first = withText.get(0);
    Element last = withText.get(withText.size() - 1);
    List<Element> pieces =
        all.stream()
            .filter(e -> e.number() >= first.number() && e.number() <= last.number())
            .toList();
    boolean heading = paragraph.descendants().anyMatch(e -> e.name().equals("pStyle"));
    var block =
        new Block(
            paragraphs, heading ? "styled" : "", text -> XmlText.content(text, xml.charset()));
    Element main = mainRun(pieces);
    add(block, pieces, main);
    String start = startRun(main);
    edits.add(
        block,
        xml.span(first).start(),
        xml.span(last).end(),
        markup -> (start + markup + endRun).replace(start + endRun, ""));
  }

  private static int length(Element element) {
    return element.name().equals("moveFrom")
        ? 0
        : element
            .descendants()
            .filter(e -> e.name().equals("t"))
            .mapToInt(e -> e.text().length())
            .sum();
  }

  /** The longest run, and by preference one that is in no link. */
  private static Element mainRun(List<Element> pieces) {
    Element longest =
        Collections.max(
            pieces,
            Comparator.<Element, Boolean>comparing(e -> e.name().equals("r") && length(e) > 0)
                .thenComparing(DocxBlocks::length));
    return longest.name().equals("r") || longest.children().isEmpty()
        ? longest
        : mainRun(longest.children());
  }

  private void add(Block block, List<Element> pieces, Element main) {
    var runs = new RunWriter(block, main);
    for (Element piece : pieces) {
      if (piece.name().equals("r")) {
        piece.children().forEach(content -> runs.add(piece, content));
      } else if (WRAPPERS.contains(piece.name()) && length(piece) > 0) {
        runs.endStyle();
        Element inner = mainRun(piece.children());
        int number = block.open(endRun + xml.startTag(piece) + startRun(inner));
        add(block, piece.children(), inner);
        block.close(number, endRun + xml.endTag(piece) + startRun(main));
      } else if (!DROPPED.contains(piece.name())) {
        runs.addCode(xml.whole(piece), "");
      }
    }
    runs.endStyle();
  }

  /** Adds the contents of runs to a block. Neighbours in one style share a pair of codes. */
  private final class RunWriter {
    private final Block block;
    private final Element main;
    private String style;
    private int open;

    RunWriter(Block block, Element main) {
      this.block = block;
      this.main = main;
      style = style(main);
    }

    void add(Element run, Element content) {
      String name = content.name();
      if (name.equals("t") || name.equals("noBreakHyphen")) {
        if (!style(run).equals(style)) {
          endStyle();
          open = style(run).equals(style) ? 0 : block.open(endRun + startRun(run));
          style = style(run);
        }
        block.addText(name.equals("t") ? content.text().replace('\n', ' ') : "\u2011");
      } else if (!DROPPED.contains(name)) {
        if (name.equals("fldChar")) {
          block.fixOrder();
        }
        String alone =
            "<" + prefix + "r>" + properties(run) + xml.whole(content) + "</" + prefix + "r>";
        addCode(alone, name.matches("tab|br|cr") ? " " : "");
      }
    }

    void addCode(String markup, String shown) {
      endStyle();
      block.addCode(endRun + markup + startRun(main), shown);
    }

    void endStyle() {
      if (open > 0) {
        block.close(open, endRun + startRun(main));
      }
      open = 0;
      style = style(main);
    }
  }

  private String startRun(Element like) {
    return "<" + prefix + "r>" + properties(like) + "<" + prefix + "t xml:space=\"preserve\">";
  }

  private String properties(Element run) {
    Element properties = run.child("rPr");
    return properties == null ? "" : xml.whole(properties);
  }

  private String style(Element run) {
    return run.children("rPr").stream()
        .flatMap(properties -> properties.children().stream())
        .filter(property -> !UNSEEN.contains(property.name()))
        .map(xml::whole)
        .collect(joining());
  }
}
