package org.taiyaku.core.message;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;

/**
 * One use of a value that the program supplies. Two spellings of one value have one key: the second
 * {@code %s} and {@code %2$s}, or {@code {n}} and {@code {n:>4}}.
 *
 * @param type what printf takes the value to be, or empty
 * @param numbering whether its place or a number of its own says which value it is
 */
record Argument(String key, String type, Numbering numbering, String raw, Span span) {
  enum Numbering {
    BY_PLACE,
    BY_NUMBER,
    BY_NAME
  }

  private static final Pattern PRINTF =
      Pattern.compile(
          "%(?:(?<number>\\d+)\\$|\\((?<name>[^()]+)\\)|<(?!PRI)(?<ruby>\\w+)>)?"
              + "(?<flags>[-+ #',(qI\\d.*$_]*?)"
              + "(?<type><PRI\\w+>|#@\\w+@|(?:hh|ll|I64|[hlLwzjtOE])?[A-Za-z@])");
  private static final Pattern STAR = Pattern.compile("\\*(?:(\\d+)\\$)?");
  private static final Pattern QT = Pattern.compile("%L?(\\d+|n)%?");
  private static final Pattern MUSTACHE = Pattern.compile("\\{\\{+[-& ]*([^\\s,|{}]*).*");
  private static final Pattern BRACED =
      Pattern.compile("(?s)(?:#|\\$(?=\\{\\d))?\\{(?!%)\\s*([^\\s,:!{}]*).*");
  private static final Pattern COUNT_NAME =
      Pattern.compile("(?i)(?<![a-z])n(?![a-z])|num|count|total|amount|quantity");

  /** The arguments of some fragments in order, with those inside their tags. */
  static List<Argument> in(List<Fragment> fragments, Dialect dialect) {
    var reader = new Reader(dialect);
    for (Fragment code : fragments) {
      if (code.is(Role.VARIABLE)) {
        reader.read(code.raw(), code.span());
      } else if (code.is(Role.COUNT)) {
        reader.add("{" + code.name() + "}", "", Numbering.BY_NAME, code.raw(), code.span());
      } else if (code.isTag() && code.raw().contains("=")) {
        String inside = code.raw().substring(1);
        for (MessageNode node : MessageParser.parseFlat(inside, dialect, List.of(), "").nodes()) {
          if (node instanceof Fragment inner && inner.is(Role.VARIABLE)) {
            int start = code.span().start() + 1 + inner.span().start();
            reader.read(inner.raw(), new Span(start, start + inner.raw().length()));
          }
        }
      }
    }
    return reader.arguments;
  }

  boolean isPrintf() {
    return !type.isEmpty();
  }

  /** Whether its type or its name says that it is a count. */
  boolean isSurelyCount() {
    return isPrintf() ? type.matches(".*[du]|<PRI.*") : COUNT_NAME.matcher(key).find();
  }

  private static final class Reader {
    private final Dialect dialect;
    private final List<Argument> arguments = new ArrayList<>();
    private int directives;
    private int braces;

    Reader(Dialect dialect) {
      this.dialect = dialect;
    }

    void read(String raw, Span span) {
      Matcher match = QT.matcher(raw);
      if (match.matches()) {
        add("%" + match.group(1), "", Numbering.BY_NAME, raw, span);
      } else if (match.usePattern(PRINTF).matches()) {
        readPrintf(match, raw, span);
      } else if (match.usePattern(MUSTACHE).matches()) {
        add("{{" + match.group(1) + "}}", "", Numbering.BY_NAME, raw, span);
      } else if (match.usePattern(BRACED).matches()) {
        String name = match.group(1);
        Numbering numbering = name.matches("\\d+") ? Numbering.BY_NUMBER : Numbering.BY_NAME;
        String key = "{" + (name.isEmpty() ? String.valueOf(braces++) : name) + "}";
        add(key, "", name.isEmpty() ? Numbering.BY_PLACE : numbering, raw, span);
      } else {
        add(raw.replaceAll("^\\$\\{(\\w+)\\}$", "\\$$1"), "", Numbering.BY_NAME, raw, span);
      }
    }

    private void readPrintf(Matcher directive, String raw, Span span) {
      String type = typeOf(directive.group("type"));
      for (Matcher star = STAR.matcher(directive.group("flags")); star.find(); ) {
        addNumbered(star.group(1), "*", raw, span);
      }
      if (directive.group("name") != null) {
        add("%(" + directive.group("name") + ")", type, Numbering.BY_NAME, raw, span);
      } else if (directive.group("ruby") != null) {
        add("%{" + directive.group("ruby") + "}", type, Numbering.BY_NAME, raw, span);
      } else if (type.equals("m")
          || (dialect == Dialect.GCC && (type.equals("C") || type.equals("R")))) {
        // These take no value: %m is the text of errno.
        add(raw, type, Numbering.BY_NAME, raw, span);
      } else {
        addNumbered(directive.group("number"), type, raw, span);
      }
    }

    /** Conversions that print one type of value in different ways are one type. */
    private static String typeOf(String written) {
      if (written.startsWith("<PRI")) {
        return "<PRI" + typeOf(written.substring(4, 5)) + written.substring(5);
      }
      String length = written.substring(0, written.length() - 1);
      return switch (written.charAt(length.length())) {
        case 'i' -> length + "d";
        case 'o', 'x', 'X' -> length + "u";
        case 'e', 'f', 'g' -> length.equals("l") ? "f" : length + "f";
        default -> written;
      };
    }

    private void addNumbered(@Nullable String number, String type, String raw, Span span) {
      if (number == null) {
        add(++directives + "$", type, Numbering.BY_PLACE, raw, span);
      } else {
        add(number + "$", type, Numbering.BY_NUMBER, raw, span);
      }
    }

    void add(String key, String type, Numbering numbering, String raw, Span span) {
      arguments.add(new Argument(key, type, numbering, raw, span));
    }
  }
}
