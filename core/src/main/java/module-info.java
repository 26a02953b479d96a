import org.jspecify.annotations.NullMarked;

/** Kernels, text, corpora, metrics, the model file and the interfaces between modules. */
@NullMarked
module org.taiyaku.core {
  requires static org.jspecify;
  requires java.xml;
  requires jdk.management;

  exports org.taiyaku.core;
  exports org.taiyaku.core.formats.base to
      org.taiyaku.formats;
  exports org.taiyaku.core.formats.keyed to
      org.taiyaku.formats;
  exports org.taiyaku.core.formats.lines to
      org.taiyaku.formats;
  exports org.taiyaku.core.formats.po to
      org.taiyaku.formats;
  exports org.taiyaku.core.formats.xml to
      org.taiyaku.formats;
  exports org.taiyaku.core.io to
      org.taiyaku,
      org.taiyaku.cli,
      org.taiyaku.nmt,
      org.taiyaku.smt,
      org.taiyaku.rerank;
  exports org.taiyaku.core.glossary;
  exports org.taiyaku.core.language;
  exports org.taiyaku.core.message;
  exports org.taiyaku.core.pretrained;
  exports org.taiyaku.core.project;
  exports org.taiyaku.core.search;
  exports org.taiyaku.core.shards;
  exports org.taiyaku.core.tensor;
  exports org.taiyaku.core.text to
      org.taiyaku,
      org.taiyaku.formats,
      org.taiyaku.check,
      org.taiyaku.nmt,
      org.taiyaku.pretrained,
      org.taiyaku.smt,
      org.taiyaku.rerank;

  uses org.taiyaku.core.Format.Provider;
  uses org.taiyaku.core.pretrained.PretrainedModel.Loader;

  provides org.taiyaku.core.Format.Provider with
      org.taiyaku.core.formats.BuiltInFormats;
}
