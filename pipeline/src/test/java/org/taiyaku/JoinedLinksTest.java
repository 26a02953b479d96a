package org.taiyaku;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.Alignment.Link;

class JoinedLinksTest {
  @Test
  void sharedLinksStayAndTheSurerOfTwoRivalsWins() {
    var first =
        new Alignment(List.of(new Link(0, 0, 0.6), new Link(1, 3, 0.7), new Link(0, 1, 0.6)));
    var second =
        new Alignment(List.of(new Link(0, 0, 0.8), new Link(1, 5, 0.9), new Link(4, 0, 0.9)));
    Alignment joined = JoinedLinks.of(first, second);
    // 0-1 extends the phrase at 0-0. 1-3 loses to 1-5, and 4-0 would give a taken word to a far
    // one.
    assertEquals("0-0 0-1 1-5", joined.toPharaoh());
    assertEquals(0.7, joined.links().get(0).confidence(), 1e-9);
    assertEquals(joined, JoinedLinks.of(second, first));
  }
}
