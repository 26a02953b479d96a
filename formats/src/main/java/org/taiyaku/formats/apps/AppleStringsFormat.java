package org.taiyaku.formats.apps;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.keyed.Bundle;
import org.taiyaku.core.formats.keyed.KeyedFormat;
import org.taiyaku.core.language.Language;

/** Apple's {@code "key" = "value";} files. */
public final class AppleStringsFormat extends KeyedFormat<AppleStringsFormat.Parsed> {
  private static final String GAP = "(?:\\s++|/\\*.*?\\*/|//[^\\r\\n]*+)*+";
  private static final String STRING = "(\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\w.$:-]++)";
  private static final Pattern BETWEEN = Pattern.compile("(?s)" + GAP);
  private static final Pattern ENTRY =
      Pattern.compile("(?s)" + STRING + GAP + "(?:=" + GAP + STRING + GAP + ")?;");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:[Uu](\\p{XDigit}{4})|(.))");
  private static final String LETTERS = "nrt\"\\";
  private static final String ESCAPED = "\n\r\t\"\\";

  /**
   * A file of strings.
   *
   * @param source its text
   * @param entries its values
   * @param places where each entry is in the text, with its key and its value as groups
   */
  protected record Parsed(
      TextFile source, Map<String, Entry> entries, Map<String, MatchResult> places)
      implements Bundle {
    @Override
    public String file() {
      return source.name();
    }
  }

  public AppleStringsFormat() {
    super("Apple .strings", "strings");
  }

  @Override
  protected Parsed parse(byte[] bytes, InputFile file) {
    var parsed = new Parsed(TextFile.of(bytes, file), new LinkedHashMap<>(), new HashMap<>());
    String text = parsed.source.text();
    IntUnaryOperator lines = parsed.source.lines();
    Matcher between = BETWEEN.matcher(text);
    Matcher entry = ENTRY.matcher(text);
    for (int at = 0; between.find(at) && between.end() < text.length(); at = entry.end()) {
      int line = lines.applyAsInt(between.end());
      if (!entry.region(between.end(), text.length()).lookingAt()) {
        throw new InputException(file.name(), line, "expected \"key\" = \"value\";");
      }
      String key = unquote(entry.group(1));
      parsed.entries.put(
          key, Bundle.Entry.of(entry.group(2) == null ? key : unquote(entry.group(2)), line));
      parsed.places.put(key, entry.toMatchResult());
    }
    return parsed;
  }

  private static String unquote(String written) {
    String inside = written.startsWith("\"") ? written.substring(1, written.length() - 1) : written;
    return ESCAPE.matcher(inside).replaceAll(escape -> Matcher.quoteReplacement(resolve(escape)));
  }

  private static String resolve(MatchResult escape) {
    if (escape.group(1) != null) {
      return Character.toString(Integer.parseInt(escape.group(1), 16));
    }
    int letter = LETTERS.indexOf(escape.group(2));
    return letter < 0 ? escape.group(2) : ESCAPED.substring(letter, letter + 1);
  }

  private static String quote(String text) {
    var quoted = new StringBuilder("\"");
    for (int c : text.codePoints().toArray()) {
      if (ESCAPED.indexOf(c) >= 0) {
        quoted.append('\\').append(LETTERS.charAt(ESCAPED.indexOf(c)));
      } else {
        quoted.append(c < ' ' ? String.format(Locale.ROOT, "\\U%04X", c) : Character.toString(c));
      }
    }
    return quoted + "\"";
  }

  @Override
  protected byte[] empty(Parsed source, Language language) {
    return source.source.encode("");
  }

  @Override
  protected byte[] filled(Parsed source, Parsed target, Map<String, String> texts) {
    String text = target.source.text();
    String newline = (text.isEmpty() ? source : target).source.newline();
    var splices = new Splices(text);
    var added = new StringBuilder();
    texts.forEach(
        (key, translation) -> {
          MatchResult place = target.places.get(key);
          if (place == null) {
            added.append(quote(key) + " = " + quote(translation) + ";" + newline);
          } else {
            splices.replace(place.start(2), place.end(2), quote(translation));
          }
        });
    return target.source.encode(TextFile.withLines(splices.apply(), added.toString()));
  }
}
