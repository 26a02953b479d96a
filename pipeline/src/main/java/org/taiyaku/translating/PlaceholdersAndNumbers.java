package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.taiyaku.core.text.Placeholders;
import org.taiyaku.core.text.Words;

/** Says where a translation failed to carry over what it must: placeholders, tags and numbers. */
public final class PlaceholdersAndNumbers {
  // Shorter numbers are often, and rightly, spelled out.
  private static final int MIN_DIGITS = 3;

  private PlaceholdersAndNumbers() {}

  public static List<String> faults(List<String> source, List<String> translation) {
    var faults = new ArrayList<String>();
    Placeholders placeholders = Placeholders.compare(source, translation);
    list("placeholders are missing", placeholders.missing(), faults);
    list("placeholders were added", placeholders.extra(), faults);
    if (placeholders.badlyNested() || Placeholders.emptiesTags(source, translation)) {
      faults.add("tags are badly nested or empty");
    }
    if (placeholders.reordered()) {
      faults.add("placeholders changed order, and need numbers such as %2$s");
    }
    list("numbers are missing", missingNumbers(source, translation), faults);
    return faults;
  }

  private static void list(String fault, List<String> words, List<String> faults) {
    if (!words.isEmpty()) {
      faults.add(fault + ": " + String.join(" ", words));
    }
  }

  /** Compares digits alone, over up to three words, because 1,000 may become 1 000. */
  private static List<String> missingNumbers(List<String> source, List<String> translation) {
    var written = new HashSet<String>();
    for (int start = 0; start < translation.size(); start++) {
      for (int end = start + 1; end <= Math.min(translation.size(), start + 3); end++) {
        written.add(digits(String.join("", translation.subList(start, end))));
      }
    }
    return source.stream()
        .filter(
            word ->
                Words.isNumber(word)
                    && digits(word).length() >= MIN_DIGITS
                    && !written.contains(digits(word)))
        .toList();
  }

  private static String digits(String text) {
    var digits = new StringBuilder();
    text.codePoints()
        .filter(Character::isDigit)
        .forEach(c -> digits.append(Character.digit(c, 10)));
    return digits.toString();
  }
}
