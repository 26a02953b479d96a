package org.taiyaku.core.formats;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;

/** Two {@code .properties} files, matched by key, in the source's order. */
final class Bundles {
  private Bundles() {}

  static List<Segment> read(Path source, Path target, Charset charset) throws IOException {
    Map<String, Segment> sources = entries(source, charset);
    Map<String, Segment> targets = entries(target, charset);
    var segments = new ArrayList<Segment>();
    sources.forEach(
        (key, entry) -> {
          Segment other = targets.get(key);
          segments.add(
              other == null
                  ? entry
                  : Segment.of(other.file(), other.line(), key, entry.source(), other.source()));
        });
    return segments;
  }

  /** Properties parses each entry; it is given one at a time only so that lines are known. */
  private static Map<String, Segment> entries(Path file, Charset charset) throws IOException {
    var entries = new LinkedHashMap<String, Segment>();
    try (var lines = LineInput.open(file, charset)) {
      for (Segment first; (first = lines.read()) != null; ) {
        String start = first.source().stripLeading();
        if (start.startsWith("#") || start.startsWith("!")) {
          continue;
        }
        var entry = new StringBuilder();
        for (Segment line = first; line != null; line = continues(line) ? lines.read() : null) {
          if (line.hasProblem()) {
            throw new InputException(line.file(), line.line(), line.problem());
          }
          entry.append(line.source()).append('\n');
        }
        var parsed = new Properties();
        try {
          parsed.load(new StringReader(entry.toString()));
        } catch (IllegalArgumentException e) {
          throw new InputException(first.location() + ": \\u needs four hexadecimal digits", e);
        }
        for (String key : parsed.stringPropertyNames()) {
          String value = parsed.getProperty(key, "");
          entries.put(key, Segment.of(first.file(), first.line(), key, value, ""));
        }
      }
    }
    return entries;
  }

  private static boolean continues(Segment line) {
    String text = line.source();
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == '\\') {
      end--;
    }
    return (text.length() - end) % 2 == 1;
  }
}
