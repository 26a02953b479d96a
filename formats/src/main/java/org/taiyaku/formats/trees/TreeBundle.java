package org.taiyaku.formats.trees;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;
import org.taiyaku.core.formats.base.PluralRule;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.keyed.Bundle;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;
import org.taiyaku.formats.trees.TreeNode.Kind;

/** The texts of a tree, each keyed by its path, as in {@code menu.items[2].title}. */
final class TreeBundle implements Bundle {
  private static final Pattern LANGUAGE_KEY =
      Pattern.compile("[a-z]{2}(?:[-_][A-Za-z\\d]{2,4}){0,2}");

  // Rails reads these words itself.
  private static final Pattern RAILS_SETTING =
      Pattern.compile("date\\.order\\[\\d]|number\\..*round_mode");

  private final TextFile file;
  private final TreeNode body;
  private final boolean wrapped;
  private final Language language;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Set<String> constants = new HashSet<>();
  private final Map<String, TreeNode> places = new HashMap<>();

  /** A tree may lie under one key that names its language, as Rails's do. */
  TreeBundle(TextFile file, TreeNode root, String syntax) {
    this.file = file;
    String only = root.children().size() == 1 ? root.children().keySet().iterator().next() : "";
    wrapped =
        LANGUAGE_KEY.matcher(only).matches()
            && Language.of(only).isKnown()
            && root.at(only).kind() != Kind.TEXT;
    body = wrapped ? root.at(only) : root;
    language = Language.of(wrapped ? only : root.at("@@locale").text());
    IntUnaryOperator lines = file.lines();
    collect(
        body, "", node -> new Entry(node.text(), lines.applyAsInt(node.keyStart()), syntax, false));
  }

  private void collect(TreeNode node, String key, Function<TreeNode, Entry> entry) {
    if (node.kind() == Kind.CONSTANT || (wrapped && RAILS_SETTING.matcher(key).matches())) {
      constants.add(key);
    } else if (node.kind() == Kind.TEXT) {
      entries.put(key, entry.apply(node));
      places.put(key, node);
    }
    node.children()
        .forEach(
            (name, child) -> {
              if (!isNote(node, name)) {
                collect(child, key(key, node, name), entry);
              }
            });
  }

  /**
   * ARB's notes start with @, YAML merges with <<, and a browser extension's lie beside "message".
   */
  private boolean isNote(TreeNode parent, String name) {
    return name.startsWith("@")
        || name.equals("$schema")
        || name.equals("<<")
        || (file.name().endsWith("messages.json")
            && file.name().contains("_locales")
            && parent.children().containsKey("message")
            && !name.equals("message"));
  }

  private static String key(String prefix, TreeNode parent, String name) {
    return parent.kind() == Kind.LIST
        ? prefix + "[" + name + "]"
        : prefix.isEmpty() ? name : prefix + "." + name;
  }

  @Override
  public String file() {
    return file.name();
  }

  @Override
  public Map<String, Entry> entries() {
    return entries;
  }

  @Override
  public boolean holdsOther(String key) {
    return constants.contains(key);
  }

  @Override
  public Language language() {
    return language;
  }

  String newline() {
    return file.newline();
  }

  /** The key that a translation's tree must lie under, or empty if it needs none. */
  String wrapperFor(Language target) {
    if (wrapped && !target.isKnown()) {
      throw new InputException(
          InputException.Kind.LANGUAGE_CHOICE, file(), "its translation must name its language");
    }
    return wrapped ? target.tag() : "";
  }

  /** This file with texts set by key. Those that it lacks go where the source has them. */
  byte[] filled(TreeBundle source, Map<String, String> texts) {
    var editor = new TreeEditor(file, (entries.isEmpty() ? source.file : file).text());
    var missing = new HashMap<String, String>();
    texts.forEach(
        (key, text) -> {
          TreeNode place = places.get(key);
          if (place == null) {
            missing.put(key, text);
          } else {
            editor.replace(place, TreeNode.of(text));
          }
        });
    TreeNode patch = new Patch(source, missing, entries.isEmpty()).of(source.body, body, "", false);
    if (patch != null) {
      editor.merge(body, patch);
    }
    return editor.bytes();
  }

  /**
   * The part of the source's tree that a translation lacks, with the translated texts in it.
   *
   * @param isNew whether the translation is new, and so also takes the values that are not text
   */
  private record Patch(TreeBundle source, Map<String, String> texts, boolean isNew) {
    /** Null if there is nothing to add. {@code whole} copies the texts that have no translation. */
    @Nullable TreeNode of(
        TreeNode original, @Nullable TreeNode present, String key, boolean whole) {
      if (!original.isContainer()) {
        String text = texts.get(key);
        boolean copied =
            whole
                || (isNew && (!source.entries.containsKey(key) || Words.isBlank(original.text())));
        return text != null ? TreeNode.of(text) : present == null && copied ? original : null;
      }
      TreeNode patch = TreeNode.of(original.kind());
      boolean changed = false;
      for (var child : withPluralForms(original).entrySet()) {
        String name = child.getKey();
        TreeNode existing = present == null ? null : present.children().get(name);
        String childKey = key(key, original, name);
        TreeNode value = null;
        if (source.isNote(original, name)) {
          value = existing == null && name.equals("placeholders") ? child.getValue() : null;
        } else if (original.children().containsKey(name) || texts.containsKey(childKey)) {
          value = of(child.getValue(), existing, childKey, whole);
          changed |= value != null;
        }
        if (value != null || existing != null) {
          patch.children().put(name, value != null ? value : TreeEditor.UNCHANGED);
        }
      }
      // A list cannot have gaps.
      if (changed && original.kind() == Kind.LIST && !whole) {
        return of(original, present, key, true);
      }
      return changed || (whole && present == null) ? patch : null;
    }

    /** The children, with every other plural form in its place before each "other". */
    private static Map<String, TreeNode> withPluralForms(TreeNode parent) {
      var children = new LinkedHashMap<String, TreeNode>();
      parent
          .children()
          .forEach(
              (name, child) -> {
                if (name.endsWith("other") && child.kind() == Kind.TEXT) {
                  String stem = name.substring(0, name.length() - "other".length());
                  PluralRule.CATEGORIES.forEach(
                      category -> children.putIfAbsent(stem + category, child));
                }
                children.put(name, child);
              });
      return children;
    }
  }
}
