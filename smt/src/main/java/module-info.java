import org.jspecify.annotations.NullMarked;

/** Word aligners, the language model, the translation memory and statistical decoders. */
@NullMarked
module org.taiyaku.smt {
  requires static org.jspecify;
  requires transitive org.taiyaku.core;

  exports org.taiyaku.smt;
}
