package org.taiyaku.core.formats.lines;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageTags;
import org.taiyaku.core.text.Words;

/** Which columns of a TSV file hold what, counted from 0. {@code id} is −1 if there is none. */
record TsvColumns(int source, int target, int id, int width, boolean headed) {
  private static final String SUFFIX = "(?:[ _-]?(?:text|sentence|segment|string))?(?: ?\\(.*\\))?";
  private static final Pattern SOURCE = Pattern.compile("(?:source|src|original|原文)" + SUFFIX);
  private static final Pattern TARGET =
      Pattern.compile("(?:target|tgt|trg|translation|translated|reference|訳文|译文)" + SUFFIX);
  private static final Pattern ID = Pattern.compile("id|key");
  private static final Pattern TAG = Pattern.compile("([a-z]{2})(?:[-_][a-z0-9]{2,4}){0,2}");
  private static final Map<String, String> CODES_BY_NAME = codesByName();

  /** Reads the layout off the first full row. Rows have {@code width} cells, if it is no header. */
  static TsvColumns of(List<String> row, int width, Corpus.Options options, Segment line) {
    List<String> names = names(row);
    List<Integer> languages = where(names, name -> !language(name).isEmpty());
    int source = named(names, options.from(), SOURCE);
    int target = named(names, options.to(), TARGET);
    boolean ofLanguages = namesLanguages(names);
    boolean headed = isHeader(row, options);
    int columns = headed ? TsvRows.width(row) : width;
    if (!headed) {
      source = -1;
      target = -1;
    } else if (ofLanguages && (source < 0 || target < 0)) {
      requireKnown(options.from(), source, row, line);
      requireKnown(options.to(), target, row, line);
    }
    source = numbered(options.from(), source);
    target = numbered(options.to(), target);
    List<Integer> choices = ofLanguages ? languages : columns == 2 ? List.of(0, 1) : List.of();
    if (choices.size() == 2) {
      source = source >= 0 ? source : choices.get(target == choices.get(0) ? 1 : 0);
      target = target >= 0 ? target : choices.get(source == choices.get(1) ? 0 : 1);
    }
    if (source < 0 || target < 0 || source == target || Math.max(source, target) >= columns) {
      throw new InputException(
          Kind.COLUMN_CHOICE,
          line.file(),
          line.line(),
          ("there are " + columns + " columns" + (headed ? " (" + listed(row) + ")" : ""))
              + "; two must be chosen");
    }
    return new TsvColumns(source, target, headed ? named(names, "", ID) : -1, columns, headed);
  }

  static boolean isHeader(List<String> row, Corpus.Options options) {
    List<String> names = names(row);
    int source = named(names, options.from(), SOURCE);
    int target = named(names, options.to(), TARGET);
    return namesLanguages(names) || (source >= 0 && target >= 0 && source != target);
  }

  /** Whether the options name a column by its number, or by a heading in this row. */
  static boolean isChosenFrom(List<String> row, Corpus.Options options) {
    return Stream.of(options.from(), options.to())
        .anyMatch(wanted -> numbered(wanted, -1) >= 0 || !headed(names(row), wanted).isEmpty());
  }

  private static boolean namesLanguages(List<String> names) {
    long languages = names.stream().filter(name -> !language(name).isEmpty()).distinct().count();
    return languages > 1 && 2 * languages >= TsvRows.width(names);
  }

  private static List<String> names(List<String> row) {
    return row.stream().map(cell -> Words.strip(cell).toLowerCase(Locale.ROOT)).toList();
  }

  private static void requireKnown(String wanted, int column, List<String> row, Segment line) {
    if (!wanted.isEmpty() && numbered(wanted, column) < 0) {
      throw new InputException(
          Kind.COLUMN_CHOICE,
          line.file(),
          line.line(),
          "no one column is " + wanted + "; there are " + listed(row));
    }
  }

  private static String listed(List<String> row) {
    return String.join(", ", row).replace('\n', ' ');
  }

  private static List<Integer> headed(List<String> names, String wanted) {
    List<Integer> found = where(names, name -> !name.isEmpty() && name.equalsIgnoreCase(wanted));
    if (found.isEmpty() && !wanted.isEmpty()) {
      found = where(names, name -> LanguageTags.related(language(name), LanguageTags.tag(wanted)));
    }
    return found;
  }

  private static int named(List<String> names, String wanted, Pattern role) {
    List<Integer> found = headed(names, wanted);
    found = found.isEmpty() ? where(names, role.asMatchPredicate()) : found;
    return found.size() == 1 ? found.get(0) : -1;
  }

  private static int numbered(String wanted, int otherwise) {
    return wanted.matches("[1-9]\\d{0,3}") ? Integer.parseInt(wanted) - 1 : otherwise;
  }

  private static List<Integer> where(List<String> names, Predicate<String> test) {
    return IntStream.range(0, names.size()).filter(i -> test.test(names.get(i))).boxed().toList();
  }

  /** The language that a heading names, or empty. "id" heads numbers more often than Indonesian. */
  private static String language(String name) {
    Matcher tag = TAG.matcher(name);
    boolean isTag = tag.matches() && CODES_BY_NAME.containsValue(tag.group(1));
    return isTag && !name.equals("id")
        ? LanguageTags.tag(name)
        : CODES_BY_NAME.getOrDefault(name, "");
  }

  private static Map<String, String> codesByName() {
    var codes = new HashMap<String, String>(Map.of("日本語", "ja", "英語", "en", "中文", "zh"));
    Arrays.stream(Locale.getISOLanguages())
        .forEach(
            code -> {
              String name = Locale.forLanguageTag(code).getDisplayLanguage(Locale.ENGLISH);
              codes.putIfAbsent(name.toLowerCase(Locale.ROOT), code);
            });
    return Map.copyOf(codes);
  }
}
