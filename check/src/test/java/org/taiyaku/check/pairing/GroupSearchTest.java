package org.taiyaku.check.pairing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Workers;

class GroupSearchTest {
  private static final Group START = new Group(0, 0, 0, 0);

  private static double score(Group previous, Group group, GroupEvidence evidence) {
    return (group.isPaired() ? evidence.logRatio(group) : 0) - GroupSearch.cost(previous, group);
  }

  /** The best score of all the ways to group what follows a group. */
  private static double enumerate(Group last, int sources, int targets, GroupEvidence evidence) {
    int j = last.sourceEnd();
    int i = last.targetEnd();
    double best = j == sources && i == targets ? 0 : Double.NEGATIVE_INFINITY;
    for (int a = 0; j + a <= sources; a++) {
      for (int b = 0; i + b <= targets; b++) {
        var next = new Group(j, j + a, i, i + b);
        if (next.isPaired() ? a + b <= GroupSearch.MAX_SENTENCES : a + b == 1) {
          double rest = enumerate(next, sources, targets, evidence);
          best = Math.max(best, score(last, next, evidence) + rest);
        }
      }
    }
    return best;
  }

  @Property(seed = "1")
  void findsWhatEnumerationFinds(
      @ForAll @IntRange(max = 5) int sources,
      @ForAll @IntRange(max = 6) int targets,
      @ForAll long seed) {
    GroupEvidence evidence =
        group -> 8 * new Random(seed + 7919L * group.hashCode()).nextGaussian() - 4;
    double total = 0;
    Group last = START;
    Band band = Band.along(List.of(), sources, targets);
    for (Group group : GroupSearch.best(band, evidence, Workers.CALLER)) {
      total += score(last, group, evidence);
      last = group;
    }
    assertEquals(enumerate(START, sources, targets, evidence), total, 1e-9);
  }

  @Property(seed = "1", tries = 50)
  void anyAnchorsLeaveAWayThroughEverySentence(
      @ForAll @IntRange(max = 150) int sources,
      @ForAll @IntRange(max = 150) int targets,
      @ForAll long seed) {
    var random = new Random(seed);
    List<Band.Anchor> anchors =
        Stream.generate(() -> new Band.Anchor(random.nextInt(sources), random.nextInt(targets)))
            .limit(Math.min(sources, targets) / 4)
            .toList();
    Group last = START;
    Band band = Band.along(anchors, sources, targets);
    for (Group group : GroupSearch.best(band, any -> 1, Workers.CALLER)) {
      assertEquals(last.sourceEnd(), group.sourceStart());
      assertEquals(last.targetEnd(), group.targetStart());
      last = group;
    }
    assertEquals(List.of(sources, targets), List.of(last.sourceEnd(), last.targetEnd()));
  }

  private static long groupsJudged(int sentences) {
    List<Band.Anchor> anchors =
        Stream.iterate(0, s -> s < sentences, s -> s + 50).map(s -> new Band.Anchor(s, s)).toList();
    var judged = new AtomicLong();
    GroupSearch.best(
        Band.along(anchors, sentences, sentences),
        group -> judged.incrementAndGet() % 2,
        Workers.CALLER);
    return judged.get();
  }

  @Test
  void tenTimesTheTextIsTenTimesTheWork() {
    assertTrue(groupsJudged(4000) < 11 * groupsJudged(400));
  }
}
