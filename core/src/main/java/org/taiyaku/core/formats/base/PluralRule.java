package org.taiyaku.core.formats.base;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.Segment.Plural;
import org.taiyaku.core.language.Language;

/** A language's plural forms, in gettext's order, with the counts that each serves. */
public final class PluralRule {
  /** CLDR's names for plural forms, in its order. */
  public static final List<String> CATEGORIES =
      List.of("zero", "one", "two", "few", "many", "other");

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

  /** The forms that a language's counts take, by category, in CLDR's order. */
  public static Map<String, Plural> formsOf(Language language) {
    var served = new HashMap<String, List<Integer>>();
    for (int n = 0; n < COUNTS_TRIED; n++) {
      served.computeIfAbsent(language.pluralCategory(n), category -> new ArrayList<>()).add(n);
    }
    var forms = new LinkedHashMap<String, Plural>();
    for (String category : CATEGORIES) {
      List<Integer> counts = served.get(category);
      if (counts != null) {
        forms.put(
            category, new Plural(category, counts.stream().limit(Plural.MAX_COUNTS).toList()));
      }
    }
    return forms;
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

  /**
   * Whether a form translates a message's singular rather than its plural. One that serves 21 as
   * well as 1 cannot, if only the plural has a place for the count.
   */
  public static boolean takesSingular(Plural form, String singular, String plural) {
    return form.counts().contains(1)
        && (form.impliesCount() || variables(singular) >= variables(plural));
  }

  private static long variables(String text) {
    return text.chars().filter(c -> c == '%' || c == '{' || c == '$').count();
  }

  /** One of an entry's forms. An only form serves every count, whatever the rule says. */
  public Plural form(int index, int ofHowMany) {
    return ofHowMany == 1
        ? new Plural("other", List.of(0, 1, 2))
        : forms.getOrDefault((long) index, new Plural("other", List.of()));
  }
}
