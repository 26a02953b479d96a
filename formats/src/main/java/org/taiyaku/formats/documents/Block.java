package org.taiyaku.formats.documents;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.taiyaku.core.formats.base.InlineCode;

/**
 * A paragraph, heading, cell or subtitle, built piece by piece. It is read as plain text, and
 * translated with its markup as inline codes.
 */
final class Block {
  private static final Pattern SPACE_INSIDE =
      Pattern.compile("((?:<g\\d+>)++)( +)|( +)((?:</g\\d+>)++)");

  private final long line;
  private final String shape;
  private final UnaryOperator<String> escape;
  private final StringBuilder plain = new StringBuilder();
  private final StringBuilder coded = new StringBuilder();
  private final List<InlineCode> codes = new ArrayList<>();
  private int numbered;
  private boolean hasLetters;
  private boolean inOrder;

  /**
   * Starts an empty block.
   *
   * @param shape what its translation must share with it, such as a heading's level
   * @param escape spells text as the file does
   */
  Block(long line, String shape, UnaryOperator<String> escape) {
    this.line = line;
    this.shape = shape;
    this.escape = escape;
  }

  /** Adds text. A line break in it stands for one in the file, and means a space. */
  void addText(String text) {
    plain.append(text);
    coded.append(text);
    hasLetters |= text.codePoints().anyMatch(Character::isLetter);
  }

  /** Adds markup that is not translated. A reader sees it as {@code shown}. */
  void addCode(String markup, String shown) {
    plain.append(shown);
    add(new InlineCode("<x" + ++numbered + "/>", markup, false));
  }

  /** Adds the start of a pair, and gives the number with which to end it. */
  int open(String markup) {
    add(new InlineCode("<g" + ++numbered + ">", markup, true));
    return numbered;
  }

  void close(int number, String markup) {
    add(new InlineCode("</g" + number + ">", markup, true));
  }

  private void add(InlineCode code) {
    codes.add(code);
    coded.append(code.word());
  }

  /** Makes the codes keep their order in any translation. */
  void fixOrder() {
    inOrder = true;
  }

  /** Whether there is anything to translate. */
  boolean hasLetters() {
    return hasLetters;
  }

  long line() {
    return line;
  }

  String shape() {
    return shape;
  }

  /** What a reader sees, with the file's line breaks. */
  String text() {
    return plain.toString().replaceAll("\r\n?", "\n").replaceAll("[ \t]+", " ").stripTrailing();
  }

  /** What an engine is given. */
  String source() {
    return joinLines(coded.toString());
  }

  /** Chinese and Japanese are wrapped without a space. */
  static String joinLines(String text) {
    return text.replaceAll(
            "(?<=[\\u3000-\\u9fff\\uff01-\\uff60])\\r?\\n[ \\t]*+(?=[\\u3000-\\u9fff])", "")
        .replaceAll("\\s+", " ")
        .strip();
  }

  /** A translation as the file must spell it. Markdown takes no space just inside emphasis. */
  String markup(String translation) {
    String text = SPACE_INSIDE.matcher(translation.replaceAll("\\s+", " ")).replaceAll("$2$1$4$3");
    return InlineCode.restore(
        text.strip(), codes, inOrder, word -> plain.indexOf(word) >= 0, escape);
  }
}
