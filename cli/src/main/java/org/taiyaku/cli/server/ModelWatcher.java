package org.taiyaku.cli.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.taiyaku.cli.server.Routes.Route;
import org.taiyaku.core.Progress;

/** The current routes. A model whose file was replaced takes over once it has loaded whole. */
public final class ModelWatcher implements Supplier<Routes> {
  /** Reads a model, with nothing left to unpack, and gives a route for each of its directions. */
  public interface Loader {
    List<Route> load(Path model) throws IOException;
  }

  private final List<Path> files;
  private final Loader loader;
  private final Progress log;
  private final List<List<?>> versions = new ArrayList<>();
  private final List<List<Route>> loaded = new ArrayList<>();
  private volatile Routes routes;

  /** Loads every model. */
  public ModelWatcher(List<Path> files, Loader loader, Progress log) throws IOException {
    this.files = files;
    this.loader = loader;
    this.log = log;
    for (Path file : files) {
      versions.add(version(file));
      loaded.add(loader.load(file));
    }
    routes = join(loaded);
  }

  private static Routes join(List<List<Route>> routes) {
    return Routes.of(routes.stream().flatMap(List::stream).toList());
  }

  /** A model is replaced by moving a new file into place, which changes the file's key. */
  private static List<?> version(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return Arrays.asList(now.fileKey(), now.lastModifiedTime(), now.size());
    } catch (IOException absent) {
      return List.of();
    }
  }

  @Override
  public Routes get() {
    return routes;
  }

  /** Loads the models that have changed. One that fails leaves the old one serving. */
  public void refresh() {
    for (int n = 0; n < files.size(); n++) {
      List<?> version = version(files.get(n));
      if (!version.equals(versions.set(n, version))) {
        try {
          loaded.set(n, loader.load(files.get(n)));
          routes = join(loaded);
          log.note("Loaded " + files.get(n) + " again.");
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
          log.warn(files.get(n) + " changed, but the old model goes on serving: " + e.getMessage());
        }
      }
    }
  }
}
