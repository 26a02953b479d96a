package org.taiyaku.smt.memory;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Metadata;
import org.taiyaku.core.Segment.Plural;

/**
 * Chooses among the stored translations of one source. Each rule keeps the rivals that pass it,
 * unless none does: the same plural form, the same context, a correction, the same id, the same
 * spacing. Then the latest correction wins, or else the most frequent translation.
 */
public final class EntryChoice {
  /**
   * A stored translation.
   *
   * @param number what the caller knows it by
   * @param source its source, as the caller's texts would have it
   * @param target its translation, likewise
   * @param entry the entry that it belongs to
   */
  public record Rival(int number, String source, String target, Segment entry) {
    Metadata about() {
      return entry.metadata();
    }

    boolean isCorrection() {
      return about().correction();
    }
  }

  private EntryChoice() {}

  /**
   * The best of some rivals, which are in the order in which they were stored.
   *
   * @param tieBreaker a score to decide between equally frequent translations; then the earliest
   */
  public static Rival best(List<Rival> all, Segment wanted, ToDoubleFunction<Rival> tieBreaker) {
    if (all.size() == 1) {
      return all.get(0);
    }
    List<Rival> rivals = inTheSamePlace(all, wanted.metadata());
    if (rivals.stream().noneMatch(Rival::isCorrection) && agree(all)) {
      // Contexts and plural forms tell nothing apart here, so a correction need not name them.
      rivals = either(filter(all, rival -> rival.isCorrection() && isGeneral(rival)), rivals);
    }
    rivals = byCorrectionAndId(rivals, wanted.id());
    // Sources that differ only in spacing have the same words, and each keeps its own translation.
    rivals = prefer(rivals, rival -> rival.source.equals(wanted.source()));
    Rival latest = rivals.get(rivals.size() - 1);
    return latest.isCorrection() ? latest : mostFrequent(rivals, tieBreaker);
  }

  private static List<Rival> inTheSamePlace(List<Rival> all, Metadata wanted) {
    Plural form = wanted.plural();
    List<Rival> rivals = all;
    if (!form.equals(Plural.NONE)) {
      rivals = prefer(rivals, rival -> rival.about().plural().category().equals(form.category()));
    }
    rivals = prefer(rivals, rival -> rival.about().context().equals(wanted.context()));
    rivals = prefer(rivals, rival -> rival.about().plural().equals(form));
    // Failing those, a translation that is tied to no other context, and to no few counts.
    rivals = prefer(rivals, rival -> rival.about().context().isEmpty());
    return prefer(rivals, rival -> !rival.entry.impliesCount());
  }

  private static boolean agree(List<Rival> rivals) {
    return filter(rivals, r -> !r.isCorrection()).stream().map(Rival::target).distinct().count()
        < 2;
  }

  private static boolean isGeneral(Rival rival) {
    return rival.about().context().isEmpty() && rival.about().plural().equals(Plural.NONE);
  }

  /** Ids such as "1" recur from file to file, so one seldom keeps a correction from applying. */
  private static List<Rival> byCorrectionAndId(List<Rival> rivals, String id) {
    Function<Rival, String> idOf = rival -> rival.entry.id();
    if (id.isEmpty() || rivals.stream().map(idOf).noneMatch(id::equals)) {
      return prefer(rivals, Rival::isCorrection);
    }
    // These have entries of their own, which is what a correction with such an id corrects.
    var otherIds =
        rivals.stream()
            .filter(rival -> !rival.isCorrection())
            .map(idOf)
            .filter(other -> !other.isEmpty() && !other.equals(id))
            .collect(Collectors.toSet());
    List<Rival> left =
        prefer(filter(rivals, rival -> !otherIds.contains(idOf.apply(rival))), Rival::isCorrection);
    if (left.stream().map(idOf).noneMatch(id::equals)) {
      return left;
    }
    return filter(
        left, r -> idOf.apply(r).equals(id) || (r.isCorrection() && idOf.apply(r).isEmpty()));
  }

  private static Rival mostFrequent(List<Rival> rivals, ToDoubleFunction<Rival> tieBreaker) {
    var byTarget = new LinkedHashMap<String, List<Rival>>();
    rivals.forEach(r -> byTarget.computeIfAbsent(r.target, text -> new ArrayList<>()).add(r));
    int most = byTarget.values().stream().mapToInt(List::size).max().orElseThrow();
    List<Rival> tied =
        byTarget.values().stream().filter(g -> g.size() == most).map(g -> g.get(0)).toList();
    Rival winner = tied.get(0);
    double best = Double.NEGATIVE_INFINITY;
    for (int i = 0; tied.size() > 1 && i < tied.size(); i++) {
      double score = tieBreaker.applyAsDouble(tied.get(i));
      if (score > best) {
        best = score;
        winner = tied.get(i);
      }
    }
    return winner;
  }

  private static List<Rival> prefer(List<Rival> rivals, Predicate<Rival> rule) {
    return either(filter(rivals, rule), rivals);
  }

  private static List<Rival> filter(List<Rival> rivals, Predicate<Rival> rule) {
    return rivals.stream().filter(rule).toList();
  }

  private static List<Rival> either(List<Rival> preferred, List<Rival> otherwise) {
    return preferred.isEmpty() ? otherwise : preferred;
  }
}
