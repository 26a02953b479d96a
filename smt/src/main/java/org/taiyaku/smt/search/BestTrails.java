package org.taiyaku.smt.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.smt.score.ScoredDraft;

/** The best few trails that end in different words, best first. Of equals, the earliest stays. */
public final class BestTrails {
  private final int capacity;
  private final List<Trail> trails = new ArrayList<>();
  private final Map<List<Integer>, Trail> byReading = new HashMap<>();

  public BestTrails(int capacity) {
    this.capacity = capacity;
  }

  /** The score that a trail must beat. */
  public double threshold() {
    return trails.size() < capacity ? Double.NEGATIVE_INFINITY : trails.get(capacity - 1).score();
  }

  public void offer(Trail trail) {
    List<Integer> reading = trail.draft().reading();
    Trail rival = byReading.get(reading);
    if (trail.score() <= (rival == null ? threshold() : rival.score()) + ScoredDraft.TIE) {
      return;
    }
    if (rival != null) {
      trails.removeIf(other -> other.draft().equals(rival.draft()));
    } else if (trails.size() == capacity) {
      byReading.remove(trails.remove(capacity - 1).draft().reading());
    }
    int at = trails.size();
    while (at > 0 && trails.get(at - 1).score() < trail.score()) {
      at--;
    }
    trails.add(at, trail);
    byReading.put(reading, trail);
  }

  public List<Trail> trails() {
    return List.copyOf(trails);
  }
}
