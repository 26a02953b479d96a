package org.taiyaku.pretrained;

import java.nio.file.Path;
import java.util.Map;
import org.taiyaku.core.Workers;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.encoder.MultilingualEncoder;
import org.taiyaku.pretrained.folder.ModelFolder;
import org.taiyaku.pretrained.translation.TranslationModels;

/** Chooses the class that runs a model, by the {@code model_type} in its {@code config.json}. */
public final class Architectures implements PretrainedModel.Loader {
  private static final Map<String, Reader> READERS =
      Map.of(
          "bert",
          MultilingualEncoder::read,
          "xlm-roberta",
          MultilingualEncoder::read,
          "marian",
          TranslationModels::marian,
          "t5",
          TranslationModels::t5);

  private interface Reader {
    PretrainedModel read(ModelFolder folder, Precision precision, Workers workers);
  }

  /** Called by the service loader. */
  public Architectures() {}

  @Override
  public PretrainedModel load(Path path, Precision precision, Workers workers) {
    var folder = new ModelFolder(path);
    return readerOf(folder).read(folder, precision, workers);
  }

  /** Refuses a model that no class runs. It reads nothing but {@code config.json}. */
  public static void requireSupported(Path path) {
    readerOf(new ModelFolder(path));
  }

  private static Reader readerOf(ModelFolder folder) {
    String type = folder.config().text("model_type");
    var reader = READERS.get(type);
    if (reader == null) {
      throw folder.config().unsupported("a model of the type " + type);
    }
    return reader;
  }
}
