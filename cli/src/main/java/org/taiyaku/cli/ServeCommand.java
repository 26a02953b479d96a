package org.taiyaku.cli;

import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.cli.server.Access;
import org.taiyaku.cli.server.ModelWatcher;
import org.taiyaku.cli.server.Routes.Route;
import org.taiyaku.cli.server.Server;
import org.taiyaku.core.language.Language;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Translate, check, align and search over HTTP, with LibreTranslate's API.")
final class ServeCommand extends NetworkCommand {
  private static final Duration BETWEEN_LOOKS_AT_MODELS = Duration.ofMillis(250);

  @Option(
      names = {"-m", "--model"},
      required = true,
      paramLabel = "MODEL",
      description = "A model to serve. Give as many as you like.")
  List<Path> models = new ArrayList<>();

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port (default: 5000; 0 takes a free one).")
  int port = 5000;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "The address to listen on (default: 127.0.0.1). Any but loopback needs TAIYAKU_API_KEY.")
  String host = "127.0.0.1";

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description = "Another name that a request may give as its Host or Origin.")
  List<String> allowedHosts = new ArrayList<>();

  @Option(
      names = "--deadline",
      paramLabel = "SECONDS",
      description = "The longest that a request may take (default: 15).")
  int deadline = 15;

  @Mixin WordingOptions wording = new WordingOptions();

  ServeCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() throws IOException {
    Server.Settings settings = settings();
    var files = new ArrayList<Path>();
    for (Path model : models) {
      files.add(locate(model));
    }
    var watcher = new ModelWatcher(files, this::routes, progress());
    Server server;
    try {
      server = new Server(settings, watcher, progress());
    } catch (BindException e) {
      throw new IOException(
          "cannot listen on " + host + ", port " + port + ": " + e.getMessage(), e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    watcher.get().all().forEach(route -> progress().note("Serving " + route + "."));
    terminal.println(
        "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + server.port() + "/");
    terminal.flush();
    try {
      while (true) {
        Thread.sleep(BETWEEN_LOOKS_AT_MODELS.toMillis());
        watcher.refresh();
      }
    } catch (InterruptedException e) {
      server.close();
      return Main.DONE;
    }
  }

  private Server.Settings settings() throws IOException {
    String key = System.getenv().getOrDefault("TAIYAKU_API_KEY", "").strip();
    InetSocketAddress address = checked(() -> new InetSocketAddress(host, port));
    requireUsage(!address.isUnresolved(), "--host " + host + " is no address");
    requireUsage(
        address.getAddress().isLoopbackAddress() || !key.isEmpty(),
        "other machines could read the memory at " + host + ", so set TAIYAKU_API_KEY");
    requireUsage(deadline >= 1 && threads >= 1, "--deadline and --threads must be at least 1");
    var names = new ArrayList<>(allowedHosts);
    names.add(host);
    TranslateOptions options =
        TranslateOptions.DEFAULT
            .withGlossary(wording.glossary(encoding))
            .withSyntax(wording.syntax());
    // With one thread, a long text would keep every other waiting.
    return new Server.Settings(
        address,
        new Access(key, names),
        Math.max(2, threads),
        Duration.ofSeconds(deadline),
        options);
  }

  private List<Route> routes(Path file) throws IOException {
    Taiyaku model = withBase(open(file), null).preload();
    if (model.hasEncoder()) {
      return List.of(new Route(Language.UNKNOWN, Language.UNKNOWN, model));
    }
    Language source = model.sourceLanguage().isKnown() ? model.sourceLanguage() : Language.of(from);
    List<Language> targets =
        model.targetLanguages().isEmpty() ? List.of(Language.of(to)) : model.targetLanguages();
    requireUsage(
        source.isKnown() && targets.get(0).isKnown(),
        file + " does not record its languages; name them with --from and --to");
    return targets.stream().map(target -> new Route(source, target, model.into(target))).toList();
  }
}
