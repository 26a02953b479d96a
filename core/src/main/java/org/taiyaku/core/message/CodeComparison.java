package org.taiyaku.core.message;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.Argument.Numbering;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.message.Mismatch.Kind;
import org.taiyaku.core.text.GccQuoting;

/** Compares the variables and the tags of one text with those of its translation. */
final class CodeComparison {
  private final List<Fragment> source;
  private final List<Fragment> target;
  private final boolean guessing;
  private final List<Mismatch> found = new ArrayList<>();

  private CodeComparison(List<Fragment> source, List<Fragment> target, Dialect dialect) {
    guessing = dialect == Dialect.ANY;
    this.source = source;
    this.target = target;
  }

  /**
   * The differences.
   *
   * @param optional the keys of the arguments that the translation may leave out
   * @param available the keys of further arguments that it may use
   */
  static List<Mismatch> of(
      List<Fragment> source,
      List<Fragment> target,
      Dialect dialect,
      Set<String> optional,
      Set<String> available) {
    var comparison = new CodeComparison(source, target, dialect);
    comparison.compareArguments(
        Argument.in(source, dialect), Argument.in(target, dialect), optional, available);
    comparison.compareTags();
    comparison.compareQuoting();
    return comparison.found;
  }

  private void compareArguments(
      List<Argument> wanted, List<Argument> given, Set<String> optional, Set<String> available) {
    Map<String, Argument> wantedByKey = byKey(wanted);
    Map<String, Argument> givenByKey = byKey(given);
    var missing = new ArrayDeque<>(wantedByKey.values());
    missing.removeIf(a -> givenByKey.containsKey(a.key()) || optional.contains(a.key()));
    var extra = new ArrayDeque<>(givenByKey.values());
    extra.removeIf(a -> wantedByKey.containsKey(a.key()) || available.contains(a.key()));
    // With no flag to say so, a new :word is a slip in spacing, and a new $WORD is prose.
    extra.removeIf(a -> missing.isEmpty() && guessing && a.raw().matches("[:$]\\w+"));
    for (Argument argument : given) {
      Argument original = wantedByKey.get(argument.key());
      if (original != null
          && original.isPrintf()
          && argument.isPrintf()
          && !original.type().equals(argument.type())) {
        changed(
            original, argument, missing.isEmpty() && extra.isEmpty() && isPermuted(wanted, given));
        break;
      }
    }
    while (!missing.isEmpty() && !extra.isEmpty()) {
      changed(missing.remove(), extra.remove(), false);
    }
    boolean namesCount = wanted.stream().anyMatch(Argument::isSurelyCount);
    for (Argument lost : missing) {
      boolean count =
          lost.isSurelyCount() || wanted.size() == 1 || (!lost.isPrintf() && !namesCount);
      Kind kind = count && missing.size() == 1 ? Kind.MISSING_COUNT : Kind.VARIABLE;
      add(kind, lost.span(), null, lost.raw() + " is missing");
    }
    for (Argument added : extra) {
      boolean count =
          (added.isSurelyCount() || !added.isPrintf() || given.size() == 1) && extra.size() == 1;
      add(count ? Kind.EXTRA_COUNT : Kind.VARIABLE, null, added.span(), added.raw() + " was added");
    }
    if (mixesNumbering(given) && !mixesNumbering(wanted)) {
      add(Kind.SYNTAX, null, given.get(0).span(), "either all variables have numbers, or none");
    }
  }

  private void changed(Argument from, Argument to, boolean byOrder) {
    String reason =
        byOrder
            ? "the variables changed order, and need numbers such as %2$s"
            : from.raw() + " became " + to.raw();
    add(Kind.VARIABLE, from.span(), to.span(), reason);
  }

  private static boolean isPermuted(List<Argument> wanted, List<Argument> given) {
    return wanted.stream()
        .map(Argument::type)
        .sorted()
        .toList()
        .equals(given.stream().map(Argument::type).sorted().toList());
  }

  private static boolean mixesNumbering(List<Argument> arguments) {
    var seen = new HashSet<String>();
    arguments.forEach(argument -> seen.add(argument.isPrintf() + " " + argument.numbering()));
    return List.of(true, false).stream()
        .anyMatch(
            printf ->
                seen.contains(printf + " " + Numbering.BY_PLACE)
                    && seen.contains(printf + " " + Numbering.BY_NUMBER));
  }

  private static Map<String, Argument> byKey(List<Argument> arguments) {
    var byKey = new LinkedHashMap<String, Argument>();
    arguments.forEach(argument -> byKey.putIfAbsent(argument.key(), argument));
    return byKey;
  }

  private void compareTags() {
    var wanted = new TagPairs(source);
    var given = new TagPairs(target);
    int before = found.size();
    for (Fragment lost : without(wanted.markup(), tags(target))) {
      add(Kind.TAG, lost.span(), null, lost.raw() + " is missing");
    }
    for (Fragment added : without(given.markup(), tags(source))) {
      add(Kind.TAG, null, added.span(), added.raw() + " was added");
    }
    if (found.size() > before) {
      return;
    } else if (given.unpaired().size() > wanted.unpaired().size()) {
      Fragment tag = given.unpaired().get(0);
      add(Kind.TAG, null, tag.span(), tag.raw() + " is out of order");
    } else if (given.empty().size() > wanted.empty().size()) {
      Fragment tag = given.empty().get(0);
      add(Kind.TAG, null, tag.span(), tag.raw() + " has lost its text");
    }
  }

  private static List<Fragment> tags(List<Fragment> fragments) {
    return fragments.stream().filter(Fragment::isTag).toList();
  }

  /** Attributes are left out of account, because some of them are translated. */
  private static List<Fragment> without(List<Fragment> tags, List<Fragment> removed) {
    var counts = new HashMap<String, Integer>();
    removed.forEach(tag -> counts.merge(tag.role() + tag.name(), 1, Integer::sum));
    var rest = new ArrayList<Fragment>();
    for (Fragment tag : tags) {
      if (counts.merge(tag.role() + tag.name(), -1, Integer::sum) < 0) {
        rest.add(tag);
      }
    }
    return rest;
  }

  private void compareQuoting() {
    Predicate<Fragment> quote =
        code ->
            code.is(Role.SIGN) && (GccQuoting.opens(code.raw()) || GccQuoting.closes(code.raw()));
    long given = target.stream().filter(quote).count();
    if (source.stream().filter(quote).count() != given
        || (found.isEmpty() && tags(source).size() > brackets(target))) {
      add(Kind.QUOTING, null, null, "the quotation marks or brackets differ");
    }
  }

  /** Counts tags, and words in brackets that are no tags, as {@code <répertoire>} is not. */
  private static long brackets(List<Fragment> fragments) {
    return fragments.stream()
        .mapToLong(code -> code.isTag() ? 1 : code.raw().chars().filter(c -> c == '<').count())
        .sum();
  }

  private void add(Kind kind, @Nullable Span from, @Nullable Span to, String reason) {
    found.add(new Mismatch(kind, from, to, reason));
  }
}
