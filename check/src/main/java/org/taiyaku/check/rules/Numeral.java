package org.taiyaku.check.rules;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.taiyaku.core.Span;

/**
 * A number in a text, with each value that some locale would read it as: 1,500 is 1500 or 1.5.
 *
 * @param parts its runs of digits, by which a date or a time is compared; none if it has only one
 * @param inWords whether it is in ideographs, which are as often a part of an ordinary word
 */
record Numeral(Span span, Set<BigDecimal> values, List<Numeral> parts, boolean inWords) {
  private static final int MAX_DIGITS = 60;
  private static final String HAN_DIGITS = "〇一二三四五六七八九";
  private static final String HAN_UNITS = "十百千万亿兆";
  private static final int[] HAN_POWERS = {1, 2, 3, 4, 8, 12};
  // A space groups thousands only before three digits. Tokenised text has "1 , 000" too.
  private static final String DIGITS =
      "\\p{Nd}{1,60}+(?:[.,'’:．，٫٬]\\p{Nd}{1,60}+|(?: [,.])?\\h\\p{Nd}{3}(?!\\p{Nd})| [,.] \\p{Nd}{1,2}(?!\\p{Nd})){0,20}+";
  private static final Pattern IN_DIGITS = Pattern.compile(DIGITS);
  private static final Pattern RUN = Pattern.compile("\\p{Nd}++");
  private static final Pattern IN_HAN =
      Pattern.compile(
          "(?:(?:\\p{Nd}{1,9}+(?:[.,]\\p{Nd}{1,9})?)? ?[多余]?[〇零一二两兩三四五六七八九十百千万萬亿億兆만억천]){1,30}+(?:\\p{Nd}{1,4}+(?<=[千万萬亿億만억천]\\p{Nd}{1,4}))?");
  private static final Pattern HAN_PART =
      Pattern.compile("\\p{Nd}++(?:\\.\\p{Nd}++)?|[" + HAN_DIGITS + HAN_UNITS + "]");
  // The words for each power of ten. A billion is 10⁹ in some languages and 10¹² in others.
  private static final Map<Integer, Pattern> SCALES =
      Map.of(
          3,
              scale(
                  "k|mil|mille|mila|bin|ribu",
                  "thousand|tausend|duizend|tusen|tuhat|t[iy]s|т[иы]с|ألف|آلاف|אלף"),
          5, scale("lakh", "lakhs"),
          6,
              scale(
                  "m|mn|mio|mln|млн|juta",
                  "mil{1,2}[ijhy]?[oóõ]|м[иі]л[лиь]{1,2}[йо]{1,2}н|مليون|ملايين|מיליון"),
          7, scale("crore", "crores"),
          9,
              scale(
                  "b|bn|mrd|md|mld|млрд",
                  "mil{1,2}[ijy]ar|bil|mil milh|mil mill|м[иі]л[лиь]{1,2}[ая]рд|مليار|מיליארד"),
          12, scale("tn|bio|трлн", "bil|tril|трил"));

  private static Pattern scale(String words, String stems) {
    return Pattern.compile("(?iu)[\\h-]?(?:(?:" + words + ")(?!\\p{L})|" + stems + ")");
  }

  /** The numbers of a text, in order but for those in ideographs, which come last. */
  static List<Numeral> in(String text) {
    var numerals = new ArrayList<Numeral>();
    var scaled = new TreeMap<Integer, Numeral>();
    if (text.chars().anyMatch(c -> c >= 0x3000)) {
      IN_HAN
          .matcher(text)
          .results()
          .map(Numeral::ofHan)
          .forEach(numeral -> scaled.put(numeral.span.start(), numeral));
    }
    for (MatchResult match : IN_DIGITS.matcher(text).results().toList()) {
      Set<BigDecimal> values = values(match.group());
      List<BigDecimal> unscaled = List.copyOf(values);
      SCALES.forEach(
          (power, word) -> {
            if (word.matcher(text).region(match.end(), text.length()).lookingAt()) {
              unscaled.forEach(value -> values.add(plain(value.movePointRight(power))));
            }
          });
      // The 5 of 5万 may be 50,000.
      var around = scaled.floorEntry(match.end() - 1);
      if (around != null && around.getValue().span.end() >= match.end()) {
        values.addAll(around.getValue().values);
      }
      List<Numeral> parts =
          RUN.matcher(match.group())
              .results()
              .map(
                  run ->
                      new Numeral(
                          new Span(match.start() + run.start(), match.start() + run.end()),
                          values(run.group()),
                          List.of(),
                          false))
              .toList();
      numerals.add(
          new Numeral(
              new Span(match.start(), match.end()),
              values,
              parts.size() > 1 ? parts : List.of(),
              false));
    }
    numerals.addAll(scaled.values());
    return numerals;
  }

  private static Set<BigDecimal> values(String written) {
    List<String> runs = RUN.matcher(written).results().map(MatchResult::group).toList();
    var values = new HashSet<BigDecimal>();
    String last = runs.get(runs.size() - 1);
    List<String> whole = runs.subList(0, runs.size() - 1);
    if (written.length() <= 2 * MAX_DIGITS && !written.contains(":")) {
      if (isGrouped(runs)) {
        values.add(plain(new BigDecimal(String.join("", runs))));
      }
      if (!whole.isEmpty() && isGrouped(whole)) {
        values.add(plain(new BigDecimal(String.join("", whole) + "." + last)));
      }
    }
    return values;
  }

  /** Groups have three digits, but for the inner ones of India, which have two. */
  private static boolean isGrouped(List<String> runs) {
    return runs.size() == 1
        || (runs.get(runs.size() - 1).length() == 3
            && runs.stream().skip(1).allMatch(run -> run.length() == 2 || run.length() == 3));
  }

  /** Reads 二十五, 二〇一〇, 2.5亿 and 1万5000. */
  private static Numeral ofHan(MatchResult match) {
    String text = match.group().replace(",", "");
    String variants = "零〇两二兩二萬万億亿만万억亿천千";
    for (int n = 0; n < variants.length(); n += 2) {
      text = text.replace(variants.charAt(n), variants.charAt(n + 1));
    }
    BigDecimal total = BigDecimal.ZERO;
    BigDecimal myriad = BigDecimal.ZERO;
    BigDecimal digits = BigDecimal.ZERO;
    for (String part : HAN_PART.matcher(text).results().map(MatchResult::group).toList()) {
      int unit = HAN_UNITS.indexOf(part);
      if (unit < 0) {
        int digit = HAN_DIGITS.indexOf(part);
        digits =
            digit < 0
                ? new BigDecimal(part)
                : digits.movePointRight(1).add(BigDecimal.valueOf(digit));
        continue;
      } else if (HAN_POWERS[unit] < 4) {
        myriad =
            myriad.add(
                (digits.signum() == 0 ? BigDecimal.ONE : digits).movePointRight(HAN_POWERS[unit]));
      } else if (myriad.add(digits).signum() == 0) {
        total = total.max(BigDecimal.ONE).movePointRight(HAN_POWERS[unit]);
      } else {
        total = total.add(myriad.add(digits).movePointRight(HAN_POWERS[unit]));
        myriad = BigDecimal.ZERO;
      }
      digits = BigDecimal.ZERO;
    }
    return new Numeral(
        new Span(match.start(), match.end()),
        Set.of(plain(total.add(myriad).add(digits))),
        List.of(),
        true);
  }

  /** The one form in which equal values are equal. */
  static BigDecimal plain(BigDecimal value) {
    return value.stripTrailingZeros();
  }

  /** Its greatest value if that is a whole number below a billion, or else −1. */
  int whole() {
    return values.stream()
        .filter(value -> value.scale() <= 0 && value.precision() - value.scale() < 10)
        .mapToInt(BigDecimal::intValue)
        .max()
        .orElse(-1);
  }
}
