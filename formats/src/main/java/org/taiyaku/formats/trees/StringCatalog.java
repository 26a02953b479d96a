package org.taiyaku.formats.trees;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.base.Targets;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.keyed.Bundle;
import org.taiyaku.core.formats.keyed.KeyJoin;
import org.taiyaku.core.language.Language;

/** An .xcstrings file, seen as a bundle for each of its languages. */
final class StringCatalog implements Format.Template {
  private static final List<String> PLURAL_KEYS = List.of("[*]");

  /** One language's texts, with the path from the root to each one's stringUnit. */
  private record Side(
      String file, String tag, Map<String, Entry> entries, Map<String, List<String>> paths)
      implements Bundle {}

  private final TextFile text;
  private final Corpus.Options options;
  private final TreeNode root;
  private final IntUnaryOperator lines;
  private final String ownSource;
  private final Set<String> tags = new LinkedHashSet<>();

  StringCatalog(InputFile file) throws IOException {
    text = TextFile.of(file.bytes(), file);
    options = file.options();
    root = JsonReading.parse(text);
    lines = text.lines();
    ownSource = root.at("sourceLanguage").text();
    if (ownSource.isEmpty()) {
      throw new InputException(file.name(), 1, "not a string catalogue: it has no sourceLanguage");
    }
    tags.add(ownSource);
    root.at("strings")
        .children()
        .values()
        .forEach(string -> tags.addAll(string.at("localizations").children().keySet()));
  }

  List<String> targetLanguages() {
    String source = sourceTag();
    return tags.stream().filter(tag -> !tag.equals(source)).toList();
  }

  private String sourceTag() {
    return options.from().isEmpty() ? ownSource : spelling(options.from(), false);
  }

  private String targetTag(boolean mayBeNew) {
    if (options.to().isEmpty() && targetLanguages().size() != 1) {
      throw LanguageChoice.unclear(text.name(), "the target language is unclear", tags);
    }
    return options.to().isEmpty() ? targetLanguages().get(0) : spelling(options.to(), mayBeNew);
  }

  /** The catalogue's own tag for a language. */
  private String spelling(String chosen, boolean mayBeNew) {
    var byTag = new LinkedHashMap<String, String>();
    tags.forEach(tag -> byTag.put(LanguageChoice.tag(tag), tag));
    List<String> found = LanguageChoice.matches(LanguageChoice.tag(chosen), byTag.keySet());
    if (found.size() == 1) {
      return Objects.requireNonNull(byTag.get(found.get(0)));
    } else if (found.isEmpty() && mayBeNew && Language.of(chosen).isKnown()) {
      return Language.of(chosen).tag();
    }
    throw LanguageChoice.unclear(text.name(), "no one language is " + chosen, tags);
  }

  List<Segment> segments() {
    return join(targetTag(false));
  }

  private List<Segment> join(String target) {
    return KeyJoin.of(
        side(sourceTag()),
        side(target),
        PLURAL_KEYS,
        Language.of(sourceTag()),
        Language.of(target));
  }

  /** In the catalogue's source language, a key with no text of its own is its text. */
  private Side side(String tag) {
    var side = new Side(text.name(), tag, new LinkedHashMap<>(), new HashMap<>());
    root.at("strings")
        .children()
        .forEach(
            (key, string) -> {
              List<String> path = List.of("strings", key, "localizations", tag);
              if (string.at("shouldTranslate").text().equals("false") || key.isEmpty()) {
                return;
              } else if (tag.equals(ownSource)
                  && string.at("localizations", tag).children().isEmpty()) {
                side.entries.put(key, Bundle.Entry.of(key, lines.applyAsInt(string.keyStart())));
                side.paths.put(key, path);
              }
              collect(string.at("localizations", tag), key, path, side);
            });
    return side;
  }

  /** A plural form or a device adds [name] to the key, and a substitution /name. */
  private void collect(TreeNode node, String key, List<String> path, Side side) {
    TreeNode value = node.at("stringUnit", "value");
    if (value.kind() == TreeNode.Kind.TEXT) {
      boolean doubtful = !node.at("stringUnit", "state").text().equals("translated");
      side.entries.put(
          key, new Bundle.Entry(value.text(), lines.applyAsInt(value.keyStart()), "", doubtful));
      side.paths.put(key, path);
    }
    node.at("variations")
        .children()
        .forEach(
            (kind, cases) ->
                cases
                    .children()
                    .forEach(
                        (name, child) ->
                            collect(
                                child,
                                key + "[" + name + "]",
                                plus(path, "variations", kind, name),
                                side)));
    node.at("substitutions")
        .children()
        .forEach(
            (name, child) ->
                collect(child, key + "/" + name, plus(path, "substitutions", name), side));
  }

  private static List<String> plus(List<String> path, String... more) {
    return Stream.concat(path.stream(), Stream.of(more)).toList();
  }

  @Override
  public List<Segment> untranslated() {
    return Targets.missing(join(targetTag(true)));
  }

  @Override
  public byte[] filled(List<Filler.Draft> drafts) {
    Side source = side(sourceTag());
    Side target = side(targetTag(true));
    TreeNode patch = TreeNode.of(TreeNode.Kind.MAP);
    Targets.drafted(untranslated(), drafts)
        .forEach(
            (segment, draft) -> {
              List<String> path = target.paths.get(segment.id());
              path = path != null ? path : newPath(segment, source, target.tag, patch);
              patch.put(plus(path, "stringUnit", "state"), TreeNode.of("needs_review"));
              patch.put(plus(path, "stringUnit", "value"), TreeNode.of(draft.text()));
            });
    var editor = new TreeEditor(text, text.text());
    editor.merge(root, patch);
    return editor.bytes();
  }

  /**
   * The source's path, in the target's language and plural form. A substitution's settings come
   * too.
   */
  private List<String> newPath(Segment segment, Side source, String tag, TreeNode patch) {
    String category = segment.metadata().plural().category();
    String model = category.isEmpty() ? segment.id() : segment.metadata().context() + "[other]";
    List<String> original = Objects.requireNonNull(source.paths.get(model));
    var path = new ArrayList<>(original);
    path.set(3, tag);
    if (!category.isEmpty()) {
      path.set(path.size() - 1, category);
    }
    if (path.size() > 5 && path.get(4).equals("substitutions")) {
      root.at(original.subList(0, 6).toArray(String[]::new))
          .children()
          .forEach(
              (name, setting) -> {
                if (!setting.isContainer()) {
                  patch.put(plus(path.subList(0, 6), name), setting);
                }
              });
    }
    return path;
  }

  @Override
  public boolean marksForReview() {
    return true;
  }

  @Override
  public List<Segment> lostFrom(InputFile output) throws IOException {
    return Targets.finishedOnlyIn(new StringCatalog(output).everyText(), everyText());
  }

  private List<Segment> everyText() {
    var all = new ArrayList<Segment>();
    for (String tag : tags) {
      side(tag)
          .entries
          .forEach(
              (key, e) ->
                  all.add(
                      Segment.of(text.name(), e.line(), key, tag, e.text())
                          .withReview(e.needsReview())));
    }
    return all;
  }
}
