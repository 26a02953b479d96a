package org.taiyaku.core.formats.keyed;

import java.io.IOException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LineInput;

/** Java's resource bundles. */
public final class PropertiesFormat extends KeyedFormat {
  @Override
  public String name() {
    return ".properties";
  }

  @Override
  public List<String> extensions() {
    return List.of("properties");
  }

  /** Properties parses each entry; it is given one at a time only so that lines are known. */
  @Override
  protected Map<String, Segment> entries(InputFile file) throws IOException {
    var entries = new LinkedHashMap<String, Segment>();
    try (var lines = new LineInput(file)) {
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
          throw new InputException(
              Kind.INVALID, first.file(), first.line(), "\\u needs four hexadecimal digits", e);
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
