package org.taiyaku.core.formats.base;

import java.util.ArrayDeque;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;

/** A C expression that gives the number of the plural form for a count n, as gettext has them. */
final class PluralFormula {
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

  private final ArrayDeque<String> tokens;

  private PluralFormula(String formula) {
    tokens =
        new ArrayDeque<>(TOKEN.matcher(formula).results().map(token -> token.group()).toList());
  }

  /** Throws an IllegalArgumentException if the formula is not well formed. */
  static LongUnaryOperator parse(String formula) {
    var parser = new PluralFormula(formula);
    LongUnaryOperator rule = parser.conditional(0);
    require(parser.tokens.isEmpty());
    return rule;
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
