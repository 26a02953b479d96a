package org.taiyaku.smt.memory;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Plural;

/**
 * Finds a plural form by the other forms of its message. Russian's first form has the source "%d
 * file" beside "%d files"; but beside "One file" it has "%d files", since it also serves 21.
 */
public final class PluralForms {
  // A PO message's forms are stored side by side, with ids that end in their numbers.
  private static final Pattern NUMBERED = Pattern.compile("(?s)(.*)\\[(\\d)]");
  private static final int MOST_FORMS = 10;

  private PluralForms() {}

  /** Some entries' numbers; or if none is a wanted form, those of their siblings that are. */
  public static List<Integer> orSiblings(
      List<Integer> numbers, Plural form, List<Segment> entries) {
    if (form.equals(Plural.NONE) || numbers.stream().anyMatch(n -> is(entries.get(n), form))) {
      return numbers;
    }
    List<Integer> found =
        numbers.stream()
            .flatMap(number -> siblings(number, entries).boxed())
            .filter(sibling -> is(entries.get(sibling), form))
            .distinct()
            .sorted()
            .toList();
    return found.isEmpty() ? numbers : found;
  }

  private static boolean is(Segment entry, Plural form) {
    return entry.metadata().plural().category().equals(form.category());
  }

  private static IntStream siblings(int number, List<Segment> entries) {
    var id = NUMBERED.matcher(entries.get(number).id());
    if (!id.matches()) {
      return IntStream.empty();
    }
    int first = number - Integer.parseInt(id.group(2));
    return IntStream.range(Math.max(0, first), Math.min(entries.size(), first + MOST_FORMS))
        .filter(n -> entries.get(n).id().equals(id.group(1) + "[" + (n - first) + "]"));
  }
}
