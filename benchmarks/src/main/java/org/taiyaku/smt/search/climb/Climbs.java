package org.taiyaku.smt.search.climb;

import java.util.List;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.PreparedPiece;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.Piece;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.search.Trail;

/**
 * One sentence's climb from its closest example, opened to the benchmarks. It sits in the decoder's
 * package, which works because benchmarks run on the class path.
 */
public final class Climbs {
  private final PreparedPiece input;
  private final int[] example;

  /** Gathers the evidence for a sentence, cut to the length of one piece. */
  public Climbs(SentenceDecoder decoder, Sentence source) {
    input =
        decoder.prepare(
            source, new Piece(0, Math.min(source.size(), PreparedPiece.MAX_WORDS), null));
    example = input.evidence.examples.get(0).example.target;
  }

  /** The aligned example, with a new scorer: nothing is remembered from an earlier climb. */
  public Start start() {
    ScoredDraft draft =
        new Starts(new Scorer(input, Feature.ALL.defaultWeights())).aligned(example);
    return new Start(new Trail(draft, "start", null, Trail.NO_EXAMPLE));
  }

  /** A draft to climb from. */
  public static final class Start {
    private final Trail trail;

    private Start(Trail trail) {
      this.trail = trail;
    }

    /** Climbs to the end and returns the words. */
    public List<Integer> climb(boolean fullRescoring) {
      return climber(fullRescoring).climb(trail).draft().reading();
    }

    /** Scores every edit that one operator offers, and says whether any improves. */
    public boolean tryAll(Operator operator, boolean fullRescoring) {
      return climber(fullRescoring).bestStep(trail, List.of(operator)) != null;
    }

    private static Climber climber(boolean fullRescoring) {
      return new Climber(fullRescoring, Workers.CALLER);
    }
  }
}
