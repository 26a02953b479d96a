package org.taiyaku.core.message;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageNode.Branch;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.message.MessageNode.Selection;

/**
 * The whole text that a message gives for one choice of branches. The text around a selection is
 * moved into each branch, because its grammar may depend on the branch.
 *
 * @param opening the ICU syntax between the previous variant and this one
 * @param keys the branch that is taken for each argument; a name that recurs gets a space after it
 * @param count the argument that {@code #} stands for here, or empty
 * @param category the plural category that is taken for that argument, or empty
 */
record Variant(
    String opening,
    Map<String, String> keys,
    List<Fragment> fragments,
    String count,
    String category) {
  private static final int MAX_VARIANTS = 200;
  static final int MAX_CHARACTERS = 1 << 20;

  /**
   * A message's variants, and the syntax after the last.
   *
   * @param whole false if there would be too many, so that each is only the text between selections
   */
  record All(List<Variant> variants, String closing, boolean whole) {
    /** All the text of all the branches. */
    Variant asOne() {
      return new Variant(
          "", Map.of(), variants.stream().flatMap(v -> v.fragments.stream()).toList(), "", "");
    }
  }

  /** The variants that a translation needs. For an unknown language, those that are there. */
  static All of(List<MessageNode> nodes, int length, Language target) {
    long variants = count(nodes, target);
    if (variants == 1 || (variants <= MAX_VARIANTS && variants * length <= MAX_CHARACTERS)) {
      var expander = new Expander(target);
      expander.hoist(nodes, Map.of(), "");
      if (!expander.strandsAnOffset) {
        return new All(expander.variants, expander.syntax.toString(), true);
      }
    }
    var expander = new Expander(Language.UNKNOWN);
    expander.keepInPlace(nodes, Map.of(), "");
    return new All(expander.variants, expander.syntax.toString(), false);
  }

  private static long count(List<MessageNode> nodes, Language target) {
    long product = 1;
    for (MessageNode node : nodes) {
      if (node instanceof Selection selection) {
        long sum = 0;
        for (Branch branch : branches(selection, target)) {
          sum += sum > MAX_VARIANTS ? 0 : count(branch.nodes(), target);
        }
        product = Math.min(MAX_VARIANTS + 1L, product * Math.max(2, sum));
      }
    }
    return product;
  }

  /** A plural's exact numbers, and a branch for each of the target's categories. */
  private static List<Branch> branches(Selection selection, Language target) {
    var byKey = new LinkedHashMap<String, List<MessageNode>>();
    selection.branches().forEach(branch -> byKey.putIfAbsent(branch.key(), branch.nodes()));
    List<MessageNode> other = byKey.get("other");
    if (!selection.type().equals("plural") || !target.isKnown() || other == null) {
      return selection.branches();
    }
    var branches = new ArrayList<>(selection.branches());
    branches.removeIf(branch -> !branch.key().startsWith("="));
    List<MessageNode> one = byKey.get("one");
    // "One file" will not do for a category that also serves 0 or 21.
    boolean oneIsExact =
        one != null
            && !showsCount(one, selection)
            && showsCount(other, selection)
            && LongStream.of(0, 2, 11, 21, 101)
                .anyMatch(n -> target.pluralCategory(n).equals("one"));
    if (one != null && oneIsExact) {
      if (!byKey.containsKey("=1") && !selection.header().contains("offset:")) {
        branches.add(new Branch("=1", one));
      }
      byKey.remove("one");
    }
    target
        .pluralCategories()
        .forEach(key -> branches.add(new Branch(key, byKey.getOrDefault(key, other))));
    return branches;
  }

  private static boolean showsCount(List<MessageNode> nodes, Selection selection) {
    return nodes.stream()
        .anyMatch(
            node ->
                node instanceof Fragment code
                    && (code.is(Role.COUNT)
                        || code.is(Role.LONE_TAG)
                        || (code.is(Role.VARIABLE) && code.raw().contains(selection.argument()))));
  }

  /** The source's variant that this one translates. {@code siblings} are the translation's. */
  Variant source(List<Variant> sources, List<Variant> siblings) {
    var path = new LinkedHashMap<String, String>();
    var sourcePath = new LinkedHashMap<String, String>();
    keys.forEach(
        (name, key) -> {
          path.put(name, "=1");
          sourcePath.put(name, "=1");
          // Where a new =1 has taken over the singular, "one" is left with 21 and the like.
          boolean displaced =
              key.equals("one")
                  && siblings.stream().anyMatch(v -> v.keys.entrySet().containsAll(path.entrySet()))
                  && !"=1".equals(closest(sources, sourcePath).keys.get(name));
          path.put(name, key);
          sourcePath.put(name, displaced ? "other" : key);
        });
    return closest(sources, sourcePath);
  }

  /** The variant that comes closest to a choice of branches. */
  static Variant closest(List<Variant> sources, Map<String, String> keys) {
    Variant best = sources.get(0);
    int bestFit = Integer.MIN_VALUE;
    for (Variant source : sources) {
      int fit = 0;
      for (var choice : source.keys.entrySet()) {
        String mine = keys.getOrDefault(choice.getKey(), "other");
        String theirs = choice.getValue();
        boolean singular = Set.of("one", "=1").containsAll(List.of(mine, theirs));
        fit += mine.equals(theirs) ? 0 : singular ? -1 : theirs.equals("other") ? -2 : -100;
      }
      if (fit > bestFit) {
        best = source;
        bestFit = fit;
      }
    }
    return best;
  }

  private static final class Expander {
    private final Language target;
    private final List<Variant> variants = new ArrayList<>();
    private final StringBuilder syntax = new StringBuilder();
    private final List<String> offsetArguments = new ArrayList<>();
    private final Set<String> ordinals = new HashSet<>();
    private boolean strandsAnOffset;

    Expander(Language target) {
      this.target = target;
    }

    void hoist(List<MessageNode> nodes, Map<String, String> keys, String count) {
      for (int n = 0; n < nodes.size(); n++) {
        if (nodes.get(n) instanceof Selection selection) {
          List<MessageNode> before = nodes.subList(0, n);
          List<MessageNode> after = nodes.subList(n + 1, nodes.size());
          write(
              selection,
              keys,
              (branch, innerKeys, innerCount) ->
                  hoist(
                      Stream.of(before, branch.nodes(), decided(after, selection, branch))
                          .flatMap(List::stream)
                          .toList(),
                      innerKeys,
                      innerCount));
          return;
        }
      }
      add(nodes, keys, count);
    }

    /** A later selection of the same shape, as for a verb that agrees, takes the same branch. */
    private List<MessageNode> decided(List<MessageNode> nodes, Selection first, Branch taken) {
      List<String> keys = branches(first, target).stream().map(Branch::key).toList();
      var rest = new ArrayList<MessageNode>();
      for (MessageNode node : nodes) {
        List<Branch> branches =
            node instanceof Selection next && next.header().equals(first.header())
                ? branches(next, target)
                : List.of();
        boolean same = branches.stream().map(Branch::key).toList().equals(keys);
        rest.addAll(same ? branches.get(keys.indexOf(taken.key())).nodes() : List.of(node));
      }
      return rest;
    }

    void keepInPlace(List<MessageNode> nodes, Map<String, String> keys, String count) {
      int start = 0;
      for (int n = 0; n < nodes.size(); n++) {
        if (nodes.get(n) instanceof Selection selection) {
          add(nodes.subList(start, n), keys, count);
          write(
              selection,
              keys,
              (branch, innerKeys, innerCount) ->
                  keepInPlace(branch.nodes(), innerKeys, innerCount));
          start = n + 1;
        }
      }
      add(nodes.subList(start, nodes.size()), keys, count);
    }

    private void write(Selection selection, Map<String, String> keys, BranchWriter writer) {
      syntax.append(selection.header());
      if (selection.header().contains("offset:")) {
        offsetArguments.add(selection.argument());
      }
      if (selection.type().equals("selectordinal")) {
        ordinals.add(selection.argument());
      }
      String name = selection.argument();
      while (keys.containsKey(name)) {
        name += " ";
      }
      for (Branch branch : branches(selection, target)) {
        var innerKeys = new LinkedHashMap<>(keys);
        innerKeys.put(name, branch.key());
        syntax.append(' ').append(branch.key()).append(" {");
        writer.write(branch, innerKeys, selection.hasCount() ? selection.argument() : "");
        syntax.append('}');
      }
      syntax.append('}');
    }

    private void add(List<MessageNode> nodes, Map<String, String> keys, String count) {
      var fragments = nodes.stream().map(node -> within((Fragment) node, count)).toList();
      String key = keys.getOrDefault(count, "");
      String category = key.startsWith("=") || ordinals.contains(count) ? "" : key;
      variants.add(new Variant(syntax.toString(), keys, fragments, count, category));
      syntax.setLength(0);
    }

    /** A {@code #} that was moved into another selection must name its argument. */
    private Fragment within(Fragment code, String count) {
      if (!code.is(Role.COUNT) || code.name().equals(count)) {
        return code;
      }
      strandsAnOffset |= offsetArguments.contains(code.name());
      String name = "{" + code.name();
      return new Fragment(Role.VARIABLE, code.span(), name + ", number}", name + "}", "");
    }
  }

  private interface BranchWriter {
    void write(Branch branch, Map<String, String> keys, String count);
  }
}
