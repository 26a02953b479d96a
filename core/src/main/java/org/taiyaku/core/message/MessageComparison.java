package org.taiyaku.core.message;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.Message.ProsePair;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.message.Mismatch.Kind;

/** Sets each branch of a translation beside its source, and compares the two messages. */
final class MessageComparison {
  private final Message source;
  private final Message target;
  private final boolean byBranch;
  private final List<Variant> sources;
  private final List<Variant> targets;
  private final Set<Mismatch> found = new LinkedHashSet<>();

  MessageComparison(Message source, Message target) {
    this.source = source;
    this.target = target;
    long repeats = target.variants().variants().size() - 1L;
    byBranch =
        source.variants().whole()
            && target.variants().whole()
            && repeats * source.text().length() <= Variant.MAX_CHARACTERS;
    sources = byBranch ? source.variants().variants() : List.of(source.variants().asOne());
    targets = byBranch ? target.variants().variants() : List.of(target.variants().asOne());
  }

  List<ProsePair> prosePairs() {
    return targets.stream()
        .map(
            branch ->
                new ProsePair(
                    source.prose(branch.source(sources, targets)),
                    target.prose(branch),
                    !impliedCounts(branch).isEmpty()))
        .toList();
  }

  List<Mismatch> mismatches() {
    compareFaults();
    Dialect dialect = source.parsed().dialect();
    if (target.parsed().dialect() == Dialect.ANY && dialect != Dialect.ANY) {
      // A broken plural has no variables to compare.
      return List.copyOf(found);
    }
    var available = new HashSet<String>();
    Argument.in(source.variants().asOne().fragments(), dialect)
        .forEach(a -> available.add(a.key()));
    choices(source).forEach(choice -> available.add(argumentKey(choice)));
    for (Variant branch : targets) {
      List<Fragment> original = branch.source(sources, targets).fragments();
      found.addAll(
          CodeComparison.of(
              original, branch.fragments(), dialect, impliedCounts(branch), available));
    }
    // The branches of the two sides may differ in number, and so may their tags.
    found.removeIf(mismatch -> !byBranch && mismatch.kind() == Kind.TAG);
    compareBranches(available);
    compareKeysAndEnds();
    return List.copyOf(found);
  }

  private void compareFaults() {
    for (var fault : target.parsed().faults().entrySet()) {
      boolean matters =
          !fault.getKey().equals(MessageParser.LONE_PERCENT) || source.doublesPercent();
      if (matters && !source.parsed().faults().containsKey(fault.getKey())) {
        found.add(new Mismatch(Kind.SYNTAX, null, fault.getValue(), fault.getKey()));
      }
    }
  }

  /** A select's keys come from the program, so a key that was translated is never taken. */
  private void compareBranches(Set<String> available) {
    Set<Map.Entry<String, String>> wanted = choices(source);
    Set<String> selected = wanted.stream().map(Map.Entry::getKey).collect(toSet());
    for (var choice : choices(target)) {
      if (!selected.isEmpty() && !available.contains(argumentKey(choice))) {
        add(Kind.SYNTAX, "the source has no argument " + choice.getKey());
      } else if (selected.contains(choice.getKey())
          && !wanted.contains(choice)
          && !choice.getValue().matches("zero|one|two|few|many|other|=.*")
          && target.parsed().faults().isEmpty()) {
        add(Kind.SYNTAX, "the source has no branch " + choice.getValue());
      }
    }
  }

  private void compareKeysAndEnds() {
    Span key = keySpan(sources);
    Span translatedKey = keySpan(targets);
    if ((key == null) != (translatedKey == null)) {
      String reason = key == null ? "an access key was added" : "the access key is missing";
      found.add(new Mismatch(Kind.ACCESS_KEY, key, translatedKey, reason));
    }
    if (source.text().startsWith("\n") != target.text().startsWith("\n")) {
      add(Kind.LINE_BREAK, "only one side starts with a line break");
    }
    if (source.text().endsWith("\n") != target.text().endsWith("\n")) {
      add(Kind.LINE_BREAK, "only one side ends with a line break");
    }
  }

  private void add(Kind kind, String reason) {
    found.add(new Mismatch(kind, null, null, reason));
  }

  /** Each argument that selects, with each of its keys. */
  private static Set<Map.Entry<String, String>> choices(Message message) {
    var choices = new LinkedHashSet<Map.Entry<String, String>>();
    for (Variant variant : message.variants().variants()) {
      variant.keys().forEach((name, key) -> choices.add(Map.entry(name.strip(), key)));
    }
    return choices;
  }

  private static Set<String> impliedCounts(Variant variant) {
    return variant.keys().entrySet().stream()
        .filter(choice -> choice.getValue().matches("zero|one|two|=.*"))
        .map(MessageComparison::argumentKey)
        .collect(toSet());
  }

  private static String argumentKey(Map.Entry<String, String> choice) {
    return "{" + choice.getKey().strip() + "}";
  }

  private static @Nullable Span keySpan(List<Variant> variants) {
    return variants.stream()
        .flatMap(variant -> variant.fragments().stream())
        .filter(code -> code.is(Role.KEY_MARK))
        .map(Fragment::span)
        .findFirst()
        .orElse(null);
  }
}
