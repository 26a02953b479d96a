package org.taiyaku.core.formats.lines;

import java.text.Normalizer;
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
import org.taiyaku.core.formats.base.Annotations;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

/**
 * Which columns of a table hold what, counted from 0.
 *
 * @param source the source's column
 * @param target the translation's column
 * @param fields the columns of the id, the context and, in an exported table, the other metadata
 * @param width how many columns there are
 * @param headed whether the row that showed this is a header, not data
 * @param languages the languages that the header names
 */
public record Columns(
    int source,
    int target,
    Map<String, Integer> fields,
    int width,
    boolean headed,
    Segment.Metadata languages) {
  private static final String SUFFIX = "(?:[ _-]?(?:text|sentence|segment|string))?(?: ?\\(.*\\))?";
  private static final Pattern SOURCE = Pattern.compile("(?:source|src|original|原文)" + SUFFIX);
  private static final Pattern TARGET =
      Pattern.compile("(?:target|tgt|trg|translation|translated|reference|訳文|译文)" + SUFFIX);
  private static final Pattern ROLE_IN_LANGUAGE =
      Pattern.compile("(?:source|target|translation|original)[a-z ]*\\((.+)\\)");
  private static final Pattern HEADING =
      Pattern.compile("[\\p{L}\\p{M}\\w@-]+(?: \\S+)?(?: ?[(\\[].+)?");
  private static final Pattern ID = Pattern.compile("id|key");

  /** Reads the layout off the first full row. Rows have {@code width} cells, if it is no header. */
  public static Columns of(List<String> row, int width, Corpus.Options options, Segment line) {
    if (!isHeader(row, options)) {
      return unheaded(width, 0, options, line);
    }
    List<String> names = names(row);
    int source = named(names, options.from(), SOURCE);
    int target = named(names, options.to(), TARGET);
    boolean ofLanguages = namesLanguages(names);
    if (ofLanguages && (source < 0 || target < 0)) {
      requireKnown(options.from(), source, row, line);
      requireKnown(options.to(), target, row, line);
    }
    List<Integer> languages = where(names, name -> !language(name).isEmpty());
    Columns chosen =
        choose(
                source,
                target,
                ofLanguages ? languages : width(row) == 2 ? List.of(0, 1) : List.of(),
                width(row),
                options)
            .require(line, " (" + listed(row) + ")");
    var named =
        Segment.Metadata.NONE.withLanguages(
            LanguageChoice.canonical(language(names.get(chosen.source))),
            LanguageChoice.canonical(language(names.get(chosen.target))));
    return new Columns(chosen.source, chosen.target, fields(names), chosen.width, true, named);
  }

  /** The layout of a table with no header, whose columns before {@code first} are empty. */
  public static Columns unheaded(int width, int first, Corpus.Options options, Segment line) {
    List<Integer> used = IntStream.range(first, width).boxed().toList();
    return choose(-1, -1, used, width, options).require(line, "");
  }

  /**
   * A number in the options outranks a heading. Of two choices, a side takes the one that is left.
   */
  private static Columns choose(
      int namedSource, int namedTarget, List<Integer> choices, int width, Corpus.Options options) {
    int source = numbered(options.from(), namedSource);
    int target = numbered(options.to(), namedTarget);
    if (choices.size() == 2) {
      source = source >= 0 ? source : choices.get(target == choices.get(0) ? 1 : 0);
      target = target >= 0 ? target : choices.get(source == choices.get(1) ? 0 : 1);
    } else if (source < 0 && choices.indexOf(target) > 0 && target == namedTarget) {
      // Of several languages the first is the source, unless another is chosen.
      source = choices.get(0);
    }
    return new Columns(source, target, Map.of(), width, false, Segment.Metadata.NONE);
  }

  private Columns require(Segment line, String headings) {
    if (source < 0 || target < 0 || source == target || Math.max(source, target) >= width) {
      String problem = "there are " + width + " columns" + headings + "; two must be chosen";
      throw new InputException(Kind.COLUMN_CHOICE, line.file(), line.line(), problem);
    }
    return this;
  }

  /** Whether a header has a column for the options' target. */
  public static boolean hasTarget(List<String> row, Corpus.Options options) {
    List<String> names = names(row);
    return !headed(names, options.to()).isEmpty() || named(names, "", TARGET) >= 0;
  }

  private static Map<String, Integer> fields(List<String> names) {
    var fields = new HashMap<String, Integer>();
    for (String name :
        names.containsAll(Annotations.NAMES) ? Annotations.NAMES : List.of("context")) {
      fields.put(name, names.indexOf(name));
    }
    fields.put("id", named(names, "", ID));
    return Map.copyOf(fields);
  }

  /** Whether export wrote the table, so that its quoting and escapes are known. */
  boolean isExported() {
    return fields.size() == Annotations.NAMES.size();
  }

  /** The segment in a row. */
  public Segment segment(List<String> cells, String file, long line) {
    Segment segment = Segment.of(file, line, "", text(cells, source), text(cells, target));
    return headed
        ? Annotations.apply(
            segment.withMetadata(languages), name -> text(cells, fields.getOrDefault(name, -1)))
        : segment;
  }

  private String text(List<String> cells, int column) {
    String cell = column >= 0 && column < cells.size() ? cells.get(column) : "";
    return isExported() ? TsvExport.text(cell) : cell;
  }

  /** The number of a row's cells up to the last that is not blank. */
  public static int width(List<String> cells) {
    int width = cells.size();
    while (width > 0 && Words.isBlank(cells.get(width - 1))) {
      width--;
    }
    return width;
  }

  /** Whether a row names two languages, or the roles of source and target. */
  public static boolean isHeader(List<String> row, Corpus.Options options) {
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
    long languages =
        names.stream().map(Columns::language).filter(t -> !t.isEmpty()).distinct().count();
    long filled = names.stream().filter(name -> !name.isEmpty()).count();
    return (languages > 1 && (2 * languages >= filled || named(names, "", ID) >= 0))
        || (languages == 1 && names.contains("key"));
  }

  private static List<String> names(List<String> row) {
    return row.stream()
        .map(
            cell ->
                Words.strip(Words.normalise(cell, Normalizer.Form.NFKC)).toLowerCase(Locale.ROOT))
        .toList();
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
      found =
          where(names, name -> LanguageChoice.related(language(name), LanguageChoice.tag(wanted)));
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
    Matcher role = ROLE_IN_LANGUAGE.matcher(name);
    if (role.matches()) {
      return LanguageChoice.tag(Language.of(role.group(1)).tag());
    }
    // Many a short word, such as "cat", is also a language's three-letter code.
    boolean possible =
        !name.equals("id") && !name.matches("[a-z]{3}") && HEADING.matcher(name).matches();
    return possible ? LanguageChoice.tag(Language.of(name).tag()) : "";
  }
}
