package org.taiyaku.formats.trees;

import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.formats.trees.TreeNode.Kind;

/** Sets and adds values in the text of a JSON or YAML file, laid out like those around them. */
final class TreeEditor {
  /** In a patch, stands for a value that stays as it is. It shows where its neighbours belong. */
  static final TreeNode UNCHANGED = TreeNode.of(Kind.MAP);

  private static final Pattern PLAIN_KEY =
      Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)\\w[\\w.-]*");
  private static final Pattern INDENT = Pattern.compile("\n([ \t]+)[\"\\w]");

  private final TextFile file;
  private final String text;
  private final String newline;
  private final String step;
  private final String colon;
  private final Splices splices;
  // Aliases lead to one place by several paths, and it can be changed only once.
  private final Set<Integer> replaced = new HashSet<>();
  private final Set<String> added = new HashSet<>();

  /** {@code model} is the text whose line ends, indentation and colons are followed. */
  TreeEditor(TextFile file, String model) {
    this.file = file;
    text = file.text();
    newline = TextFile.newline(model);
    Matcher indent = INDENT.matcher(model);
    step = indent.find() ? indent.group(1) : "  ";
    colon = model.contains("\" : {") ? " : " : ": ";
    splices = new Splices(text);
  }

  byte[] bytes() {
    return file.encode(splices.apply());
  }

  /** Adds what a patch has and a value lacks. Only what is blank gives way to another kind. */
  void merge(TreeNode node, TreeNode patch) {
    if (patch.isContainer() && patch.children().isEmpty()) {
      return;
    } else if (node.children().isEmpty()) {
      if (node.kind() == Kind.NULL || node.text().isBlank() || !patch.isContainer()) {
        replace(node, patch);
      }
      return;
    }
    TreeNode previous = null;
    for (var child :
        patch.kind() == node.kind()
            ? patch.children().entrySet()
            : Set.<Map.Entry<String, TreeNode>>of()) {
      TreeNode present = node.children().get(child.getKey());
      if (present != null) {
        merge(present, child.getValue());
        previous = present;
      } else {
        insert(node, previous, child.getKey(), child.getValue());
      }
    }
  }

  void replace(TreeNode node, TreeNode value) {
    if (!replaced.add(node.start())) {
      return;
    }
    String written;
    if (node.bracketed() || !value.isContainer()) {
      written = (node.start() == node.end() ? " " : "") + bracketed(value, margin(node.start()));
    } else {
      written = block(value, node.keyStart() < 0 ? "" : " ".repeat(column(node.keyStart())) + step);
      written = text.isBlank() ? written.stripLeading() + newline : written;
    }
    splices.replace(node.start(), node.end(), written);
  }

  /** Puts a value after its neighbour or, if it has none, first. */
  private void insert(TreeNode parent, @Nullable TreeNode previous, String key, TreeNode value) {
    TreeNode first = parent.children().values().iterator().next();
    if (!added.add(first.keyStart() + " " + key)) {
      return;
    }
    String margin = " ".repeat(column(first.keyStart()));
    String gap = newline + margin;
    String written;
    if (parent.bracketed()) {
      margin = margin(first.keyStart());
      gap = margin.length() == column(first.keyStart()) ? "," + newline + margin : ", ";
      written = (parent.kind() == Kind.MAP ? quoted(key) + colon : "") + bracketed(value, margin);
    } else {
      written = label(parent, key) + block(value, margin + step);
    }
    if (previous == null) {
      splices.replace(first.keyStart(), first.keyStart(), written + gap);
    } else {
      int at = previous.end();
      // In YAML a comment may follow on the line.
      while (!parent.bracketed() && at < text.length() && "\r\n".indexOf(text.charAt(at)) < 0) {
        at++;
      }
      splices.replace(at, at, gap + written);
    }
  }

  /** A value as JSON, which is also YAML. */
  private String bracketed(TreeNode value, String margin) {
    if (!value.isContainer()) {
      return value.kind() == Kind.TEXT
          ? quoted(value.text())
          : value.kind() == Kind.NULL ? "null" : value.text();
    }
    boolean isMap = value.kind() == Kind.MAP;
    String inner = newline + margin + step;
    var joiner =
        new StringJoiner(
            "," + inner, (isMap ? "{" : "[") + inner, newline + margin + (isMap ? "}" : "]"));
    value
        .children()
        .forEach(
            (key, child) ->
                joiner.add((isMap ? quoted(key) + colon : "") + bracketed(child, margin + step)));
    return joiner.setEmptyValue(isMap ? "{}" : "[]").toString();
  }

  /** A value as YAML, from just after its key's colon. */
  private String block(TreeNode value, String margin) {
    if (value.children().isEmpty()) {
      return " " + bracketed(value, margin);
    }
    var lines = new StringBuilder();
    value
        .children()
        .forEach(
            (key, child) ->
                lines.append(newline + margin + label(value, key) + block(child, margin + step)));
    return lines.toString();
  }

  private static String label(TreeNode parent, String key) {
    return parent.kind() == Kind.LIST ? "-" : yamlKey(key) + ":";
  }

  static String yamlKey(String key) {
    return PLAIN_KEY.matcher(key).matches() ? key : quoted(key);
  }

  /** In double quotes, with the escapes that JSON and YAML share. */
  static String quoted(String plain) {
    var quoted = new StringBuilder("\"");
    for (int c : plain.codePoints().toArray()) {
      int simple = "\"\\\n\r\t".indexOf(c);
      int type = Character.getType(c);
      if (simple >= 0) {
        quoted.append('\\').append("\"\\nrt".charAt(simple));
      } else if (type == Character.CONTROL
          || type == Character.SURROGATE
          || "\u2028\u2029\uFEFF\uFFFE\uFFFF".indexOf(c) >= 0) {
        quoted.append(String.format(Locale.ROOT, "\\u%04x", c));
      } else {
        quoted.appendCodePoint(c);
      }
    }
    return quoted + "\"";
  }

  private int column(int offset) {
    return offset - (text.lastIndexOf('\n', offset - 1) + 1);
  }

  /** The indentation of the line that an offset is on. */
  private String margin(int offset) {
    int start = offset - column(offset);
    int end = start;
    while (end < offset && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
      end++;
    }
    return text.substring(start, end);
  }
}
