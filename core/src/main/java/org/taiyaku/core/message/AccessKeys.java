package org.taiyaku.core.message;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;

/** Finds the mark before a label's access key: {@code _File}, {@code Fo&lder}, {@code 文件(_F)}. */
final class AccessKeys {
  static final char NONE = 0;

  private static final int MAX_LABEL = 200;
  private static final Pattern LONE_MARK =
      Pattern.compile("(?<!_)_(?!_)|(?<!&)&(?=[\\p{L}\\p{N}])");
  private static final Pattern MARKED_WORD =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}\\p{M}/@=$\\\\])(?<![\\p{L}\\p{N}]\\.)([\\p{L}\\p{M}]*+)[_&]"
              + "([\\p{L}\\p{N}][\\p{L}\\p{M}]*+)(?![\\p{N}@=]|\\(\\)|\\.\\p{L})");
  // The keywords of C look like labels.
  private static final Pattern KEYWORD =
      Pattern.compile(
          "_(?:Atomic|Bool|Complex|Generic|Imaginary|Noreturn|Pragma|Align[ao][sf])\\b");
  private static final Pattern APPENDED = Pattern.compile(" ?[(（][_&][A-Za-z\\d][)）]");

  private AccessKeys() {}

  /** The character that marks a key in a text that may have none, or {@link #NONE}. */
  static char markOf(List<MessageNode> nodes, MessageSyntax syntax) {
    var prose = new StringBuilder();
    for (MessageNode node : nodes) {
      prose.append(node instanceof Fragment text && text.is(Role.TEXT) ? text.raw() : " ");
    }
    String label = prose.toString();
    Matcher word = MARKED_WORD.matcher(label);
    if (label.length() > MAX_LABEL
        || LONE_MARK.matcher(label).results().count() != 1
        || KEYWORD.matcher(label).find()
        || !word.find()) {
      return NONE;
    }
    char mark = label.charAt(word.end(1));
    String head = word.group(1);
    String tail = word.group(2);
    boolean capitalised =
        !Character.isLowerCase(
            label.codePoints().filter(Character::isLetter).findFirst().orElse('A'));
    boolean isKey =
        isWord(head, tail, syntax)
            ? capitalised || !head.isEmpty() || label.strip().length() == word.group().length()
            : capitalised && looksLikeKey(label.strip(), head, mark, tail);
    return isKey || APPENDED.matcher(label).find() ? mark : NONE;
  }

  /** Whether the vocabulary has the word, and not both its halves, as of file_name. */
  private static boolean isWord(String head, String tail, MessageSyntax syntax) {
    String first = head.toLowerCase(Locale.ROOT);
    String second = tail.toLowerCase(Locale.ROOT);
    return syntax.knows(first + second)
        && (head.isEmpty() || hasNoCapitals(tail))
        && !(head.length() > 2 && tail.length() > 2 && syntax.knows(first) && syntax.knows(second));
  }

  /** Re_move and op&tions do; size_t, AT&T, OS_task and a name in a long sentence do not. */
  private static boolean looksLikeKey(String label, String head, char mark, String tail) {
    int words = label.split("\\s+", -1).length;
    if (label.contains("\n")
        || label.startsWith("-")
        || (words > 5 && label.matches(".*[^.]\\."))) {
      return false;
    } else if (head.isEmpty()) {
      return tail.length() <= 4 || hasNoCapitals(tail.substring(1));
    }
    boolean mayBeIdentifier = mark == '_' && head.chars().allMatch(c -> c >= 'a' && c <= 'z');
    return hasNoCapitals(head.substring(1) + tail)
        && (!mayBeIdentifier || (head.length() <= 2 && words <= 3));
  }

  private static boolean hasNoCapitals(String text) {
    return text.chars().noneMatch(Character::isUpperCase);
  }

  /** Makes a fragment of the first such mark before a letter, and reads a doubled one as text. */
  static List<MessageNode> split(List<MessageNode> nodes, char mark) {
    if (mark == NONE) {
      return nodes;
    }
    var marks = Pattern.compile(" ?[(（]M[A-Za-z\\d][)）]|MM|M(?=[\\p{L}\\p{N}])".replace('M', mark));
    var result = new ArrayList<MessageNode>();
    boolean found = false;
    for (MessageNode node : nodes) {
      if (!(node instanceof Fragment text && text.is(Role.TEXT) && text.raw().indexOf(mark) >= 0)) {
        result.add(node);
        continue;
      }
      int done = 0;
      for (Matcher match = marks.matcher(text.raw()); match.find(); ) {
        boolean doubled = match.group().length() == 2;
        if (doubled || !found) {
          addPart(
              result,
              text,
              Role.TEXT,
              done,
              match.start(),
              text.raw().substring(done, match.start()));
          done = match.end();
          addPart(
              result,
              text,
              doubled ? Role.TEXT : Role.KEY_MARK,
              match.start(),
              done,
              doubled ? "" + mark : "");
          found |= !doubled;
        }
      }
      addPart(result, text, Role.TEXT, done, text.raw().length(), text.raw().substring(done));
    }
    return result;
  }

  private static void addPart(
      List<MessageNode> nodes, Fragment text, Role role, int start, int end, String shown) {
    int offset = text.span().start();
    if (start < end) {
      var span = new Span(offset + start, offset + end);
      nodes.add(new Fragment(role, span, text.raw().substring(start, end), shown, ""));
    }
  }
}
