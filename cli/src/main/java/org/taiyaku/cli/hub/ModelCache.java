package org.taiyaku.cli.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The models on this machine: Taiyaku's own, and those that the hub's tools keep, which are only
 * read. Both have {@code models--OWNER--MODEL/snapshots/COMMIT/}, and commits under {@code refs/}.
 */
public final class ModelCache {
  private static final String SNAPSHOTS = "snapshots";
  // Stands for a name with no revision. In the hub's own cache that is "main".
  private static final String LAST_FETCHED = "last-fetched";

  private final Path own;
  private final Path hubTools;

  /** Finds the folders by the variables that the hub's tools heed. */
  public ModelCache(Map<String, String> environment) {
    Path home = folder(environment, "HOME", Path.of(System.getProperty("user.home")));
    Path caches = folder(environment, "XDG_CACHE_HOME", home.resolve(".cache"));
    Path hubHome = folder(environment, "HF_HOME", caches.resolve("huggingface"));
    own = hubHome.resolve("taiyaku");
    hubTools = folder(environment, "HF_HUB_CACHE", hubHome.resolve("hub"));
  }

  private static Path folder(Map<String, String> environment, String variable, Path usual) {
    String value = environment.getOrDefault(variable, "");
    return value.isEmpty() ? usual : Path.of(value);
  }

  /** What {@code -m} means: a file or folder if there is one, or else a fetched model's folder. */
  public Path locate(Path model) throws IOException {
    Optional<ModelName> name = ModelName.parse(model.toString().replace('\\', '/'));
    Path parent = model.getParent();
    if (Files.exists(model) || name.isEmpty()) {
      return model;
    }
    Optional<Path> fetched = find(name.get());
    if (fetched.isEmpty() && (parent == null || !Files.isDirectory(parent))) {
      throw new IOException(
          model + ": no such file or fetched model; download it with: taiyaku fetch " + name.get());
    }
    return fetched.orElse(model);
  }

  /** The folder of a model that is here whole. */
  public Optional<Path> find(ModelName name) throws IOException {
    var commits = new ArrayList<>(List.of(name.revision()));
    boolean any = name.revision().isEmpty();
    for (Path ref :
        List.of(
            folder(name).resolve(any ? LAST_FETCHED : "refs/" + name.revision()),
            hubTools.resolve(name.folder()).resolve("refs/" + (any ? "main" : name.revision())))) {
      if (Files.isRegularFile(ref)) {
        commits.add(Files.readString(ref, UTF_8).strip());
      }
    }
    return commits.stream()
        .filter(ModelName::isCommit)
        .flatMap(commit -> Stream.of(own, hubTools).map(root -> snapshot(root, name.at(commit))))
        .filter(ModelCache::isComplete)
        .findFirst();
  }

  private static boolean isComplete(Path snapshot) {
    return ModelFiles.areComplete(file -> Files.isRegularFile(snapshot.resolve(file)));
  }

  /** The name and commit of a folder that {@link #find} gave. */
  public static Optional<ModelName> nameOf(Path snapshot) {
    int depth = snapshot.getNameCount();
    return depth >= 3 && snapshot.getName(depth - 2).toString().equals(SNAPSHOTS)
        ? ModelName.ofFolder(snapshot.getName(depth - 3).toString())
            .map(name -> name.at(snapshot.getName(depth - 1).toString()))
        : Optional.empty();
  }

  /** The folder and the bytes of every model that is here whole. */
  public Map<Path, Long> list() throws IOException {
    var sizes = new LinkedHashMap<Path, Long>();
    for (Path root : List.of(own, hubTools)) {
      for (Path snapshot : walk(root, 3)) {
        if (nameOf(snapshot).isPresent() && isComplete(snapshot)) {
          sizes.put(
              snapshot,
              walk(snapshot, 2).stream()
                  .filter(Files::isRegularFile)
                  .mapToLong(file -> file.toFile().length())
                  .sum());
        }
      }
    }
    return sizes;
  }

  /** Deletes a revision, or all of them, with any unfinished download. */
  public void remove(ModelName name) throws IOException {
    Path doomed = name.revision().isEmpty() ? folder(name) : find(name).orElse(unfinished(name));
    if (!doomed.startsWith(own) || !Files.exists(doomed)) {
      throw new IOException(
          name
              + find(name)
                  .map(other -> " is in " + other + ", which the hub's own tools keep")
                  .orElse(" has not been fetched"));
    }
    for (Path path :
        walk(doomed, Integer.MAX_VALUE).stream().sorted(Comparator.reverseOrder()).toList()) {
      Files.delete(path);
    }
  }

  private static List<Path> walk(Path root, int depth) throws IOException {
    try (Stream<Path> paths = Files.walk(root, depth)) {
      return paths.sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  Path folder(ModelName name) {
    return own.resolve(name.folder());
  }

  /** Where a commit's files gather until all have arrived. */
  Path unfinished(ModelName name) {
    return folder(name).resolve("unfinished").resolve(name.revision());
  }

  /** Makes a commit's files a model, at one stroke. */
  void finish(ModelName name) throws IOException {
    Path snapshot = snapshot(own, name);
    Files.createDirectories(snapshot.getParent());
    Files.move(unfinished(name), snapshot);
  }

  /** Makes a name, with its revision and without, stand for a commit. */
  void record(ModelName name, String commit) throws IOException {
    Files.createDirectories(folder(name));
    Files.writeString(folder(name).resolve(LAST_FETCHED), commit, UTF_8);
    if (!name.revision().isEmpty() && !name.revision().equals(commit)) {
      Path ref = folder(name).resolve("refs/" + name.revision());
      Files.createDirectories(ref.getParent());
      Files.writeString(ref, commit, UTF_8);
    }
  }

  private static Path snapshot(Path root, ModelName name) {
    return root.resolve(name.folder()).resolve(SNAPSHOTS).resolve(name.revision());
  }
}
