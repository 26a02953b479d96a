package org.taiyaku.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.taiyaku.cli.DividedCommand;

/**
 * A file or a folder that every executor gets a copy of, such as a model or a glossary. Spark's own
 * {@code addFile} takes no local folder, and no two files of one name.
 *
 * @param name its own, which may tell its format
 * @param contents by path, from the directory that holds it
 */
record ShippedFile(UUID id, String name, Map<String, BroadcastBytes> contents)
    implements Serializable {
  /** Whether a location is a URI. If not, it is a path on the driver or a fetched model's name. */
  static boolean isUri(String location) {
    return location.matches("[A-Za-z][\\w+.-]+:/.*");
  }

  static ShippedFile of(JavaSparkContext context, ClusterFiles files, String location)
      throws IOException {
    var root =
        isUri(location)
            ? new org.apache.hadoop.fs.Path(location)
            : new org.apache.hadoop.fs.Path(
                DividedCommand.locate(location).toAbsolutePath().normalize().toUri());
    int parent =
        files.of(root).makeQualified(root).toUri().getPath().replaceFirst("/$", "").lastIndexOf('/')
            + 1;
    var contents = new LinkedHashMap<String, BroadcastBytes>();
    for (var file : files.list(root)) {
      try (InputStream in = files.of(file).open(file)) {
        contents.put(
            file.toUri().getPath().substring(parent), BroadcastBytes.of(context, in::transferTo));
      }
    }
    String first = contents.keySet().iterator().next();
    return new ShippedFile(UUID.randomUUID(), first.split("/", 2)[0], contents);
  }

  /** This machine's copy. It is private, is made on first use, and goes when the JVM ends. */
  Path copy() {
    Path directory = Path.of(SparkFiles.getRootDirectory(), "taiyaku-" + id);
    synchronized (ShippedFile.class) {
      try {
        if (!Files.exists(directory)) {
          Files.move(unpack(Path.of(SparkFiles.getRootDirectory())), directory);
          FileUtils.forceDeleteOnExit(directory.toFile());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return directory.resolve(name);
  }

  private Path unpack(Path parent) throws IOException {
    Path directory = Files.createTempDirectory(Files.createDirectories(parent), "taiyaku-");
    for (Map.Entry<String, BroadcastBytes> file : contents.entrySet()) {
      Path copy = directory.resolve(file.getKey());
      Files.createDirectories(copy.getParent());
      Files.copy(file.getValue().open(), copy);
    }
    return directory;
  }
}
