package org.taiyaku.cli.hub;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.taiyaku.core.Progress;

/** Brings a model into the cache, whole or not at all. */
public final class Fetcher {
  private final ModelCache cache;
  private final HubConnection hub;
  private final Consumer<Path> requireSupported;
  private final Progress progress;

  /**
   * Prepares to use the hub and the cache that the environment names.
   *
   * @param requireSupported refuses a folder by its configuration, before the rest is downloaded
   */
  public Fetcher(
      Map<String, String> environment, Consumer<Path> requireSupported, Progress progress)
      throws IOException {
    cache = new ModelCache(environment);
    hub = new HubConnection(environment);
    this.requireSupported = requireSupported;
    this.progress = progress;
  }

  /** The model's folder. One that is here already is kept, unless the name has a branch or tag. */
  public Path fetch(ModelName name) throws IOException {
    Optional<Path> held = cache.find(name);
    if (held.isPresent() && (name.revision().isEmpty() || ModelName.isCommit(name.revision()))) {
      progress.note(name + " is here already");
      return held.get();
    }
    Listing listing = Listing.of(name, hub);
    ModelName pinned = name.at(listing.commit());
    progress.note(
        "%s, commit %s: %s, licence %s"
            .formatted(
                name.repository(),
                listing.commit(),
                megabytes(listing.bytes()),
                listing.licence()));
    Path lock = Files.createDirectories(cache.folder(name)).resolve("lock");
    try (var channel = FileChannel.open(lock, CREATE, WRITE)) {
      // Two commands take turns, and the second finds the first one's work. Closing frees the lock.
      channel.lock();
      if (cache.find(pinned).isEmpty()) {
        download(pinned, listing);
        cache.finish(pinned);
      }
      cache.record(name, listing.commit());
      return cache.find(pinned).orElseThrow();
    }
  }

  private void download(ModelName name, Listing listing) throws IOException {
    Path folder = Files.createDirectories(cache.unfinished(name));
    long free = Files.getFileStore(folder).getUsableSpace();
    long done = 0;
    for (RemoteFile remote : listing.files()) {
      Path file = folder.resolve(remote.path());
      if (remote.size() - file.toFile().length() > free) {
        throw new IOException(
            remote.path()
                + " has "
                + megabytes(remote.size())
                + ", and "
                + folder
                + " has room for "
                + megabytes(free));
      }
      long before = done;
      remote.download(
          hub,
          "/" + name.repository() + "/resolve/" + name.revision() + "/",
          file,
          held -> progress.update("Downloading", before + held, listing.bytes()));
      done += remote.size();
      if (remote.path().equals(ModelFiles.CONFIG)) {
        requireSupported.accept(folder);
      }
    }
  }

  /** A size as people read it. */
  public static String megabytes(long bytes) {
    return (long) Math.ceil(bytes / 1e6) + " MB";
  }
}
