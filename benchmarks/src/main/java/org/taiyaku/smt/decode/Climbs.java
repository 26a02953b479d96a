package org.taiyaku.smt.decode;

import java.util.List;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;

/**
 * One sentence's climb from its closest example, opened to the benchmarks. It sits in the decoder's
 * package, which works because benchmarks run on the class path.
 */
public final class Climbs {
  private final Input input;
  private final int[] example;

  /** Gathers the evidence for a sentence, cut to the length of one piece. */
  public Climbs(Decoder decoder, Sentence source) {
    int[] ids = decoder.models().keys().input(source);
    var piece = new Piece(0, Math.min(ids.length, Input.MAX_WORDS), null);
    input = decoder.input(source.words(), ids, piece);
    example = input.evidence.examples.get(0).example.target;
  }

  /** The aligned example, with a new scorer: nothing is remembered from an earlier climb. */
  public Start start() {
    Draft draft = new Starts(new Scorer(input, Feature.defaultWeights())).aligned(example);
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
