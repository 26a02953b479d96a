package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.taiyaku.cli.hub.Fetcher;
import org.taiyaku.cli.hub.ModelCache;
import org.taiyaku.cli.hub.ModelName;
import org.taiyaku.cli.output.ProgressBar;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.pretrained.Architectures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Download a pretrained model from the Hugging Face hub.")
final class FetchCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "NAME",
      description =
          "OWNER/MODEL, OWNER/MODEL@REVISION, or multilingual for the recommended encoder.")
  String name = "";

  @Option(
      names = "--revision",
      paramLabel = "REVISION",
      description = "The commit, tag or branch to take.")
  String revision = "";

  @Option(names = "--list", description = "List the models that are on this machine.")
  boolean list;

  @Option(names = "--remove", description = "Delete the model from this machine.")
  boolean remove;

  @Option(
      names = {"-q", "--quiet"},
      description = "Show no progress or notes.")
  boolean quiet;

  FetchCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    var cache = new ModelCache(System.getenv());
    requireUsage(list == name.isEmpty() && !(list && remove), "give a NAME, or --list alone");
    if (list) {
      for (Map.Entry<Path, Long> model : cache.list().entrySet()) {
        ModelName listed = ModelCache.nameOf(model.getKey()).orElseThrow();
        terminal.println(
            terminal.record(
                listed + "\t" + Fetcher.megabytes(model.getValue()) + "\t" + model.getKey()));
      }
    } else if (remove) {
      cache.remove(model());
    } else {
      terminal.println(terminal.record(fetch(model()).toString()));
    }
    return Main.DONE;
  }

  private ModelName model() {
    Optional<ModelName> model = ModelName.parse(name);
    if (!revision.isEmpty()) {
      model = model.flatMap(any -> ModelName.parse(any.repository() + "@" + revision));
    }
    requireUsage(
        model.isPresent(), "a model's name is multilingual, OWNER/MODEL or OWNER/MODEL@REVISION");
    return model.orElseThrow();
  }

  private Path fetch(ModelName model) throws IOException {
    var progress = new ProgressBar(terminal, quiet, System::nanoTime);
    try {
      return new Fetcher(System.getenv(), Architectures::requireSupported, progress).fetch(model);
    } catch (FileSystemException namesItsFile) {
      throw namesItsFile;
    } catch (IOException e) {
      throw new IOException(model + ": " + e.getMessage(), e);
    }
  }
}
