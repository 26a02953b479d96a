import org.jspecify.annotations.NullMarked;

/** Runs pretrained Transformers from their own folders. Apps reach it through {@code core}. */
@NullMarked
module org.taiyaku.pretrained {
  requires static org.jspecify;
  requires com.google.gson;
  requires org.taiyaku.core;

  provides org.taiyaku.core.pretrained.PretrainedModel.Loader with
      org.taiyaku.pretrained.Architectures;
}
