package org.taiyaku.core.formats.po;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;

/** The grammar of gettext's PO files. Obsolete entries are comments to it. */
final class PoParser {
  static final String ESCAPE_LETTERS = "ntrabfv\"\\";
  static final String ESCAPED = "\n\t\r\007\b\f\013\"\\";
  private static final Pattern KEYWORD =
      Pattern.compile("msgctxt|msgid_plural|msgid|msgstr(?: *\\[ *(\\d{1,3}) *\\])?|domain");
  private static final Pattern CONTINUATION = Pattern.compile("\\\\\\r?\\n");
  private static final Pattern BYTE = Pattern.compile("\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2}))");

  /** A string, and the offsets of its first quote and of the end of its last. */
  record Text(String value, int start, int end) {}

  /**
   * An entry's comments.
   *
   * @param start where they begin, or would
   * @param fuzzy whether any line of flags says so
   * @param syntax the format flag, without "-format"
   * @param flags the last line of flags, which is the only one that gettext reads; or empty
   * @param flagsAt just after that line's "#,", or else where such a line belongs
   */
  record Comments(int start, boolean fuzzy, String syntax, String flags, int flagsAt) {}

  record Entry(
      long line,
      String context,
      String id,
      @Nullable String plural,
      List<Text> translations,
      Comments comments) {}

  private final String text;
  private final String file;
  private final Charset charset;
  private final Matcher matcher;
  private int at;
  private long line = 1;
  private boolean fuzzy;
  private String syntax = "";
  private String flags = "";
  private int commentsAt;
  private int flagsAt;
  private boolean escapesBytes;

  PoParser(String text, String file, Charset charset) {
    this.text = text;
    this.file = file;
    this.charset = charset;
    this.matcher = KEYWORD.matcher(text);
  }

  /** Whether a string spells bytes past ASCII as escapes, which ties the file to its charset. */
  boolean escapesBytes() {
    return escapesBytes;
  }

  List<Entry> entries() {
    var entries = new ArrayList<Entry>();
    for (skipComments(); at < text.length(); skipComments()) {
      if (optional("domain") == null) {
        entries.add(entry());
      }
    }
    return entries;
  }

  private Entry entry() {
    var comments =
        new Comments(
            commentsAt < 0 ? at : commentsAt, fuzzy, syntax, flags, flagsAt < 0 ? at : flagsAt);
    Text context = optional("msgctxt");
    long first = line;
    Text id = optional("msgid");
    if (id == null) {
      throw fault("expected msgid");
    }
    Text plural = optional("msgid_plural");
    var translations = new ArrayList<Text>();
    if (plural == null) {
      Text only = optional("msgstr");
      translations.addAll(only == null ? List.of() : List.of(only));
    } else {
      for (Text form; (form = optional("msgstr[" + translations.size() + "]")) != null; ) {
        translations.add(form);
      }
    }
    if (translations.isEmpty()) {
      String lacking = plural == null ? "msgstr" : "msgstr[0]";
      throw new InputException(file, first, "not valid PO: the entry has no " + lacking);
    }
    return new Entry(
        first,
        context == null ? "" : context.value,
        id.value,
        plural == null ? null : plural.value,
        translations,
        comments);
  }

  private void skipComments() {
    forgetFlags();
    for (skipSpace(); text.startsWith("#", at); skipSpace()) {
      int start = at;
      commentsAt = commentsAt < 0 ? at : commentsAt;
      while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
        at++;
      }
      if (text.startsWith("#~", start)) {
        forgetFlags();
      } else if (text.startsWith("#,", start)) {
        for (String flag : text.substring(start + 2, at).split("[,\\s]+", -1)) {
          fuzzy |= flag.equals("fuzzy");
          if (flag.endsWith("-format") && (syntax.isEmpty() || syntax.startsWith("no-"))) {
            syntax = flag.replaceAll("^possible-|-format$", "");
          }
        }
        flags = text.substring(start, at);
        flagsAt = start + 2;
      } else if (text.startsWith("#|", start) && flagsAt < 0) {
        flagsAt = start;
      }
    }
  }

  private void forgetFlags() {
    fuzzy = false;
    syntax = "";
    flags = "";
    commentsAt = -1;
    flagsAt = -1;
  }

  private void skipSpace() {
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (!Character.isWhitespace(c) && c != '\uFEFF') {
        return;
      }
      line += c == '\n' || (c == '\r' && !text.startsWith("\n", at + 1)) ? 1 : 0;
    }
  }

  private @Nullable Text optional(String keyword) {
    if (!sees(KEYWORD) || !matcher.group().replace(" ", "").equals(keyword)) {
      return null;
    }
    at = matcher.end();
    skipSpace();
    if (!text.startsWith("\"", at)) {
      throw fault("expected a quoted string after " + keyword);
    }
    var value = new StringBuilder();
    int start = at;
    int end = at;
    for (; text.startsWith("\"", at); skipSpace()) {
      string(value);
      end = at;
    }
    return new Text(value.toString(), start, end);
  }

  private void string(StringBuilder value) {
    for (at++; !text.startsWith("\"", at); ) {
      if (at == text.length() || text.charAt(at) == '\n' || text.charAt(at) == '\r') {
        throw fault("a string has no closing quote");
      } else if (text.charAt(at) != '\\') {
        value.append(text.charAt(at++));
      } else if (sees(CONTINUATION)) {
        at = matcher.end();
        line++;
      } else if (sees(BYTE)) {
        value.append(bytes());
      } else {
        int escape = at + 1 < text.length() ? ESCAPE_LETTERS.indexOf(text.charAt(at + 1)) : -1;
        if (escape < 0) {
          throw fault("a backslash starts no known escape; write \\\\ for a backslash");
        }
        value.append(ESCAPED.charAt(escape));
        at += 2;
      }
    }
    at++;
  }

  private CharSequence bytes() {
    var bytes = new ByteArrayOutputStream();
    for (; sees(BYTE); at = matcher.end()) {
      boolean octal = matcher.group(1) != null;
      int value = Integer.parseInt(matcher.group(octal ? 1 : 2), octal ? 8 : 16);
      escapesBytes |= value > 0x7f;
      bytes.write(value);
    }
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray()));
    } catch (CharacterCodingException e) {
      throw new InputException(
          Kind.INVALID, file, line, "escaped bytes are not valid " + charset, e);
    }
  }

  private boolean sees(Pattern pattern) {
    return matcher.usePattern(pattern).region(at, text.length()).lookingAt();
  }

  private InputException fault(String problem) {
    return new InputException(file, line, "not valid PO: " + problem);
  }
}
