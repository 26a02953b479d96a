package org.taiyaku.smt.align;

/** Keeps the links whose mean posterior is high enough (DeNero and Klein 2007). */
final class PosteriorDecoder {
  private static final float THRESHOLD = 0.45f;

  private PosteriorDecoder() {}

  static LinkGrid decode(Directions pair) {
    var grid = new LinkGrid(pair.sources(), pair.targets());
    for (int source = 0; source < pair.sources(); source++) {
      for (int target = 0; target < pair.targets(); target++) {
        if (pair.confidence(source, target) > THRESHOLD) {
          grid.add(source, target);
        }
      }
    }
    return grid;
  }
}
