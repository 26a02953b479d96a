import org.jspecify.annotations.NullMarked;

/** Omission scores, the omission detector and reranking. */
@NullMarked
module org.taiyaku.rerank {
  requires static org.jspecify;
  requires transitive org.taiyaku.core;

  exports org.taiyaku.rerank;
  exports org.taiyaku.rerank.learn to
      org.taiyaku.check;
}
