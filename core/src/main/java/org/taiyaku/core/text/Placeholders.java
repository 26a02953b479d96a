package org.taiyaku.core.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the placeholders of a translation differ from its source's.
 *
 * @param missing the source's placeholders that the translation lacks, in order
 * @param extra the translation's placeholders that the source lacks, in order
 * @param badlyNested whether tags cross or close before they open, and do not in the source
 * @param reordered whether printf directives without numbers are all there but in another order, so
 *     that each would be given another's argument
 */
public record Placeholders(
    List<String> missing, List<String> extra, boolean badlyNested, boolean reordered) {
  private static final Pattern POSITION = Pattern.compile("(?<=[%*])\\d+\\$");
  // C's %m and Java's %n take no argument.
  private static final Predicate<String> TAKES_NEXT_ARGUMENT =
      Pattern.compile("%[^$(){}]*[A-Za-z&&[^mn]]").asMatchPredicate();
  private static final Pattern EMPTY_PAIR = Pattern.compile("<(\\w{1,40}+)[^<>]{0,2000}+></\\1>");
  private static final Pattern TAG_NAME = Pattern.compile("</?([^\\s/>]+)");
  private static final Pattern BRACKETED = Pattern.compile("<[^<>]{1,60}+>");
  private static final Pattern BARE_TAG = Pattern.compile("<[A-Za-z_.:-]{3,}>");

  /** Copies the lists. */
  public Placeholders {
    missing = List.copyOf(missing);
    extra = List.copyOf(extra);
  }

  /** Compares words or whitespace tokens. {@code %2$s} may stand for {@code %s}, in any order. */
  public static Placeholders compare(List<String> source, List<String> output) {
    List<String> wanted = in(source);
    List<String> given = in(output);
    List<String> missing = without(wanted, given);
    List<String> extra = without(given, wanted);
    // In "-o <file>" the brackets mark a word to translate: <fichier> does for it.
    var renamed = new ArrayList<>(extra.stream().filter(unclosedIn(given)::contains).toList());
    var originals = missing.stream().filter(unclosedIn(wanted)::contains).toList();
    long foreign = originals.isEmpty() ? 0 : foreignTags(output) - foreignTags(source);
    int pairs = Math.min(renamed.size(), originals.size());
    int excused = (int) Math.min(pairs + Math.max(0, foreign), originals.size());
    return new Placeholders(
        without(missing, originals.subList(0, excused)),
        without(extra, renamed.subList(0, pairs)),
        !isNested(given) && isNested(wanted),
        missing.isEmpty() && extra.isEmpty() && isReordered(wanted, given));
  }

  /** Whether the output has more pairs of tags with nothing between them than the source. */
  public static boolean emptiesTags(List<String> source, List<String> output) {
    return emptyPairs(output) > emptyPairs(source);
  }

  private static long emptyPairs(List<String> words) {
    return EMPTY_PAIR.matcher(String.join("", words)).results().count();
  }

  private static boolean isReordered(List<String> wanted, List<String> given) {
    List<String> before = wanted.stream().filter(TAKES_NEXT_ARGUMENT).toList();
    List<String> after = given.stream().filter(TAKES_NEXT_ARGUMENT).toList();
    return before.size() == after.size() && !before.equals(after);
  }

  /** Every placeholder in the words, in order, with those inside a longer word. */
  public static List<String> in(List<String> words) {
    return Syntax.placeholdersIn(String.join(" ", words));
  }

  /** Whether nothing is missing, extra, badly nested or reordered. */
  public boolean isIntact() {
    return missing.isEmpty() && extra.isEmpty() && !badlyNested && !reordered;
  }

  private static List<String> without(List<String> all, List<String> removed) {
    var counts = new HashMap<String, Integer>();
    keys(removed).forEach(key -> counts.merge(key, 1, Integer::sum));
    List<String> keys = keys(all);
    var rest = new ArrayList<String>();
    for (int i = 0; i < all.size(); i++) {
      if (counts.merge(keys.get(i), -1, Integer::sum) < 0) {
        rest.add(all.get(i));
      }
    }
    return rest;
  }

  /** Drops positions, except from repeats: a second %1$s cannot stand for another argument. */
  private static List<String> keys(List<String> placeholders) {
    var seen = new HashSet<String>();
    var keys = new ArrayList<String>();
    for (String placeholder : placeholders) {
      boolean positional = placeholder.indexOf('$') > 0 && seen.add(placeholder);
      keys.add(positional ? POSITION.matcher(placeholder).replaceAll("") : placeholder);
    }
    return keys;
  }

  /** Counts bracketed words that are not ASCII, and so are not tags. */
  private static long foreignTags(List<String> words) {
    return BRACKETED
        .matcher(String.join(" ", words))
        .results()
        .filter(match -> match.group().chars().anyMatch(c -> c > 0x7f))
        .count();
  }

  private static Set<String> unclosedIn(List<String> placeholders) {
    var all = new HashSet<>(placeholders);
    var unclosed = new HashSet<String>();
    for (String tag : all) {
      if (BARE_TAG.matcher(tag).matches() && !all.contains("</" + tag.substring(1))) {
        unclosed.add(tag);
      }
    }
    return unclosed;
  }

  /** Tags that never close, such as br, are left out of account. */
  private static boolean isNested(List<String> placeholders) {
    var closed = new HashSet<String>();
    placeholders.stream().filter(Placeholders::closes).forEach(tag -> closed.add(name(tag)));
    var open = new ArrayDeque<String>();
    for (String tag : placeholders) {
      if (closes(tag)) {
        if (!name(tag).equals(open.poll())) {
          return false;
        }
      } else if (opens(tag) && closed.contains(name(tag))) {
        open.push(name(tag));
      }
    }
    return open.isEmpty();
  }

  static boolean opens(String tag) {
    return tag.equals(GccQuoting.OPEN)
        || (tag.startsWith("<") && tag.endsWith(">") && !tag.endsWith("/>") && !closes(tag));
  }

  static boolean closes(String tag) {
    return tag.equals(GccQuoting.CLOSE) || tag.startsWith("</");
  }

  static String name(String tag) {
    Matcher name = TAG_NAME.matcher(tag);
    return name.lookingAt() ? name.group(1) : "%";
  }
}
