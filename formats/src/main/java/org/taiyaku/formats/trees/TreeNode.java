package org.taiyaku.formats.trees;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.taiyaku.core.InputException;

/**
 * A value of JSON or YAML, with its place in the file's text.
 *
 * @param kind what it is
 * @param text a text's characters, or another scalar as it is written
 * @param children a map's values by key, or a list's by index, in order
 * @param keyStart where its key or its dash starts, or else where it does itself
 * @param start where it starts
 * @param end where it ends
 * @param bracketed whether it is, or lies in, a map or list with brackets, as all of JSON's are
 */
record TreeNode(
    Kind kind,
    String text,
    Map<String, TreeNode> children,
    int keyStart,
    int start,
    int end,
    boolean bracketed) {
  static final int MAX_DEPTH = 200;

  enum Kind {
    TEXT,
    NULL,
    /** A number, a truth value or a Ruby symbol. */
    CONSTANT,
    MAP,
    LIST
  }

  /** A text that is in no file yet. */
  static TreeNode of(String text) {
    return new TreeNode(Kind.TEXT, text, Map.of(), 0, 0, 0, false);
  }

  /** An empty map or list that is in no file yet, and can be added to. */
  static TreeNode of(Kind kind) {
    return new TreeNode(kind, "", new LinkedHashMap<>(), 0, 0, 0, false);
  }

  static InputException tooDeep(String file, long line) {
    return new InputException(
        InputException.Kind.LIMIT, file, line, "values nest more than " + MAX_DEPTH + " deep");
  }

  boolean isContainer() {
    return kind == Kind.MAP || kind == Kind.LIST;
  }

  /** The value at a path of keys, or an empty map. */
  TreeNode at(String... path) {
    TreeNode node = this;
    for (String name : path) {
      node =
          node.children.containsKey(name)
              ? Objects.requireNonNull(node.children.get(name))
              : of(Kind.MAP);
    }
    return node;
  }

  /** Sets the value at a path of a tree that is in no file, and makes the maps on the way. */
  void put(List<String> path, TreeNode value) {
    TreeNode node = this;
    for (String name : path.subList(0, path.size() - 1)) {
      node = node.children.computeIfAbsent(name, unused -> of(Kind.MAP));
    }
    node.children.put(path.get(path.size() - 1), value);
  }
}
