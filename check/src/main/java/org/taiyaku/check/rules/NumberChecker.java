package org.taiyaku.check.rules;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.Message.ProsePair;

/**
 * Finds numbers that were changed, lost or added. A number may take another locale's digits and
 * separators, be put into words, or follow another clock.
 */
final class NumberChecker implements RuleChecker {
  private static final double CHANGED = 0.95;
  private static final double LOST_OR_ADDED = 0.8;
  // A translator sets a value such as calendar:week_start:0 for the locale.
  private static final Pattern SETTING = Pattern.compile("[a-z_]++:[a-z_:]*+\\d++");
  private static final Pattern DECADE = Pattern.compile("['’]?s\\b|er| ?年代|-[хе]|년대");

  @Override
  public List<Finding> check(ParsedSegment parsed) {
    if (SETTING.matcher(parsed.segment().source()).matches()) {
      return List.of();
    }
    var findings = new ArrayList<Finding>();
    for (ProsePair pair : parsed.prose()) {
      if ((pair.source().text() + pair.target().text()).chars().anyMatch(Character::isDigit)) {
        compare(
            new TextNumbers(pair.source(), parsed.sourceLanguage()),
            new TextNumbers(pair.target(), parsed.targetLanguage()),
            findings);
      }
    }
    return findings;
  }

  private static void compare(TextNumbers source, TextNumbers target, List<Finding> findings) {
    cancel(source, target, findings);
    // What is left may be dates and times, whose parts each locale orders and joins in its own way.
    source.left = inParts(source, target);
    target.left = inParts(target, source);
    cancel(source, target, findings);
    var lost =
        new ArrayDeque<>(
            source.left.stream().filter(n -> !isRephrased(n, source, target)).toList());
    var added =
        new ArrayDeque<>(
            target.left.stream().filter(n -> !isRephrased(n, target, source)).toList());
    if (source.convertsTo(target) || target.convertsTo(source)) {
      return;
    }
    // A number that seemed to be in words was likelier changed, if another has come instead.
    var replaced = new ArrayDeque<>(lost.isEmpty() ? source.left : lost);
    var reported = new HashSet<Span>();
    var reportedInTarget = new HashSet<Span>();
    while (!replaced.isEmpty() && !added.isEmpty()) {
      Numeral from = replaced.remove();
      Numeral to = added.element();
      if (!target.has(from) || !source.has(to)) {
        reportedInTarget.add(target.around(added.remove()));
        if (reported.add(source.around(from))) {
          findings.add(finding(CHANGED, source, from, target, to));
        }
      }
    }
    for (Numeral numeral : lost) {
      if (isFault(numeral, source, target) && reported.add(source.around(numeral))) {
        findings.add(finding(LOST_OR_ADDED, source, numeral, target, null));
      }
    }
    for (Numeral numeral : added) {
      // A translation may spell out a 1 that its source implies, as in 1/3 for "a third".
      boolean implied =
          numeral.whole() == 1
              && target.around(numeral).equals(numeral.span())
              && !target.isInName(numeral);
      if (!implied
          && isFault(numeral, target, source)
          && reportedInTarget.add(target.around(numeral))) {
        findings.add(finding(LOST_OR_ADDED, source, null, target, numeral));
      }
    }
  }

  private static List<Numeral> inParts(TextNumbers side, TextNumbers other) {
    var parts = new ArrayList<Numeral>();
    for (Numeral numeral : side.left) {
      boolean whole =
          numeral.parts().isEmpty() || other.has(numeral) || isRephrased(numeral, side, other);
      parts.addAll(whole ? List.of(numeral) : numeral.parts());
    }
    return parts;
  }

  /** Takes away the numbers that both sides have, one for one, and compares their signs. */
  private static void cancel(TextNumbers source, TextNumbers target, List<Finding> findings) {
    Map<BigDecimal, ArrayDeque<Numeral>> waiting = new HashMap<>();
    target.left.forEach(
        n ->
            n.values()
                .forEach(value -> waiting.computeIfAbsent(value, v -> new ArrayDeque<>()).add(n)));
    var used = new HashSet<Span>();
    var left = new ArrayList<Numeral>();
    for (Numeral numeral : source.left) {
      Numeral partner = null;
      for (BigDecimal value : numeral.values()) {
        ArrayDeque<Numeral> queue = waiting.getOrDefault(value, new ArrayDeque<>());
        while (partner == null && !queue.isEmpty()) {
          Numeral next = queue.remove();
          partner = used.add(next.span()) ? next : null;
        }
      }
      if (partner == null) {
        left.add(numeral);
      } else {
        compareSigns(source, numeral, target, partner, findings);
      }
    }
    source.left = left;
    target.left = target.left.stream().filter(numeral -> !used.contains(numeral.span())).toList();
  }

  private static void compareSigns(
      TextNumbers source, Numeral from, TextNumbers target, Numeral to, List<Finding> findings) {
    String before =
        source.text.substring(Math.max(0, from.span().start() - 3), from.span().start());
    String after =
        source.text.substring(
            from.span().end(), Math.min(source.text.length(), from.span().end() + 2));
    String lost = "";
    if (before.matches("(?s)(?:|\\D?[ (\\[=])[-−]") && !target.hasMinus) {
      lost = "minus";
    } else if (after.matches("(?s) ?%.?") && !target.hasPercent) {
      lost = "percent";
    }
    if (!lost.isEmpty()) {
      findings.add(
          new Finding(
              Finding.Kind.NUMBER,
              LOST_OR_ADDED,
              source.prose.origin(from.span()),
              target.prose.origin(to.span()),
              from.span().in(source.text) + " has lost its " + lost + " sign"));
    }
  }

  /** Whether the other side says a number in words, by another clock, or as a short year. */
  private static boolean isRephrased(Numeral numeral, TextNumbers side, TextNumbers other) {
    int n = numeral.whole();
    if (other.inIdeographs(numeral)) {
      return true;
    } else if (n < 0) {
      return numeral.span().in(side.text).matches("\\d[.,](?:5|25|75)")
          && other.words.has(Integer.MAX_VALUE);
    }
    boolean clock =
        n <= 24
            && (side.twelveHours || other.twelveHours)
            && (other.has(n + 12) || other.has(n - 12));
    return clock
        || side.isOnTheHour(numeral)
        || isYear(numeral, side, other)
        || (isRound(n) && !side.isInName(numeral) && other.words.has(n));
  }

  /** Whether it is a year or a decade that one side shortens: the 1990s and 90er, 2017-18. */
  private static boolean isYear(Numeral numeral, TextNumbers side, TextNumbers other) {
    int n = numeral.whole();
    boolean decade =
        n % 10 == 0
            && DECADE
                .matcher(side.text)
                .region(numeral.span().end(), side.text.length())
                .lookingAt();
    boolean endsRange =
        side.text
            .substring(Math.max(0, numeral.span().start() - 3), numeral.span().start())
            .matches(".*[-–/] ?");
    if (n >= 1900 && n < 2100) {
      return (other.has(n % 100) && (n % 10 == 0 || endsRange))
          || (decade && (other.words.has(n) || !other.words.areKnown()));
    }
    return n < 100 && (decade || endsRange) && (other.has(1900 + n) || other.has(2000 + n));
  }

  /** Larger numbers are put into words only if they are round. */
  private static boolean isRound(int n) {
    return n <= 100 || BigDecimal.valueOf(n).stripTrailingZeros().precision() <= 2;
  }

  /** Whether the other side must have a number. An article or a singular can count one. */
  private static boolean isFault(Numeral numeral, TextNumbers side, TextNumbers other) {
    int n = numeral.whole();
    boolean mayBeInWords =
        other.words.areKnown()
            ? n == 1 && side.counts(numeral)
            : n <= 20 || (n % 10 == 0 && n <= 100) || n == 1000;
    boolean isPart = n > 0 && !side.around(numeral).equals(numeral.span());
    return !other.has(numeral)
        && !side.isInsideWord(numeral)
        && (n < 0 || isPart || side.isInName(numeral) || !mayBeInWords);
  }

  private static Finding finding(
      double score,
      TextNumbers source,
      @Nullable Numeral from,
      TextNumbers target,
      @Nullable Numeral to) {
    String was = from == null ? "" : source.around(from).in(source.text);
    String is = to == null ? "" : target.around(to).in(target.text);
    return new Finding(
        Finding.Kind.NUMBER,
        score,
        from == null ? null : source.prose.origin(source.around(from)),
        to == null ? null : target.prose.origin(target.around(to)),
        from == null
            ? is + " was added"
            : to == null ? was + " is missing" : was + " became " + is);
  }
}
