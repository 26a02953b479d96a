package org.taiyaku.check.rules;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.Span;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.Prose;
import org.taiyaku.core.text.Script;

/** The numbers of one side of a pair, while they are being compared with the other's. */
final class TextNumbers {
  private static final Pattern TWELVE_HOURS =
      Pattern.compile("(?i)\\d ?[ap] ?\\.? ?m\\b|o ?'clock|afternoon|evening|night|午後|下午|晚上|오후");
  private static final Pattern IMPERIAL =
      Pattern.compile(
          "(?i)\\d[ -]?(?:square )?(?:miles?|mph|f(?:oo|ee)?t|inch(?:es)?|yards?|pounds?|lbs?|ounces?|oz"
              + "|gallons?|acres?|stone|°? ?F|degrees)\\b");
  private static final Pattern METRIC =
      Pattern.compile(
          "(?iu)\\d[ -]?(?:(?:[kcm]?m|kg|g|l|ha|°? ?C|[кс]?м|кг)(?!\\p{L})|\\p{L}{0,12}(?:m[eè]t[er]|kilo|gra[md]|lit[er]|he[ck]t|метр)"
              + "|公[里斤顷]|[厘千]?米|キロ|メートル|センチ)");
  private static final Pattern MINUS =
      Pattern.compile("(?iu)[-−–‐－]|minus|moins|meno|negat|négat|минус|负|負|マイナス");
  private static final Pattern PERCENT =
      Pattern.compile(
          "(?iu)[%％٪]|[csz]i?ent|цент|відсот|百分|[割折成]|セント|센트|yüzde|százalék|ئة|אחוז|εκατό|persen");

  // Canadian French writes 5 % as 5 p. 100.
  private static final Pattern PER_HUNDRED = Pattern.compile("(?<=\\d\\h?)p\\.\\h?100\\b");
  private static final Pattern NAME_END = Pattern.compile("(?s).?[A-Z]|[A-Z]-");

  private static final Pattern NEXT_WORD = Pattern.compile("[.º°]?[\\h-]{0,3}(\\p{L}++)");
  private static final Pattern LINKING = Pattern.compile("and|or|to|if|for|is|means|through|when");

  final Prose prose;
  final String text;
  final NumberWords words;
  final boolean twelveHours;
  final boolean hasMinus;
  final boolean hasPercent;

  /** The numbers in digits that the other side has not yet accounted for. */
  List<Numeral> left;

  private final Set<BigDecimal> values = new HashSet<>();
  private final Set<BigDecimal> valuesInIdeographs = new HashSet<>();
  private final TreeMap<Integer, Span> wholeNumbers = new TreeMap<>();

  TextNumbers(Prose prose, Language language) {
    this.prose = prose;
    text =
        PER_HUNDRED
            .matcher(ParsedSegment.withoutCode(prose))
            .replaceAll(sign -> " ".repeat(sign.group().length()));
    words = new NumberWords(text, language);
    twelveHours = TWELVE_HOURS.matcher(text).find();
    hasMinus = MINUS.matcher(text).find();
    hasPercent = PERCENT.matcher(prose.text()).find() || PER_HUNDRED.matcher(prose.text()).find();
    List<Numeral> all = Numeral.in(text);
    left = all.stream().filter(numeral -> !numeral.inWords()).toList();
    for (Numeral numeral : all) {
      (numeral.inWords() ? valuesInIdeographs : values).addAll(numeral.values());
      numeral.parts().forEach(part -> values.addAll(part.values()));
    }
    left.forEach(numeral -> wholeNumbers.put(numeral.span().start(), numeral.span()));
  }

  boolean has(Numeral numeral) {
    return numeral.values().stream().anyMatch(values::contains);
  }

  boolean has(int number) {
    return values.contains(Numeral.plain(BigDecimal.valueOf(number)));
  }

  boolean inIdeographs(Numeral numeral) {
    return numeral.values().stream().anyMatch(valuesInIdeographs::contains);
  }

  /** Whether a number ends a name such as A4 or UTF-8, and so is never put into words. */
  boolean isInName(Numeral numeral) {
    int start = numeral.span().start();
    return NAME_END.matcher(text.substring(Math.max(0, start - 2), start)).matches();
  }

  /**
   * Whether a number counts something, as in "1 file"; and is no bare value, as in "from 1 to 9".
   */
  boolean counts(Numeral numeral) {
    Matcher next = NEXT_WORD.matcher(text).region(numeral.span().end(), text.length());
    return next.lookingAt() && !LINKING.matcher(next.group(1)).matches();
  }

  /** Whether a number is the minutes of a full hour, which a time may leave out. */
  boolean isOnTheHour(Numeral numeral) {
    Span span = numeral.span();
    return span.in(text).equals("00")
        && text.substring(Math.max(0, span.start() - 4), span.start())
            .matches("(?s).*\\d ?[:.h∶] ?");
  }

  /** Whether digits stand for letters, as in l10n, and so may be spelled out like any word. */
  boolean isInsideWord(Numeral numeral) {
    Span span = numeral.span();
    return span.start() > 0
        && span.end() < text.length()
        && Script.of(text.charAt(span.start() - 1)) == Script.SPACED
        && Script.of(text.charAt(span.end())) == Script.SPACED;
  }

  /** Whether this side has miles or the like, and the other has metric units in their place. */
  boolean convertsTo(TextNumbers other) {
    return !other.left.isEmpty()
        && IMPERIAL.matcher(text).find()
        && METRIC.matcher(other.text).find();
  }

  /** The whole number that a numeral is a part of, or else the numeral. */
  Span around(Numeral numeral) {
    var whole = wholeNumbers.floorEntry(numeral.span().start());
    return whole == null ? numeral.span() : whole.getValue();
  }
}
