package org.taiyaku.formats.documents;

import java.util.HashSet;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Range;
import org.jsoup.parser.Parser;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.xml.XmlText;

/** Finds the attributes of a page that a reader sees or hears. Each is a block. */
final class HtmlAttributes {
  /** For each attribute, a selector of the elements in which it holds text. */
  private static final Map<String, String> HOLDERS =
      Map.of(
          "alt", "*",
          "title", ":not(link, style)",
          "placeholder", "*",
          "aria-label", "*",
          "label", "optgroup, option, track",
          "value", "input[type=button], input[type=reset], input[type=submit]:not([name])",
          "content", "meta[name=description]");

  private HtmlAttributes() {}

  /** Those of a text that is written as the file is. The lines are the file's. */
  static TextEdits of(String text, TextFile file) {
    var edits = new TextEdits(text);
    IntUnaryOperator lines = file.lines();
    // The parser repeats an element that was closed in the wrong place.
    var starts = new HashSet<Integer>();
    for (Element element :
        Parser.htmlParser().setTrackPosition(true).parseInput(text, "").getAllElements()) {
      for (Attribute attribute : element.attributes()) {
        String holders = HOLDERS.get(attribute.getKey());
        Range place = attribute.sourceRange().valueRange();
        if (holders != null
            && place.isTracked()
            && element.is(holders)
            && element.closest("[translate=no], .notranslate") == null
            && starts.add(place.startPos())) {
          var block =
              new Block(
                  lines.applyAsInt(place.startPos()),
                  attribute.getKey(),
                  plain -> XmlText.value(plain, file.charset()));
          block.addText(attribute.getValue());
          String quote = "\"'".indexOf(text.charAt(place.startPos() - 1)) < 0 ? "\"" : "";
          edits.add(block, place.startPos(), place.endPos(), value -> quote + value + quote);
        }
      }
    }
    return edits;
  }
}
