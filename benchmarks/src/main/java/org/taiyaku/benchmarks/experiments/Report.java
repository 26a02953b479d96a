package org.taiyaku.benchmarks.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** An experiment's results: a Markdown page and its plots, in one directory. */
final class Report {
  private final StringBuilder page = new StringBuilder();
  private final Map<String, Plot> plots = new LinkedHashMap<>();

  Report(String title) {
    page.append("# ").append(title).append('\n');
  }

  Report heading(String heading) {
    return text("## " + heading);
  }

  Report text(String paragraph) {
    page.append('\n').append(paragraph).append('\n');
    return this;
  }

  Report table(Table table) {
    return text(table.toString().stripTrailing());
  }

  /** Shows a plot, which is saved as {@code name.svg}. */
  Report plot(String name, Plot plot) {
    plots.put(name + ".svg", plot);
    return text("![" + name + "](" + name + ".svg)");
  }

  /** Writes {@code README.md} and the plots, and returns the page's path. */
  Path write(Path directory) throws IOException {
    Files.createDirectories(directory);
    for (Map.Entry<String, Plot> plot : plots.entrySet()) {
      Files.writeString(directory.resolve(plot.getKey()), plot.getValue().toSvg());
    }
    return Files.writeString(directory.resolve("README.md"), page);
  }
}
