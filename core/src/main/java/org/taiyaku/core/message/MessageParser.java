package org.taiyaku.core.message;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.MessageNode.Branch;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.message.MessageNode.Selection;
import org.taiyaku.core.text.Syntax;
import org.taiyaku.core.text.Tags;
import org.taiyaku.core.text.Words;

/** Cuts a message into text and code, in one pass and with no going back. */
final class MessageParser {
  static final String LONE_PERCENT = "a percent sign must be written %%";

  private static final int MAX_DEPTH = 20;
  private static final String CODE_STARTS = "%{$<&#[@:_\\";
  private static final Pattern SELECTION =
      Pattern.compile(
          "\\{\\s{0,99}+([\\p{L}\\w.]{1,64}+)\\s{0,99}+,\\s{0,99}+(plural|selectordinal|select)"
              + "\\s{0,99}+,(?:\\s{0,99}+offset:\\s{0,9}+\\d{1,9})?");
  private static final Pattern BRANCH = Pattern.compile("\\s*+([^\\s{}]{1,64}+)\\s*+\\{");
  private static final Pattern SELECTION_END = Pattern.compile("\\s*+\\}");
  private static final Pattern PLURAL_KEY =
      Pattern.compile("zero|one|two|few|many|other|=[-\\d.]+");
  private static final Pattern QUOTATION = Pattern.compile("'[{}#](?:[^']++|'')*+'");
  private static final Pattern BREAK_HINT = Pattern.compile("&(?:shy|lrm|rlm);|<wbr ?/?>");
  private static final Pattern SECTION =
      Pattern.compile("\\{\\{([#^/]) ?([\\w.]{1,64}+)[^{}]{0,64}+\\}\\}");
  private static final Pattern SIGN = Pattern.compile("&.*|%[%<>{}]");
  // Variables that are no word of their own to a tokeniser, which has no flag to go by.
  private static final Pattern RARER_VARIABLE =
      Pattern.compile(
          "(?<![\\w!$%])\\$(?:t?\\([^()]{1,200}+\\)|[A-Za-z_]\\w{0,64}+(?:\\$(?!\\w))?)"
              + "|#\\{[\\w.@]{1,64}+\\}|\\\\\\([\\w.]{1,64}+\\)"
              + "|\\[X\\d{1,9}X\\]|\\[\\[[\\w.]{1,64}+\\]\\]"
              + "|(?<!\\w)(?:@[A-Za-z_]\\w{1,64}+@|__[A-Z][A-Z\\d]{0,32}__)(?!\\w)"
              + "|(?<![^\\s(\"'“„«‘>]):[a-z][a-z_]{1,32}+(?![:\\p{L}])"
              + "|\\{%[^{}%]{1,200}+%\\}|<%=?[ \\w.@]{3,200}(?<= )%>");

  /**
   * A message's parts.
   *
   * @param faults what a program would refuse or misprint, each with its first place
   */
  record Parsed(Dialect dialect, List<MessageNode> nodes, Map<String, Span> faults) {}

  private final String text;
  private final Dialect dialect;
  private final Matcher matcher;
  private final List<Matcher> ownVariables = new ArrayList<>();
  private final Map<String, Span> faults = new LinkedHashMap<>();
  private boolean readsSelections;
  private boolean broken;
  private int at;

  private MessageParser(String text, Dialect dialect, List<Pattern> variables) {
    this.text = text;
    this.dialect = dialect;
    matcher = SIGN.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
    variables.stream().map(p -> p.matcher(text)).filter(Matcher::find).forEach(ownVariables::add);
  }

  static Parsed parse(String text, Dialect dialect, List<Pattern> variables) {
    Matcher selection = SELECTION.matcher(text);
    if (text.indexOf('{') < 0 || !selection.find()) {
      return parseFlat(text, dialect, variables, "");
    }
    var parser = new MessageParser(text, Dialect.ICU, variables);
    parser.readsSelections = true;
    List<MessageNode> nodes = parser.nodes(0, "");
    if (!parser.broken) {
      return new Parsed(Dialect.ICU, nodes, parser.faults);
    }
    Parsed flat = parseFlat(text, Dialect.ANY, variables, "");
    var place = new Span(selection.start(), selection.end());
    return new Parsed(Dialect.ANY, flat.nodes, Map.of("the plural or select is broken", place));
  }

  /** Reads text with no selections. {@code count} is what {@code #} stands for, or empty. */
  static Parsed parseFlat(String text, Dialect dialect, List<Pattern> variables, String count) {
    var parser = new MessageParser(text, dialect, variables);
    return new Parsed(dialect, parser.nodes(0, count), parser.faults);
  }

  private List<MessageNode> nodes(int depth, String count) {
    var nodes = new ArrayList<MessageNode>();
    int textStart = at;
    while (at < text.length() && !broken && !(depth > 0 && text.charAt(at) == '}')) {
      int start = at;
      MessageNode code = code(depth, count);
      if (code != null) {
        addText(nodes, textStart, start);
        nodes.add(code);
        textStart = at;
      } else {
        skipText();
      }
    }
    addText(nodes, textStart, at);
    return nodes;
  }

  private void addText(List<MessageNode> nodes, int start, int end) {
    if (start < end) {
      String raw = text.substring(start, end);
      nodes.add(new Fragment(Role.TEXT, new Span(start, end), raw, raw, ""));
    }
  }

  /** Passes one character, or a whole address, in which %20 is no variable. */
  private void skipText() {
    char c = text.charAt(at);
    if (dialect == Dialect.ANY && text.startsWith("http", at) && matches(Syntax.ADDRESS)) {
      int dollar = matcher.group().indexOf('$');
      at = dollar < 0 ? matcher.end() : at + dollar;
      return;
    } else if (c == '%' && !text.startsWith("%'", at)) {
      fault(dialect.isPrintf() || dialect == Dialect.ANY, LONE_PERCENT);
    } else if (c == '{' || c == '}') {
      fault(
          dialect == Dialect.BRACES || (c == '{' && dialect.quotesWithApostrophes()),
          "a brace belongs to no variable");
    } else if (c == '\'') {
      fault(
          dialect == Dialect.JAVA || (dialect == Dialect.ICU && text.startsWith("'{", at)),
          "an apostrophe must be doubled");
    }
    at++;
  }

  private void fault(boolean applies, String fault) {
    if (applies) {
      faults.putIfAbsent(fault, new Span(at, at + 1));
    }
  }

  private @Nullable MessageNode code(int depth, String count) {
    char c = text.charAt(at);
    int ownEnd = ownVariableEnd();
    if (ownEnd > at) {
      return variable(Role.VARIABLE, ownEnd);
    } else if (Words.isInvisible(c)) {
      return take(Role.INVISIBLE, at + 1, "", "");
    } else if (isDoubled(c)) {
      return take(Role.TEXT, at + 2, String.valueOf(c), "");
    } else if (c == '\'' && dialect.quotesWithApostrophes()) {
      boolean quotes = (!count.isEmpty() || !text.startsWith("'#", at)) && matches(QUOTATION);
      return quotes ? variable(Role.LOOKALIKE, matcher.end()) : null;
    } else if (CODE_STARTS.indexOf(c) < 0) {
      return null;
    } else if (c == '#' && !count.isEmpty()) {
      return take(Role.COUNT, at + 1, "%d", count);
    } else if (readsSelections && matches(SELECTION)) {
      return selection(depth + 1);
    }
    return markupOrVariable(c, depth);
  }

  private boolean isDoubled(char c) {
    boolean escapes =
        c == '\''
            ? dialect.quotesWithApostrophes()
            : (c == '{' || c == '}') && dialect == Dialect.BRACES;
    return escapes && at + 1 < text.length() && text.charAt(at + 1) == c;
  }

  private @Nullable Fragment markupOrVariable(char c, int depth) {
    // Where braces are the syntax, the $ of ${0} and the % of %{n} are text.
    boolean bracesAreSyntax = dialect == Dialect.BRACES || dialect.quotesWithApostrophes();
    if (matches(dialect.variable())) {
      return variable(Role.VARIABLE, matcher.end());
    } else if (matches(BREAK_HINT)) {
      return take(Role.INVISIBLE, matcher.end(), "", "");
    } else if (!bracesAreSyntax && matches(SECTION)) {
      Role role = matcher.group(1).equals("/") ? Role.CLOSING_TAG : Role.OPENING_TAG;
      return take(role, matcher.end(), standIn(matcher.group()), "{" + matcher.group(2));
    } else if (!matches(RARER_VARIABLE) && !matches(Syntax.PLACEHOLDER)) {
      // Inside a selection, an unknown brace leaves no way to tell where a branch ends.
      broken |= c == '{' && depth > 0;
      return null;
    }
    String raw = matcher.group();
    if (c == '<' && !raw.startsWith("<%")) {
      Role role = Tags.closes(raw) ? Role.CLOSING_TAG : Role.OPENING_TAG;
      return take(Tags.isLone(raw) ? Role.LONE_TAG : role, matcher.end(), raw, Tags.name(raw));
    } else if (bracesAreSyntax && (raw.contains("{") || raw.contains("}"))) {
      // Angular has {{name}} inside its ICU messages.
      broken |= c == '{' && depth > 0 && !raw.startsWith("{{");
      return readsSelections && raw.startsWith("{{")
          ? variable(Role.VARIABLE, matcher.end())
          : null;
    } else if (SIGN.matcher(raw).matches()) {
      return take(Role.SIGN, matcher.end(), raw, "");
    }
    return variable(dialect == Dialect.ANY ? Role.VARIABLE : Role.LOOKALIKE, matcher.end());
  }

  /** Where a variable of the user's that starts here ends. Each pattern passes the text once. */
  private int ownVariableEnd() {
    if (ownVariables.isEmpty()) {
      return at;
    }
    ownVariables.removeIf(own -> own.start() < at && !own.find(at));
    return ownVariables.stream()
        .filter(own -> own.start() == at)
        .mapToInt(Matcher::end)
        .max()
        .orElse(at);
  }

  private Selection selection(int depth) {
    int start = at;
    String header = matcher.group();
    String argument = matcher.group(1);
    String type = matcher.group(2);
    boolean counts = !type.equals("select");
    at = matcher.end();
    var branches = new ArrayList<Branch>();
    while (depth <= MAX_DEPTH && !broken && matches(BRANCH)) {
      String key = matcher.group(1);
      at = matcher.end();
      fault(counts && !PLURAL_KEY.matcher(key).matches(), key + " is no plural category");
      branches.add(new Branch(key, nodes(depth, counts ? argument : "")));
      at = Math.min(text.length(), at + 1);
    }
    broken |= branches.isEmpty() || !matches(SELECTION_END);
    at = broken ? at : matcher.end();
    var span = new Span(start, at);
    if (branches.stream().noneMatch(branch -> branch.key().equals("other"))) {
      faults.putIfAbsent("the branch \"other\" is missing", span);
    }
    return new Selection(span, header, argument, type, branches);
  }

  private Fragment variable(Role role, int end) {
    String raw = text.substring(at, end);
    return take(role, end, standIn(raw), "");
  }

  /**
   * The word that an engine sees: the variable itself if every tokeniser keeps that whole, or else
   * its letters in braces, so that both sides of a pair get the same word.
   */
  private static String standIn(String raw) {
    if (Syntax.PLACEHOLDER.matcher(raw).matches() && raw.chars().noneMatch(Words::isSpace)) {
      return raw;
    }
    String letters = raw.replaceAll("\\W", "");
    return "{"
        + (letters.isEmpty() ? "x" : letters.substring(0, Math.min(30, letters.length())))
        + "}";
  }

  private Fragment take(Role role, int end, String shown, String name) {
    var span = new Span(at, end);
    at = end;
    return new Fragment(role, span, span.in(text), shown, name);
  }

  private boolean matches(Pattern pattern) {
    return matcher.usePattern(pattern).region(at, text.length()).lookingAt();
  }
}
