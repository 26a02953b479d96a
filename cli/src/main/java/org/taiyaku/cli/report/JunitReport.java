package org.taiyaku.cli.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.output.Terminal;

/**
 * JUnit's XML, which most build servers show: a suite for each file, and a case for each segment.
 */
public final class JunitReport implements CheckReport {
  private static final Pattern NOT_IN_XML =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\x{fffe}\\x{ffff}&&[^\t\n]]");

  /** The outcome is the name of the case's child element, or empty if it passed. */
  private record Case(String name, long line, String outcome, String message, String details) {}

  private final Terminal terminal;
  private final Map<String, List<Case>> byFile = new LinkedHashMap<>();

  public JunitReport(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void add(CheckedSegment checked) {
    String outcome = "";
    String message = "";
    if (checked.isFlagged()) {
      outcome = "failure";
      message =
          checked.open().stream()
              .map(finding -> finding.kind().toString())
              .distinct()
              .collect(joining(", "));
    } else if (checked.whyUnchecked().isPresent()) {
      outcome = "error";
      message = checked.whyUnchecked().orElseThrow();
    } else if (checked.isUntranslated() || checked.isUnjudged()) {
      outcome = "skipped";
      message = Json.name(checked.check().status());
    }
    String details = checked.open().stream().map(checked::describe).collect(joining("\n\n"));
    byFile
        .computeIfAbsent(checked.segment().file(), file -> new ArrayList<>())
        .add(new Case(checked.place(), checked.segment().line(), outcome, message, details));
  }

  @Override
  public void finish(CheckSummary summary) throws IOException {
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      start(xml, "testsuites", "name", "Taiyaku");
      for (Map.Entry<String, List<Case>> file : byFile.entrySet()) {
        writeSuite(xml, file.getKey(), file.getValue());
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
    terminal.println(text.toString());
  }

  private static void writeSuite(XMLStreamWriter xml, String file, List<Case> cases)
      throws XMLStreamException {
    start(
        xml,
        "testsuite",
        "name",
        file,
        "tests",
        cases.size(),
        "failures",
        count(cases, "failure"),
        "errors",
        count(cases, "error"),
        "skipped",
        count(cases, "skipped"));
    for (Case each : cases) {
      start(xml, "testcase", "name", each.name, "classname", file, "file", file, "line", each.line);
      if (!each.outcome.isEmpty()) {
        start(xml, each.outcome, "message", each.message);
        xml.writeCharacters(legal(each.details));
        xml.writeEndElement();
      }
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static long count(List<Case> cases, String outcome) {
    return cases.stream().filter(each -> each.outcome.equals(outcome)).count();
  }

  /** Opens an element on a new line, with attributes given as name, value, name, value. */
  private static void start(XMLStreamWriter xml, String name, Object... attributes)
      throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(name);
    for (int n = 0; n < attributes.length; n += 2) {
      xml.writeAttribute(attributes[n].toString(), legal(attributes[n + 1].toString()));
    }
  }

  private static String legal(String text) {
    return NOT_IN_XML.matcher(text).replaceAll("·");
  }
}
