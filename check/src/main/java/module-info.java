import org.jspecify.annotations.NullMarked;

/** The checkers, the pairing of sentences, and accepted findings. */
@NullMarked
module org.taiyaku.check {
  requires static org.jspecify;
  requires transitive org.taiyaku.core;
  requires transitive org.taiyaku.rerank;

  exports org.taiyaku.check;
  exports org.taiyaku.check.rules to
      org.taiyaku;
}
