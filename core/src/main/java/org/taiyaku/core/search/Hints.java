package org.taiyaku.core.search;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.Constraints;

/**
 * Rewards a hypothesis for following stored translations (Zhang et al. 2018, "Guiding neural
 * machine translation with retrieved translation pieces"). A piece earns the weight of each hinted
 * n-gram that it completes. Unlike there, an n-gram pays no more often than its hint holds it, so
 * that repeating it gains nothing.
 */
public final class Hints {
  /** Rewards nothing. */
  public static final Hints NONE = new Hints(Map.of());

  private static final int ORDER = 4;

  // For the first n − 1 pieces of an n-gram, and then for its last, what each use earns.
  private final Map<List<Integer>, Map<Integer, Reward>> rewards;

  private record Reward(double weight, int uses) {
    Reward or(Reward other) {
      return new Reward(Math.max(weight, other.weight), Math.max(uses, other.uses));
    }
  }

  private Hints(Map<List<Integer>, Map<Integer, Reward>> rewards) {
    this.rewards = rewards;
  }

  /** An n-gram that several hints hold takes the highest of their weights. */
  public static Hints of(List<Constraints.Hint> hints, PieceSpelling spelling) {
    var rewards = new HashMap<List<Integer>, Map<Integer, Reward>>();
    for (Constraints.Hint hint : hints) {
      List<Integer> pieces = Arrays.stream(spelling.spell(hint.words())).boxed().toList();
      for (int last = 0; last < pieces.size(); last++) {
        for (int first = Math.max(0, last + 1 - ORDER); first <= last; first++) {
          List<Integer> context = pieces.subList(first, last);
          rewards
              .computeIfAbsent(context, key -> new HashMap<>())
              .merge(
                  pieces.get(last),
                  new Reward(hint.weight(), uses(pieces, context, pieces.get(last))),
                  Reward::or);
        }
      }
    }
    return new Hints(rewards);
  }

  /** What each piece would earn after a prefix. Those that are absent earn nothing. */
  Map<Integer, Double> after(Prefix prefix) {
    if (rewards.isEmpty()) {
      return Map.of();
    }
    List<Integer> pieces = prefix.steps().stream().map(Prefix::piece).toList();
    var earned = new HashMap<Integer, Double>();
    for (int first = Math.max(0, pieces.size() + 1 - ORDER); first <= pieces.size(); first++) {
      List<Integer> context = pieces.subList(first, pieces.size());
      rewards
          .getOrDefault(context, Map.of())
          .forEach(
              (piece, reward) -> {
                if (uses(pieces, context, piece) < reward.uses) {
                  earned.merge(piece, reward.weight, Double::sum);
                }
              });
    }
    return earned;
  }

  private static int uses(List<Integer> pieces, List<Integer> context, int piece) {
    int uses = 0;
    for (int last = context.size(); last < pieces.size(); last++) {
      if (pieces.get(last) == piece
          && pieces.subList(last - context.size(), last).equals(context)) {
        uses++;
      }
    }
    return uses;
  }
}
