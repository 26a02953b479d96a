package org.taiyaku.core.tokens;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.text.GccQuoting;
import org.taiyaku.core.text.Script;
import org.taiyaku.core.text.Syntax;
import org.taiyaku.core.text.Words;

/**
 * What a corpus writes between two words a and b. With A and B their shapes, P(gap | a, b) is the
 * pair's counts smoothed towards P(gap | a, B) P(gap | A, b) / P(gap | A, B), and each of those is
 * smoothed towards a typographic default.
 */
public final class Spacing {
  private static final List<String> GAPS = List.of("", " ", "\u00a0", "\u202f");
  private static final int NONE = 0;
  private static final int SPACE = 1;
  // Shapes start with a space, so that no word is mistaken for one.
  private static final String LETTERS = " a";
  private static final String DIGITS = " 0";
  private static final String UNSPACED = " 字";
  private static final String VARIABLE = " %";
  private static final String OPTION = " -";
  private static final String OPENER = " (";
  private static final String CLOSER = " )";
  private static final Set<String> WORDS = Set.of(LETTERS, DIGITS, UNSPACED, OPENER);
  private static final String CLOSING_QUOTE = " closing";
  private static final String TAKE_NO_SPACE_BEFORE = ".,;:!?)]}%…”’»-/";
  private static final String TAKE_NO_SPACE_AFTER = "([{“‘„«¿¡$#-/";
  // The odds by which the corpus must disagree to overrule the spacing of a copied pair.
  private static final double SOURCE_ODDS = 100;

  private final Map<String, int[]> counts;

  /** A text's words, and the white space before each and, one past the last, after them. */
  public record SpacedWords(List<String> words, IntFunction<String> gaps) {
    String gapBefore(int word) {
      return gaps.apply(word);
    }
  }

  private record Item(String word, String shape) {}

  private record Pair(Item left, Item right) {}

  private Spacing(Map<String, int[]> counts) {
    this.counts = counts;
  }

  /** Counts the gaps of tokenised texts. */
  public static Spacing learn(Iterator<SpacedWords> sentences) {
    var pairs = new HashMap<Pair, int[]>();
    while (sentences.hasNext()) {
      SpacedWords sentence = sentences.next();
      List<Item> items = items(sentence.words());
      for (int i = 1; i < items.size(); i++) {
        var pair = new Pair(items.get(i - 1), items.get(i));
        pairs.computeIfAbsent(pair, p -> new int[GAPS.size()])[kind(sentence.gapBefore(i))]++;
      }
    }
    var counts = new HashMap<String, int[]>();
    pairs.forEach(
        (pair, gaps) -> {
          add(counts, key(pair.left.shape, pair.right.shape), gaps);
          add(counts, key(pair.left.word, pair.right.shape) + "<", gaps);
          add(counts, key(pair.left.shape, pair.right.word) + ">", gaps);
        });
    // A pair is worth its space only where the rest of the model is unsure of it.
    var backoff = new Spacing(counts);
    var all = new HashMap<>(counts);
    pairs.forEach(
        (pair, gaps) -> {
          double[] expected = backoff.probabilities(pair);
          int likeliest = argmax(expected);
          if (gaps[likeliest] == 0 || expected[likeliest] < 0.99) {
            add(all, key(pair.left.word, pair.right.word) + "=", gaps);
          }
        });
    return new Spacing(all);
  }

  private static void add(Map<String, int[]> counts, String key, int[] gaps) {
    int[] sums = counts.computeIfAbsent(key, k -> new int[GAPS.size()]);
    for (int gap = 0; gap < sums.length; gap++) {
      sums[gap] += gaps[gap];
    }
  }

  /** The spacing that gave, one by one, these {@link #tables}. */
  public static Spacing of(Supplier<Map<String, Integer>> tables) {
    var counts = new HashMap<String, int[]>();
    for (int gap = 0; gap < GAPS.size(); gap++) {
      for (var entry : tables.get().entrySet()) {
        counts.computeIfAbsent(entry.getKey(), k -> new int[GAPS.size()])[gap] = entry.getValue();
      }
    }
    return new Spacing(counts);
  }

  /** The counts of each kind of gap. */
  public List<Map<String, Integer>> tables() {
    var tables = new ArrayList<Map<String, Integer>>();
    for (int gap = 0; gap < GAPS.size(); gap++) {
      var table = new HashMap<String, Integer>();
      for (var entry : counts.entrySet()) {
        if (entry.getValue()[gap] > 0) {
          table.put(entry.getKey(), entry.getValue()[gap]);
        }
      }
      tables.add(table);
    }
    return tables;
  }

  /** Writes words as the corpus would, between the white space that surrounds the source. */
  public String join(List<String> words, SpacedWords source) {
    if (words.isEmpty()) {
      return "";
    }
    var copied = new HashMap<Pair, String>();
    List<Item> sourceItems = items(source.words());
    for (int i = 1; i < sourceItems.size(); i++) {
      copied.putIfAbsent(new Pair(sourceItems.get(i - 1), sourceItems.get(i)), source.gapBefore(i));
    }
    Set<String> prefixes = numberPrefixes(sourceItems, source);
    Set<Item> hugging = huggingTags(copied);
    // A variable joins a word only where the source's does, whatever code the corpus has shown.
    var glued = new HashSet<@Nullable Pair>();
    copied.forEach((pair, gap) -> glued.add(gap.isEmpty() ? variableAndWord(pair) : null));
    List<Item> items = items(words);
    var text =
        new StringBuilder(sourceItems.isEmpty() ? "" : source.gapBefore(0)).append(words.get(0));
    for (int i = 1; i < items.size(); i++) {
      var pair = new Pair(items.get(i - 1), items.get(i));
      double[] odds = probabilities(pair);
      String sourceGap = copied.get(pair);
      if (sourceGap != null) {
        for (int gap = 0; gap < odds.length; gap++) {
          odds[gap] *= (gap == NONE) == sourceGap.isEmpty() ? SOURCE_ODDS : 1;
        }
      }
      Pair joint = variableAndWord(pair);
      if (wouldFuse(pair)
          || (joint != null && !glued.contains(joint))
          || (sourceGap == null && bordersQuantity(items, i, prefixes))) {
        odds[NONE] = 0;
      }
      boolean hugs =
          (pair.left.shape.equals(OPENER) && hugging.contains(pair.left))
              || (pair.right.shape.equals(CLOSER) && hugging.contains(pair.right));
      int gap = hugs ? NONE : argmax(odds);
      boolean asSource =
          sourceGap != null
              && ((gap == SPACE && !sourceGap.isEmpty()) || isInsideQuantity(items, i, copied));
      text.append(asSource ? sourceGap : GAPS.get(gap)).append(words.get(i));
    }
    return text.append(sourceItems.isEmpty() ? "" : source.gapBefore(sourceItems.size()))
        .toString();
  }

  /** The tags that touch the text inside them. They will touch its translation, whatever it is. */
  private static Set<Item> huggingTags(Map<Pair, String> gaps) {
    var tags = new HashSet<Item>();
    gaps.forEach(
        (pair, gap) -> {
          if (gap.isEmpty()
              && pair.left.word.startsWith("<")
              && pair.left.shape.equals(OPENER)
              && WORDS.contains(pair.right.shape)) {
            tags.add(pair.left);
          }
          if (gap.isEmpty() && pair.right.word.startsWith("</")) {
            tags.add(pair.right);
          }
        });
    return tags;
  }

  /** The signs that start a number in the source, as in ±5, $5 and .5. */
  private static Set<String> numberPrefixes(List<Item> items, SpacedWords source) {
    var signs = new HashSet<String>();
    for (int i = 0; i + 1 < items.size(); i++) {
      if ((i == 0 || !source.gapBefore(i).isEmpty())
          && items.get(i).word.matches("[.±~≈#№\\p{Sc}]")
          && isNumber(items, i + 1)
          && source.gapBefore(i + 1).isEmpty()) {
        signs.add(items.get(i).word);
      }
    }
    return signs;
  }

  /** Whether a gap parts a word from a number's sign, whatever the corpus does with that sign. */
  private static boolean bordersQuantity(List<Item> items, int gap, Set<String> prefixes) {
    Item left = items.get(gap - 1);
    Item right = items.get(gap);
    return (isNumber(items, gap - 2)
            && right.shape.equals(LETTERS)
            && left.word.matches("[%‰\\p{Sc}]|%%"))
        || (isNumber(items, gap + 1)
            && left.shape.equals(LETTERS)
            && prefixes.contains(right.word));
  }

  /** Whether a gap is in a copy of 3-5, 1/2, 20 °C or 1 000, which other spacing would change. */
  private static boolean isInsideQuantity(List<Item> items, int gap, Map<Pair, String> copied) {
    boolean before = isNumber(items, gap - 1);
    boolean after = isNumber(items, gap);
    if (before == after) {
      return before || (isNumber(items, gap - 2) && items.get(gap - 1).word.equals("°"));
    }
    int sign = before ? gap : gap - 1;
    int far = before ? gap + 1 : gap - 2;
    return items.get(sign).word.matches("[-–−+±/×^~.]")
        && (after
            || (isNumber(items, far)
                && copied.containsKey(new Pair(items.get(sign), items.get(far)))));
  }

  private static boolean isNumber(List<Item> items, int at) {
    return at >= 0 && at < items.size() && items.get(at).shape.equals(DIGITS);
  }

  private static boolean wouldFuse(Pair pair) {
    return (pair.left.shape.equals(LETTERS) || pair.left.shape.equals(DIGITS))
        && (pair.right.shape.equals(LETTERS) || pair.right.shape.equals(DIGITS));
  }

  /** A variable beside a word of a script with capitals, with the word left open; or else null. */
  private static @Nullable Pair variableAndWord(Pair pair) {
    boolean first = pair.left.shape.equals(VARIABLE);
    Item variable = first ? pair.left : pair.right;
    Item word = first ? pair.right : pair.left;
    // Scripts without capitals attach their particles to a variable.
    if (!variable.shape.equals(VARIABLE)
        || !word.shape.equals(LETTERS)
        || word.word.chars().noneMatch(c -> Character.isLowerCase(c) || Character.isUpperCase(c))) {
      return null;
    }
    var any = new Item("", LETTERS);
    return first ? new Pair(variable, any) : new Pair(any, variable);
  }

  private double[] probabilities(Pair pair) {
    Item a = pair.left;
    Item b = pair.right;
    double[] prior =
        isTight(a.shape, b.shape)
            ? new double[] {0.9, 0.098, 0.001, 0.001}
            : new double[] {0.1, 0.898, 0.001, 0.001};
    double[] shapes = smooth(key(a.shape, b.shape), prior);
    double[] left = smooth(key(a.word, b.shape) + "<", shapes);
    double[] right = smooth(key(a.shape, b.word) + ">", shapes);
    var both = new double[GAPS.size()];
    double sum = 0;
    for (int gap = 0; gap < both.length; gap++) {
      both[gap] = left[gap] * right[gap] / shapes[gap];
      sum += both[gap];
    }
    for (int gap = 0; gap < both.length; gap++) {
      both[gap] /= sum;
    }
    return smooth(key(a.word, b.word) + "=", both);
  }

  private double[] smooth(String key, double[] prior) {
    int[] seen = counts.get(key);
    if (seen == null) {
      return prior;
    }
    double total = 0.5;
    for (int count : seen) {
      total += count;
    }
    var smoothed = new double[prior.length];
    for (int gap = 0; gap < smoothed.length; gap++) {
      smoothed[gap] = (seen[gap] + 0.5 * prior[gap]) / total;
    }
    return smoothed;
  }

  /** The default, for shapes that the corpus never shows together. */
  private boolean isTight(String left, String right) {
    if (isWide(left) || isWide(right)) {
      return argmax(smooth(key(UNSPACED, UNSPACED), new double[] {1, 0, 0, 0})) == NONE;
    }
    return left.equals(OPENER)
        || right.equals(CLOSER)
        || right.endsWith(CLOSING_QUOTE)
        || left.equals("\"")
        || left.equals("'")
        || TAKE_NO_SPACE_AFTER.indexOf(left.charAt(0)) >= 0
        || TAKE_NO_SPACE_BEFORE.indexOf(right.charAt(0)) >= 0;
  }

  private static boolean isWide(String shape) {
    char c = shape.charAt(0);
    return shape.equals(UNSPACED) || (c >= 0x3001 && c <= 0x30ff) || (c >= 0xff01 && c <= 0xff65);
  }

  /** Gives each word its shape, and tells every second straight quote from the first. */
  private static List<Item> items(List<String> words) {
    var items = new ArrayList<Item>(words.size());
    var open = new boolean[2];
    int lastApostrophe = words.lastIndexOf("'");
    String previous = "";
    for (String word : words) {
      String name = word;
      if (word.equals("\"") || word.equals("'")) {
        int quote = word.equals("'") ? 1 : 0;
        boolean possessive = quote == 1 && !open[quote] && previous.endsWith("s");
        boolean lone = possessive && items.size() == lastApostrophe;
        name = open[quote] || lone ? word + CLOSING_QUOTE : word;
        open[quote] = !open[quote];
      }
      items.add(new Item(name, name.equals(word) ? shape(word) : name));
      previous = word;
    }
    return items;
  }

  private static String shape(String word) {
    if (word.isEmpty()) {
      return LETTERS;
    }
    int first = word.codePointAt(0);
    char last = word.charAt(word.length() - 1);
    Script script = Script.of(first);
    if (script.isUnspaced()) {
      return UNSPACED;
    } else if (script == Script.SPACED) {
      return last == '\'' || last == '’' ? OPENER : Character.isDigit(first) ? DIGITS : LETTERS;
    } else if (word.length() == 1) {
      return word;
    } else if (Words.isNumber(word)) {
      return DIGITS;
    } else if (first == '\'' || first == '’' || word.startsWith("%'")) {
      return CLOSER;
    } else if (first == '<' && last == '>' && !word.endsWith("/>")) {
      return word.charAt(1) == '/' ? CLOSER : OPENER;
    } else if (GccQuoting.opens(word)) {
      return OPENER;
    } else if (GccQuoting.closes(word)) {
      return CLOSER;
    } else if (Syntax.opensPlaceholder(word.charAt(0))) {
      return VARIABLE;
    }
    return (first == '-' || first == '.') && word.chars().anyMatch(Character::isLetter)
        ? OPTION
        : word;
  }

  private static String key(String left, String right) {
    return left + '\n' + right + '\n';
  }

  private static int kind(String gap) {
    int kind = GAPS.indexOf(gap);
    return kind < 0 ? SPACE : kind;
  }

  private static int argmax(double[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      best = values[i] > values[best] ? i : best;
    }
    return best;
  }
}
