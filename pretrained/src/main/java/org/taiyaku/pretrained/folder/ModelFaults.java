package org.taiyaku.pretrained.folder;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;

/** The one-line messages about a model's files. */
public final class ModelFaults {
  private ModelFaults() {}

  /** The file contradicts itself or the rest of its model. */
  public static InputException damaged(Path file, String problem) {
    return new InputException(
        Kind.DAMAGED_MODEL, file.toString(), "the model is damaged: " + problem);
  }

  /** The file may be sound, but holds {@code what}, which this module cannot run. */
  public static InputException unsupported(Path file, String what) {
    return new InputException(Kind.UNSUPPORTED, file.toString(), what + " is not supported");
  }

  /** Reading the file failed. */
  public static InputException unreadable(Path file, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new InputException(
          Kind.DAMAGED_MODEL,
          file.toString(),
          "a pretrained model needs this file, and it is missing");
    }
    String reason =
        cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new InputException(Kind.INVALID, file.toString(), 0, "cannot be read: " + reason, cause);
  }
}
