package org.taiyaku.core.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the spelling of an HTML or XML tag says about it. */
public final class Tags {
  private static final Pattern NAME = Pattern.compile("</?([^\\s/>]+)");
  private static final Set<String> LONE = Set.of("br", "hr", "img");
  private static final Set<String> BLOCKS =
      Set.of(
          "p",
          "div",
          "li",
          "ul",
          "ol",
          "dl",
          "dt",
          "dd",
          "table",
          "tr",
          "td",
          "th",
          "h1",
          "h2",
          "h3",
          "h4",
          "h5",
          "h6",
          "title",
          "blockquote",
          "pre",
          "para",
          "item",
          "html",
          "body");

  private Tags() {}

  /** Whether the word is a tag that a later one may close. */
  public static boolean opens(String word) {
    return word.startsWith("<") && word.endsWith(">") && !closes(word) && !isLone(word);
  }

  /** Whether the word is a closing tag. */
  public static boolean closes(String word) {
    return word.startsWith("</");
  }

  /** Whether a tag stands alone, as {@code <br>} and {@code <x1/>} do. */
  public static boolean isLone(String tag) {
    return tag.endsWith("/>") || (!closes(tag) && LONE.contains(name(tag)));
  }

  /** Whether a tag of this name holds a paragraph of its own, and not a part of a sentence. */
  public static boolean isBlock(String name) {
    return BLOCKS.contains(name);
  }

  /** A tag's name in small letters; empty for any other word. */
  public static String name(String tag) {
    Matcher name = NAME.matcher(tag);
    return name.lookingAt() ? name.group(1).toLowerCase(Locale.ROOT) : "";
  }
}
