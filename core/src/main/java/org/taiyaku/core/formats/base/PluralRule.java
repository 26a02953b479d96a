package org.taiyaku.core.formats.base;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.Segment.Plural;

/** A language's plural forms, in gettext's order, with the counts that each serves. */
public final class PluralRule {
  private static final Pattern FORMULA = Pattern.compile("plural\\s*=([^;\\n]{1,999}+)");
  private static final String ENGLISH = "n != 1";
  private static final int COUNTS_TRIED = 1000;
  // In these, CLDR keeps "other" for fractions, which gettext does not count.
  private static final Set<String> MANY_IS_LAST = Set.of("ru", "uk", "be", "pl");

  private final Map<Long, Plural> forms = new HashMap<>();

  private PluralRule(String formula, String language) {
    LongUnaryOperator rule = PluralFormula.parse(formula);
    var served = new HashMap<Long, List<Integer>>();
    for (int n = 0; n < COUNTS_TRIED; n++) {
      List<Integer> counts = served.computeIfAbsent(rule.applyAsLong(n), f -> new ArrayList<>());
      if (counts.size() < Plural.MAX_COUNTS) {
        counts.add(n);
      }
    }
    long general = rule.applyAsLong(language.startsWith("lv") ? 2 : 100);
    String last = MANY_IS_LAST.contains(language.split("-", -1)[0]) ? "many" : "other";
    served.forEach(
        (form, counts) ->
            forms.put(form, new Plural(form == general ? last : category(counts), counts)));
  }

  /** The rule in a PO header. One that is absent or broken is English's, as in gettext. */
  public static PluralRule of(String header, String language) {
    Matcher formula = FORMULA.matcher(header);
    try {
      return formula.find() ? new PluralRule(formula.group(1), language) : english();
    } catch (IllegalArgumentException | ArithmeticException e) {
      return english();
    }
  }

  private static PluralRule english() {
    return new PluralRule(ENGLISH, "en");
  }

  /** CLDR names a form after the smallest count that it serves. */
  private static String category(List<Integer> counts) {
    if (counts.contains(1)) {
      return "one";
    }
    int least = counts.get(0);
    if (least == 0) {
      return counts.size() == 1 || counts.get(1) >= 10 ? "zero" : "few";
    } else if (least == 2 && !counts.contains(3)) {
      return "two";
    }
    return least <= 3 ? "few" : "many";
  }

  /** One of an entry's forms. An only form serves every count, whatever the rule says. */
  public Plural form(int index, int ofHowMany) {
    return ofHowMany == 1
        ? new Plural("other", List.of(0, 1, 2))
        : forms.getOrDefault((long) index, new Plural("other", List.of()));
  }
}
