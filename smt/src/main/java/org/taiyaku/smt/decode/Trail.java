package org.taiyaku.smt.decode;

import org.jspecify.annotations.Nullable;

/**
 * A draft and how it came about.
 *
 * @param action what made the draft
 * @param example the place in the memory of the example that the trail starts from, or -1
 */
record Trail(Draft draft, String action, @Nullable Trail previous, int example) {
  static final int NO_EXAMPLE = -1;

  Trail then(String nextAction, Draft next) {
    return new Trail(next, nextAction, this, example);
  }

  double score() {
    return draft.score;
  }
}
