package org.taiyaku.spark;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.taiyaku.cli.DividedCommand;
import org.taiyaku.cli.output.Terminal;

/**
 * A command's arguments and the files that they name, from which any machine can make the command.
 *
 * @param files by the argument that names each
 */
record TaskCommand(List<String> args, Map<String, ShippedFile> files) implements Serializable {
  DividedCommand onDriver(Terminal terminal) {
    return DividedCommand.parse(
        terminal,
        args,
        new SparkJob(),
        name -> ShippedFile.isUri(name) ? copy(name) : Path.of(name));
  }

  DividedCommand onExecutor(OutputStream out, OutputStream err) {
    var terminal = new Terminal(InputStream.nullInputStream(), out, err, false, false);
    return DividedCommand.parse(terminal, args, new SparkJob(), this::copy);
  }

  /** For what the driver has done too, and has warned of. */
  DividedCommand silent() {
    return onExecutor(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
  }

  private Path copy(String name) {
    ShippedFile file = files.get(name);
    return file == null ? Path.of(name) : file.copy();
  }
}
