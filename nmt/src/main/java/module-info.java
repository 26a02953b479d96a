import org.jspecify.annotations.NullMarked;

/** The attentional LSTM: training, beam search and forced decoding. */
@NullMarked
module org.taiyaku.nmt {
  requires static org.jspecify;
  requires transitive org.taiyaku.core;

  exports org.taiyaku.nmt;
  exports org.taiyaku.nmt.coverage;
}
