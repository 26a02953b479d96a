package org.taiyaku.spark;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.taiyaku.Taiyaku;

/** Files on any file system that Spark reads. What is made of a private file is private. */
final class ClusterFiles {
  private final Configuration hadoop;
  private boolean readPrivate;

  ClusterFiles(Configuration hadoop) {
    this.hadoop = hadoop;
  }

  FileSystem of(Path path) throws IOException {
    return path.getFileSystem(hadoop);
  }

  /** A file, or those of a directory or a pattern that are not hidden, in order of name. */
  List<Path> list(Path path) throws IOException {
    FileSystem system = of(path);
    FileStatus[] named =
        system.exists(path)
            ? new FileStatus[] {system.getFileStatus(path)}
            : system.globStatus(path);
    var files = new ArrayList<Path>();
    for (FileStatus status : named == null ? new FileStatus[0] : named) {
      add(status, system, files);
    }
    if (files.isEmpty()) {
      throw new NoSuchFileException(path.toString());
    }
    files.sort(Comparator.comparing(Path::toString));
    return files;
  }

  private void add(FileStatus status, FileSystem system, List<Path> files) throws IOException {
    if (status.isFile()) {
      readPrivate |= !status.getPermission().getOtherAction().implies(FsAction.READ);
      files.add(status.getPath());
      return;
    }
    for (FileStatus child : system.listStatus(status.getPath(), ClusterFiles::isVisible)) {
      add(child, system, files);
    }
  }

  /** Spark's own marks start with an underscore, but the directory of a partition may too. */
  private static boolean isVisible(Path path) {
    return !path.getName().matches("\\..*|_[^=]*");
  }

  /** Fails before long work, if an output would replace something. */
  void requireAbsent(String output) throws IOException {
    var path = new Path(output);
    if (of(path).exists(path)) {
      throw new IOException(output + ": it exists already; remove it, or write somewhere else");
    }
  }

  void makeDirectory(String directory) throws IOException {
    var path = new Path(directory);
    if (!of(path).mkdirs(path)) {
      throw new IOException(directory + ": cannot be written");
    }
    restrict(path, "700");
  }

  /** Writes a model whole or not at all. */
  void save(Taiyaku model, String file) throws IOException {
    requireAbsent(file);
    var path = new Path(file);
    Path temporary = path.suffix("." + UUID.randomUUID() + ".tmp");
    FileSystem system = of(path);
    // A checksum beside a local model would outlast a change to it, and the model has its own.
    system = system instanceof LocalFileSystem local ? local.getRaw() : system;
    try {
      try (OutputStream out = system.create(temporary, false)) {
        restrict(temporary, "600");
        model.save(out);
      }
      if (!system.rename(temporary, path)) {
        throw new IOException(file + ": cannot be written");
      }
    } finally {
      system.delete(temporary, false);
    }
  }

  private void restrict(Path path, String mode) throws IOException {
    if (readPrivate) {
      of(path).setPermission(path, new FsPermission(mode));
    }
  }
}
