package org.taiyaku.core.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spellings of things that stay whole. Every repeat is bounded, so scanning is linear. */
public final class Syntax {
  private static final String WIDTH = "(?:\\d{1,3}|\\*(?:\\d{1,2}\\$)?)";
  // The flag q and the length w are GCC's. The space flag is left out: "100% sure" is prose.
  private static final String PRINTF =
      "%(?!'(?:[stm]|re|ve|ll)\\b|(?<=\\p{IsLatin}%)'|-\\p{L}{4})(?:\\d{1,2}\\$|\\(\\w{1,64}\\))?"
          + "(?:[-+#'q]{0,4}|[,I](?=[\\d.]{0,6}+l{0,2}+[diuf])|_(?=[a-zHI]\\b))"
          + WIDTH
          + "?(?:\\."
          + WIDTH
          + ")?(?:(?:hh|ll|[hlwzjt])[diouxX]|l[cs]|[lL][efg]|O[bBdeHIlmMSy]|E[cCxXyY]"
          + "|<PRI\\w{1,20}>|[A-Za-z@])";
  // Ruby's %{name} and %<name>s, Apple's %#@name@, Symfony's %name%, Boost's %1% and Qt's %L1.
  private static final String NAMED_PERCENT =
      "%\\{[A-Za-z_]\\w{0,64}\\}|(?<!\\d)%<(?!PRI)\\w{1,64}>[-+#\\d.]{0,6}[a-z](?![^%]{0,120}+%>)"
          + "|%(?:\\d\\$)?#@\\w{1,64}@"
          + "|%(?!(?:q?[lw]{1,2}|hh)[diuxX]%)(?:[A-Za-z_][\\w.]{1,63}\\w|[1-9])%(?![\\w%<>]|[-'.*]{1,2}\\w)"
          + "|%L(?:[1-9]|n)(?!\\w)";
  // In 50%</b> the bracket starts a tag.
  private static final String OPENING_QUOTE =
      "%<(?:(?![/A-Za-z\\d][^<>%]{0,2000}+>)|(?=[^%]{0,120}+%>))";
  private static final String PERCENT =
      NAMED_PERCENT
          + "|(?<!\\d)"
          + PRINTF
          + "|"
          + PRINTF
          + "(?!\\p{IsLatin})|%[%>{}]|"
          + OPENING_QUOTE
          + "|(?<!\\d)%[1-9](?!\\d)";
  private static final String NESTED = "(?:[^{}\\n]|\\{[^{}]{0,64}+\\})";
  private static final String BRACES =
      "\\{\\{\\{ ?[\\w.$-]{1,64}+ ?\\}\\}\\}"
          + "|\\{\\{[-&]? ?[\\p{L}\\w.$-]{1,64}+(?: ?[,|][^{}\\n]{1,100}+)? ?\\}\\}"
          + "|\\$\\{[^\\s{}]{1,64}\\}|\\{ ?\\$[\\w-]{1,64}+ ?\\}"
          + "|\\{(?:[\\p{L}\\w][\\p{L}\\w.\\[\\]]{0,64}+)?(?:(?:, ?-?\\d{1,3})?(?:[:!](?! )"
          + NESTED
          + "{1,40}+)?|, ?(?:number|date|time|choice)"
          + NESTED
          + "{0,2000}+)\\}";
  private static final String TAG =
      "</?(?:[A-Za-z][\\w:.-]{0,40}+|\\d{1,3})(?:\\s{1,9}[\\w:.-]{1,40}+"
          + "(?: ?= ?(?:\"[^\"<]{0,2000}+\"|'[^'<]{0,2000}+'|[^\\s\"'<>]{1,200}+)"
          + "|(?<=download|disabled|checked|selected|required|hidden))){0,20}+\\s{0,9}/?>";
  private static final String ENTITY = "&(?:[A-Za-z]\\w{1,30}|#\\d{1,7}|#[xX]\\p{XDigit}{1,6});";

  /** One format directive, variable, inline tag or entity. */
  public static final Pattern PLACEHOLDER =
      Pattern.compile(PERCENT + "|" + BRACES + "|" + TAG + "|" + ENTITY);

  /** A web or mail address, less the punctuation after it. */
  public static final Pattern ADDRESS =
      Pattern.compile(
          "(?:[A-Za-z]{2,10}://|www\\.|mailto:)"
              + "(?:[\\w./:?#@!$&*+,;=~\\p{IsLatin}-]{1,2000}+|%\\p{XDigit}{2}|\\(\\w{1,64}\\))"
              + "{1,200}+|[\\w.+-]{1,64}+@[\\w-]{1,63}+\\.[\\w.-]{2,200}+");

  /** A command-line option. */
  public static final Pattern OPTION =
      Pattern.compile("--?[A-Za-z](?:[\\w+=-]|[.,:/](?=\\w)){0,200}+(?!\\p{IsLatin})");

  /** A number, version or time in digits. */
  public static final Pattern NUMBER =
      Pattern.compile("[-+−]?\\p{Nd}++(?:[.,:．，]\\p{Nd}++){0,20}+|0[xX]\\p{XDigit}++");

  private Syntax() {}

  /** The placeholders of a text in order, with those inside a word but not inside an address. */
  public static List<String> placeholdersIn(String text) {
    var found = new ArrayList<String>();
    Matcher matcher = PLACEHOLDER.matcher(text).useTransparentBounds(true);
    Matcher address = ADDRESS.matcher(text);
    for (int at = 0; at < text.length(); at++) {
      if (opensPlaceholder(text.charAt(at)) && matcher.region(at, text.length()).lookingAt()) {
        found.add(matcher.group());
        at = matcher.end() - 1;
      } else if (text.startsWith("http", at) && address.region(at, text.length()).lookingAt()) {
        at = address.end() - 1;
      }
    }
    return found;
  }

  /** Whether a placeholder can start with this character. */
  public static boolean opensPlaceholder(char c) {
    return c == '%' || c == '{' || c == '$' || c == '<' || c == '&';
  }
}
