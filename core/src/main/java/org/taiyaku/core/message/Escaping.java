package org.taiyaku.core.message;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.message.OutputWords.Unit;

/** Writes a translation's text so that the program takes none of it for code. */
final class Escaping {
  private static final Pattern QUOTED_IN_PLURAL = Pattern.compile("[{}#][{}#']*+|'");
  private static final Pattern QUOTED = Pattern.compile("[{}][{}']*+|'");
  // The variables that a letter or digit beside them would become a part of.
  private static final Pattern OPEN_END = Pattern.compile("[$:]\\w+|%L?\\d+|%\\w+%|@\\w+@|__\\w+");
  private static final Pattern OPEN_START = Pattern.compile("\\$[^{].*|[:@_].*");

  private final Prose.Context context;
  private final boolean escapesAmpersand;
  private final boolean escapesLessThan;
  private final StringBuilder written = new StringBuilder();
  private final StringBuilder pending = new StringBuilder();
  private String lastCode = "";

  private Escaping(Prose source) {
    context = source.context();
    String text =
        String.join(
            "",
            source.fragments().stream().filter(f -> f.is(Role.TEXT)).map(Fragment::raw).toList());
    escapesAmpersand = context.inMarkup() && !text.contains("&") && context.keyMark() != '&';
    escapesLessThan = context.inMarkup() && !text.contains("<");
  }

  static String write(List<Unit> units, Prose source) {
    var out = new Escaping(source);
    for (Unit unit : units) {
      out.code(unit.before);
      if (unit.code != null) {
        out.code(unit.text);
      } else if (unit.keyOffset >= 0) {
        out.pending.append(unit.text, 0, unit.keyOffset);
        out.code(String.valueOf(source.context().keyMark()));
        out.pending.append(unit.text.substring(unit.keyOffset));
      } else {
        out.pending.append(unit.text);
      }
      out.code(unit.after);
    }
    out.flush();
    return out.written.toString();
  }

  /** A fragment of the source as it must be written in the passage, which may be a new branch. */
  static String original(Fragment fragment, Prose source) {
    boolean moved = fragment.is(Role.TEXT) && source.context().dialect() == Dialect.ICU;
    return moved ? quoted(fragment.shown(), source.context()) : fragment.raw();
  }

  private void code(String code) {
    if (code.isEmpty()) {
      return;
    }
    flush();
    if (!written.isEmpty()
        && code.length() > 1
        && OPEN_START.matcher(code).matches()
        && isAsciiWord(written.charAt(written.length() - 1))
        && context.dialect() != Dialect.SHELL) {
      written.append(' ');
    }
    written.append(code);
    lastCode = code;
  }

  private void flush() {
    if (pending.isEmpty()) {
      return;
    }
    char first = pending.charAt(0);
    boolean fuses =
        (lastCode.startsWith("%") && !lastCode.endsWith("%"))
            ? Character.isDigit(first)
            : isAsciiWord(first);
    if (fuses && OPEN_END.matcher(lastCode).matches()) {
      written.append(' ');
    }
    written.append(escaped(pending.toString()));
    pending.setLength(0);
    lastCode = "";
  }

  private static boolean isAsciiWord(char c) {
    return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
  }

  private String escaped(String prose) {
    String text = prose;
    if (context.keyMark() != AccessKeys.NONE) {
      String mark = String.valueOf(context.keyMark());
      text = text.replace(mark, mark + mark);
    }
    text = escapesAmpersand ? text.replace("&", "&amp;") : text;
    text = escapesLessThan ? text.replace("<", "&lt;") : text;
    if (context.doublesPercent()) {
      text = doubledPercents(text);
    }
    if (context.dialect() == Dialect.BRACES) {
      return text.replace("{", "{{").replace("}", "}}");
    }
    return context.dialect().quotesWithApostrophes() ? quoted(text, context) : text;
  }

  /** GCC's apostrophe stays, and so does an address where the parser would pass over it. */
  private String doubledPercents(String text) {
    return switch (context.dialect()) {
      case GCC -> text.replaceAll("%(?!')", "%%");
      case ANY -> text.replaceAll("(https?://\\S*+|%')|(%)", "$1$2$2");
      default -> text.replace("%", "%%");
    };
  }

  /** Java needs every apostrophe doubled; ICU only one that would start a quotation. */
  private static String quoted(String text, Prose.Context context) {
    return (context.count().isEmpty() ? QUOTED : QUOTED_IN_PLURAL)
        .matcher(text)
        .replaceAll(
            match -> {
              if (!match.group().equals("'")) {
                return Matcher.quoteReplacement("'" + match.group().replace("'", "''") + "'");
              }
              boolean harmless =
                  context.dialect() == Dialect.ICU
                      && match.end() < text.length()
                      && "{}#|'<".indexOf(text.charAt(match.end())) < 0;
              return harmless ? "'" : "''";
            });
  }
}
