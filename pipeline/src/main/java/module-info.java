import org.jspecify.annotations.NullMarked;

/** Trains, translates, checks and aligns through one class, {@link org.taiyaku.Taiyaku}. */
@NullMarked
module org.taiyaku {
  requires static org.jspecify;
  requires transitive org.taiyaku.check;
  requires transitive org.taiyaku.core;
  requires transitive org.taiyaku.nmt;
  requires transitive org.taiyaku.rerank;
  requires transitive org.taiyaku.smt;

  exports org.taiyaku;
}
