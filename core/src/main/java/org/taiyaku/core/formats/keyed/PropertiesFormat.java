package org.taiyaku.core.formats.keyed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.language.Language;

/** Java's resource bundles. */
public final class PropertiesFormat extends KeyedFormat<PropertiesFormat.Parsed> {
  // A comment, or an entry with the lines that a backslash joins to it.
  private static final Pattern LOGICAL_LINE =
      Pattern.compile(
          "(?s)\\G[ \\t\\f\\r\\n]*+(?:[#!][^\\r\\n]*+|((?:[^\\\\\\r\\n]++|\\\\(?:\\r\\n|.)?)++))");
  private static final Pattern KEY =
      Pattern.compile("(?s)(?:[^\\\\=:\\s]++|\\\\.)*+[ \\t\\f]*+[=:]?[ \\t\\f]*+");
  private static final Pattern ARGUMENT = Pattern.compile("\\{\\d");

  /**
   * A bundle.
   *
   * @param source its text
   * @param entries its values
   * @param places where each entry is in the text
   */
  protected record Parsed(
      TextFile source, Map<String, Entry> entries, Map<String, MatchResult> places)
      implements Bundle {
    @Override
    public String file() {
      return source.name();
    }

    /** Whether other characters than ASCII's must be, or by the file's habit are, escaped. */
    boolean escapesUnicode() {
      return !source.charset().name().startsWith("UTF") || source.text().contains("\\u");
    }

    /** The key and the separator, as they are written. */
    String start(String key) {
      Matcher start = KEY.matcher(Objects.requireNonNull(places.get(key)).group(1));
      String written = start.lookingAt() ? start.group() : "";
      return written.matches("(?s).*(?<!\\\\)[=:\\s]") ? written : written + "=";
    }
  }

  public PropertiesFormat() {
    super(".properties", "properties");
  }

  /** Properties parses each entry; it is given one at a time only so that places are known. */
  @Override
  protected Parsed parse(byte[] bytes, InputFile file) throws IOException {
    var parsed = new Parsed(decode(bytes, file), new LinkedHashMap<>(), new HashMap<>());
    IntUnaryOperator lines = parsed.source.lines();
    for (Matcher line = LOGICAL_LINE.matcher(parsed.source.text()); line.find(); ) {
      if (line.group(1) == null) {
        continue;
      }
      int number = lines.applyAsInt(line.start(1));
      var entry = new Properties();
      try {
        entry.load(new StringReader(line.group(1)));
      } catch (IllegalArgumentException e) {
        throw new InputException(
            Kind.INVALID, file.name(), number, "\\u needs four hexadecimal digits", e);
      }
      for (String key : entry.stringPropertyNames()) {
        String text = entry.getProperty(key, "");
        String syntax = ARGUMENT.matcher(text).find() ? "java" : "";
        parsed.entries.put(key, new Bundle.Entry(text, number, syntax, false));
        parsed.places.put(key, line.toMatchResult());
      }
    }
    return parsed;
  }

  /** As ResourceBundle does: UTF-8, and ISO-8859-1 where that fails. */
  private static TextFile decode(byte[] bytes, InputFile file) {
    try {
      return TextFile.of(bytes, file);
    } catch (InputException e) {
      if (!file.options().charset().equals(UTF_8)) {
        throw e;
      }
      return TextFile.of(bytes, file.name(), ISO_8859_1);
    }
  }

  @Override
  protected byte[] empty(Parsed source, Language language) {
    return new byte[0];
  }

  @Override
  protected byte[] filled(Parsed source, Parsed target, Map<String, String> texts) {
    String text = target.source.text();
    Parsed model = text.isEmpty() ? source : target;
    var splices = new Splices(text);
    var added = new StringBuilder();
    texts.forEach(
        (key, translation) -> {
          String value = escape(translation, model.escapesUnicode());
          MatchResult place = target.places.get(key);
          if (place == null) {
            added.append(source.start(key)).append(value).append(model.source.newline());
          } else {
            splices.replace(place.start(1), place.end(1), target.start(key) + value);
          }
        });
    // A last line that ends in a backslash would take the next for its own.
    String gap = model.source.newline().repeat(text.stripTrailing().endsWith("\\") ? 1 : 0);
    return target.source.encode(
        TextFile.withLines(splices.apply(), added.isEmpty() ? "" : gap + added));
  }

  private static String escape(String text, boolean unicode) {
    var escaped = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      int simple = "\\\n\r\t\f".indexOf(c);
      if (simple >= 0) {
        escaped.append('\\').append("\\nrtf".charAt(simple));
      } else if (c < ' ' || (c > '~' && unicode)) {
        escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        escaped.append(escaped.isEmpty() && " =:".indexOf(c) >= 0 ? "\\" : "").append(c);
      }
    }
    return escaped.toString();
  }
}
