package org.taiyaku.pretrained;

import java.nio.file.Path;
import org.taiyaku.core.PretrainedModel;
import org.taiyaku.core.Workers;
import org.taiyaku.pretrained.folder.ModelFolder;

/** Chooses the class that runs a model, by the {@code model_type} in its {@code config.json}. */
public final class Architectures implements PretrainedModel.Loader {
  /** Called by the service loader. */
  public Architectures() {}

  @Override
  public PretrainedModel load(Path path, Workers workers) {
    var folder = new ModelFolder(path);
    String type = folder.config().text("model_type");
    throw folder.config().unsupported("a model of the type " + type);
  }
}
