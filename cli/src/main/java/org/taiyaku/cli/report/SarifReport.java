package org.taiyaku.cli.report;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Finding;

/** SARIF 2.1.0, which code scanning services and editors read. The records have its names. */
public final class SarifReport implements CheckReport {
  private record Text(String text) {}

  private record Rule(String id, Text shortDescription) {}

  private record Driver(String name, String version, List<Rule> rules) {}

  private record Tool(Driver driver) {}

  private record Artifact(String uri) {}

  private record Region(long startLine) {}

  private record PhysicalLocation(Artifact artifactLocation, Region region) {}

  private record Location(PhysicalLocation physicalLocation) {}

  private record Result(String ruleId, String level, Text message, List<Location> locations) {}

  private record Analysis(Tool tool, List<Result> results) {}

  private record Log(String version, List<Analysis> runs) {}

  private final Terminal terminal;
  private final List<Result> results = new ArrayList<>();

  public SarifReport(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void add(CheckedSegment checked) {
    for (Finding finding : checked.open()) {
      var place =
          new PhysicalLocation(
              new Artifact(uri(checked.segment().file())),
              new Region(Math.max(1, checked.segment().line())));
      // In a message, braces hold an argument and brackets a link.
      String text =
          checked.describe(finding).replaceAll("[{}]", "$0$0").replaceAll("[\\[\\]\\\\]", "\\\\$0");
      results.add(
          new Result(
              finding.kind().toString(),
              finding.isOmission() ? "error" : "warning",
              new Text(text),
              List.of(new Location(place))));
    }
  }

  private static String uri(String file) {
    Path path = Path.of(file).toAbsolutePath().normalize();
    // Resolving against the working directory quotes a name as a URI must, a colon in it included.
    URI absolute = path.toUri();
    URI relative = Path.of("").toAbsolutePath().toUri().relativize(absolute);
    return relative.isAbsolute()
        ? absolute.toASCIIString()
        : relative.toASCIIString().replace(":", "%3A");
  }

  @Override
  public void finish(CheckSummary summary) throws IOException {
    List<Rule> rules =
        Arrays.stream(Finding.Kind.values())
            .map(kind -> new Rule(kind.toString(), new Text("Translation fault: " + kind)))
            .toList();
    var tool = new Tool(new Driver("Taiyaku", Taiyaku.version(), rules));
    JsonObject log =
        new Gson()
            .toJsonTree(new Log("2.1.0", List.of(new Analysis(tool, results))))
            .getAsJsonObject();
    log.addProperty("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    terminal.println(log.toString());
  }
}
