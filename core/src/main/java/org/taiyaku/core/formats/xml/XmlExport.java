package org.taiyaku.core.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.Annotations;
import org.taiyaku.core.formats.base.ControlCodes;

/** Writes segments as TMX 1.4 or XLIFF 1.2, with what those have no place for in "x-" fields. */
final class XmlExport {
  /** The tool that a file names when it is one of these. */
  static final String TOOL = "Taiyaku";

  private static final Pattern CODE =
      Pattern.compile("<(/?g|x)([1-9]\\d{0,3})(?:(?<=x\\d{1,4})/|(?<=g\\d{1,4}))>");
  private static final Pattern INSTANT =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");
  private static final Map<String, String> TMX_CODES =
      Map.of("g", "<bpt i=\"#\" x=\"#\"/>", "/g", "<ept i=\"#\"/>", "x", "<ph x=\"#\"/>");
  private static final Map<String, String> XLIFF_CODES =
      Map.of(
          "g", "<bx id=\"#\" rid=\"#\"/>", "/g", "<ex id=\"e#\" rid=\"#\"/>", "x", "<x id=\"#\"/>");

  private final List<Segment> segments;
  private final Writer out;
  private final String from;
  private final String to;

  XmlExport(List<Segment> segments, OutputStream stream) {
    this.segments = segments;
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    String source = Annotations.sourceLanguage(segments);
    String target = Annotations.targetLanguage(segments);
    // The two sides need tags, and different ones.
    boolean alike = source.equals(target);
    from = (source.isEmpty() ? "und" : source) + (alike ? "-x-source" : "");
    to = (target.isEmpty() ? "und" : target) + (alike ? "-x-target" : "");
  }

  void tmx() throws IOException {
    out.write(
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <tmx version="1.4">
        <header creationtool="%s" creationtoolversion="1" o-tmf="%<s" datatype="plaintext" \
        segtype="sentence" adminlang="en" srclang="%s"/>
        <body>
        """
            .formatted(TOOL, from));
    for (Segment segment : segments) {
      Map<String, String> fields = Annotations.of(segment);
      out.write("<tu" + attribute("tuid", fields.remove("id")));
      out.write(attribute("changeid", fields.remove("author")));
      if (INSTANT.matcher(segment.metadata().date()).matches()) {
        fields.remove("date");
        out.write(attribute("changedate", segment.metadata().date().replaceAll("[-:]", "")));
      }
      out.write(">\n");
      for (var field : fields.entrySet()) {
        out.write(
            "  <prop type=\"x-" + field.getKey() + "\">" + text(field.getValue()) + "</prop>\n");
      }
      List<String> sides = sides(segment, TMX_CODES);
      out.write("  <tuv xml:lang=\"" + from + "\"><seg>" + sides.get(0) + "</seg></tuv>\n");
      out.write("  <tuv xml:lang=\"" + to + "\"><seg>" + sides.get(1) + "</seg></tuv>\n</tu>\n");
    }
    out.write("</body>\n</tmx>\n");
    out.flush();
  }

  void xliff() throws IOException {
    out.write(
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
        <file original="memory" datatype="plaintext" source-language="%s" target-language="%s" \
        tool-id="%s">
        <header><tool tool-id="%<s" tool-name="%<s"/></header>
        <body>
        """
            .formatted(from, to, TOOL));
    int number = 0;
    for (Segment segment : segments) {
      List<String> sides = sides(segment, XLIFF_CODES);
      String state =
          switch (segment.state()) {
            case TRANSLATED -> "translated";
            case UNTRANSLATED, UNPAIRED -> "needs-translation";
            case NEEDS_REVIEW -> "needs-review-translation";
          };
      // XLIFF's ids must differ, which a memory's need not.
      out.write("<trans-unit id=\"" + ++number + "\" xml:space=\"preserve\">\n");
      out.write("  <source>" + sides.get(0) + "</source>\n");
      out.write("  <target state=\"" + state + "\">" + sides.get(1) + "</target>\n");
      Map<String, String> fields = Annotations.of(segment);
      fields.remove("review");
      if (!fields.isEmpty()) {
        out.write("  <context-group purpose=\"information\">\n");
        for (var field : fields.entrySet()) {
          out.write("    <context context-type=\"x-" + field.getKey() + "\">");
          out.write(text(field.getValue()) + "</context>\n");
        }
        out.write("  </context-group>\n");
      }
      out.write("</trans-unit>\n");
    }
    out.write("</body>\n</file>\n</xliff>\n");
    out.flush();
  }

  /**
   * Both texts, with tags such as {@code <g1>} as inline codes if they would read back the same.
   */
  private static List<String> sides(Segment segment, Map<String, String> codes) {
    var kinds = new ArrayList<String>();
    boolean sound = areCodes(segment.source(), kinds) && areCodes(segment.target(), kinds);
    return Stream.of(segment.source(), segment.target())
        .map(side -> sound ? withCodes(side, codes) : text(side))
        .toList();
  }

  /** Whether the tags are numbered in order, each comes once, and each pair opens and closes. */
  private static boolean areCodes(String side, List<String> kinds) {
    var seen = new HashSet<String>();
    var open = new HashSet<Integer>();
    for (Matcher code = CODE.matcher(side); code.find(); ) {
      int number = Integer.parseInt(code.group(2));
      String kind = code.group(1).replace("/", "");
      if (number == kinds.size() + 1) {
        kinds.add(kind);
      }
      if (number > kinds.size() || !kinds.get(number - 1).equals(kind) || !seen.add(code.group())) {
        return false;
      } else if (code.group(1).equals("g")) {
        open.add(number);
      } else if (kind.equals("g") && !open.remove(number)) {
        return false;
      }
    }
    return open.isEmpty();
  }

  private static String withCodes(String side, Map<String, String> codes) {
    var xml = new StringBuilder();
    int done = 0;
    for (Matcher code = CODE.matcher(side); code.find(); done = code.end()) {
      xml.append(text(side.substring(done, code.start())));
      xml.append(codes.getOrDefault(code.group(1), "").replace("#", code.group(2)));
    }
    return xml + text(side.substring(done));
  }

  private static String text(String plain) {
    return XmlText.content(ControlCodes.escape(plain), UTF_8);
  }

  private static String attribute(String name, @Nullable String value) {
    return value == null
        ? ""
        : " " + name + "=\"" + XmlText.value(ControlCodes.escape(value), UTF_8) + "\"";
  }
}
