package org.taiyaku.nmt.search;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.search.Decoder.State;

/** Runs the decoder along given translations, to learn their probability and attention. */
public final class ForcedDecoding {
  private ForcedDecoding() {}

  /** Decodes each target, which ends in the end marker, from the source at the same index. */
  public static List<Prefix> run(
      Decoder decoder, List<Source> sources, List<int[]> targets, Workers workers) {
    State[] states = sources.stream().map(State::initial).toArray(State[]::new);
    int longest = targets.stream().mapToInt(target -> target.length).max().orElse(0);
    for (int step = 0; step < longest; step++) {
      workers.checkCancelled();
      int position = step;
      int[] active =
          IntStream.range(0, states.length).filter(s -> position < targets.get(s).length).toArray();
      decoder.step(
          Arrays.stream(active).mapToObj(s -> states[s]).toList(),
          (row, outcome, logits) -> {
            int piece = targets.get(active[row])[position];
            states[active[row]] = outcome.then(piece, logits[piece]);
          });
    }
    return Arrays.stream(states).map(State::prefix).toList();
  }
}
