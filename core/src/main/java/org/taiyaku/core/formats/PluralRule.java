package org.taiyaku.core.formats;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The C expression in a catalogue's Plural-Forms header, which gives the form for a count n. */
final class PluralRule {
  private static final Pattern FORMULA = Pattern.compile("plural\\s*=([^;\\n]{1,999}+)");
  private static final Pattern TOKEN = Pattern.compile("\\d{1,9}|&&|\\|\\||[<>=!]=|\\S");
  private static final List<List<String>> LOOSEST_FIRST =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("==", "!="),
          List.of("<", ">", "<=", ">="),
          List.of("+", "-"),
          List.of("*", "/", "%"));
  private static final int MAX_DEPTH = 50;
  private static final int COUNTS_TRIED = 1000;
  private static final int FEW = 2;

  private final ArrayDeque<String> tokens;

  private PluralRule(String formula) {
    tokens =
        new ArrayDeque<>(TOKEN.matcher(formula).results().map(token -> token.group()).toList());
  }

  /**
   * The forms that serve only one or two counts. French's singular is one, for 0 and 1; Russian's
   * is not, because it also serves 21. A rule that is absent or broken is English's, as in gettext.
   */
  static Set<Long> formsOfFewCounts(String header) {
    Matcher formula = FORMULA.matcher(header);
    try {
      var parser = new PluralRule(formula.find() ? formula.group(1) : "n != 1");
      LongUnaryOperator rule = parser.conditional(0);
      require(parser.tokens.isEmpty());
      var uses = new HashMap<Long, Integer>();
      LongStream.range(0, COUNTS_TRIED)
          .map(rule)
          .forEach(form -> uses.merge(form, 1, Integer::sum));
      uses.values().removeIf(count -> count > FEW);
      return uses.keySet();
    } catch (IllegalArgumentException | ArithmeticException e) {
      return Set.of(0L);
    }
  }

  private LongUnaryOperator conditional(int depth) {
    LongUnaryOperator condition = binary(0, depth);
    if (!take("?")) {
      return condition;
    }
    LongUnaryOperator then = conditional(depth + 1);
    require(take(":"));
    LongUnaryOperator otherwise = conditional(depth + 1);
    return n -> (condition.applyAsLong(n) != 0 ? then : otherwise).applyAsLong(n);
  }

  private LongUnaryOperator binary(int level, int depth) {
    if (level == LOOSEST_FIRST.size()) {
      return operand(depth);
    }
    LongUnaryOperator result = binary(level + 1, depth);
    while (!tokens.isEmpty() && LOOSEST_FIRST.get(level).contains(tokens.element())) {
      String operator = tokens.remove();
      LongUnaryOperator left = result;
      LongUnaryOperator right = binary(level + 1, depth);
      result = n -> apply(operator, left.applyAsLong(n), right.applyAsLong(n));
    }
    return result;
  }

  private LongUnaryOperator operand(int depth) {
    require(depth < MAX_DEPTH && !tokens.isEmpty());
    if (take("n")) {
      return n -> n;
    } else if (take("!")) {
      LongUnaryOperator negated = operand(depth + 1);
      return n -> negated.applyAsLong(n) == 0 ? 1 : 0;
    } else if (take("(")) {
      LongUnaryOperator inner = conditional(depth + 1);
      require(take(")"));
      return inner;
    }
    long number = Long.parseLong(tokens.remove());
    return n -> number;
  }

  private static long apply(String operator, long a, long b) {
    return switch (operator) {
      case "||" -> a != 0 || b != 0 ? 1 : 0;
      case "&&" -> a != 0 && b != 0 ? 1 : 0;
      case "==" -> a == b ? 1 : 0;
      case "!=" -> a != b ? 1 : 0;
      case "<" -> a < b ? 1 : 0;
      case ">" -> a > b ? 1 : 0;
      case "<=" -> a <= b ? 1 : 0;
      case ">=" -> a >= b ? 1 : 0;
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      default -> a % b;
    };
  }

  private boolean take(String token) {
    boolean there = token.equals(tokens.peek());
    if (there) {
      tokens.remove();
    }
    return there;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException("not a plural rule");
    }
  }
}
