package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Show how a model was made, and the kernel path in use.")
final class InfoCommand extends Subcommand {
  @Parameters(paramLabel = "MODEL", description = "A model's file, folder or fetched name.")
  Path modelFile = Path.of("");

  InfoCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    for (Map.Entry<String, String> entry : Taiyaku.load(locate(modelFile)).info().entrySet()) {
      terminal.println(
          terminal.record(
              String.format(Locale.ROOT, "%-21s %s", entry.getKey() + ":", entry.getValue())));
    }
    return Main.DONE;
  }
}
