package org.taiyaku.benchmarks.lessons;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the pages, and compares their numbers with computed ones. */
public final class Docs {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path LESSONS = ROOT.resolve("docs/lessons");

  private Docs() {}

  public static Page read(Path file) {
    try {
      return Page.read(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Page lesson(String name) {
    return read(LESSONS.resolve(name + ".md"));
  }

  public static List<Path> filesUnder(Path directory, String extension) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files.filter(file -> file.toString().endsWith(extension)).sorted().toList();
    }
  }

  /** A decimal must be the value, rounded. An integer or a fraction must be the value itself. */
  public static void assertShown(String cell, double value) {
    int point = cell.indexOf('.');
    double rounding = point < 0 ? 0 : 0.5 * Math.pow(10, point + 1 - cell.length());
    assertEquals(Page.number(cell), value, rounding + 1e-5 * Math.abs(value), "the page's " + cell);
  }

  public static void assertShown(List<String> cells, double... values) {
    assertEquals(cells.size(), values.length, cells.toString());
    for (int k = 0; k < values.length; k++) {
      assertShown(cells.get(k), values[k]);
    }
  }

  public static float[] floats(double... values) {
    var floats = new float[values.length];
    for (int k = 0; k < values.length; k++) {
      floats[k] = (float) values[k];
    }
    return floats;
  }

  public static double[] doubles(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(k -> values[k]).toArray();
  }
}
