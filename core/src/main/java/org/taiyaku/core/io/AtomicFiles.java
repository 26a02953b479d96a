package org.taiyaku.core.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Replaces files so that a crash leaves either the whole old file or the whole new one. */
public final class AtomicFiles {
  /** Writes a file's contents. */
  @FunctionalInterface
  public interface Contents {
    /** Writes to a stream and leaves it open. */
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFiles() {}

  /** Writes a file. One that is replaced keeps its permissions, and a link is written through. */
  public static void write(Path path, Contents contents) throws IOException {
    Path target = resolve(path);
    Path temporary = temporaryBeside(target);
    try {
      try (var channel = create(temporary, path)) {
        var permissions = Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
        if (permissions != null && Files.exists(target)) {
          permissions.setPermissions(Files.getPosixFilePermissions(target));
        }
        var out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        contents.writeTo(out);
        out.flush();
        channel.force(true);
      }
      Files.move(temporary, target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** Fails now, before long work, if {@link #write} could not create this file. */
  public static void requireWritable(Path path) throws IOException {
    Path temporary = temporaryBeside(resolve(path));
    create(temporary, path).close();
    Files.delete(temporary);
  }

  /** Deletes the temporary files that a killed process left in a directory of our own. */
  public static void deleteLeftovers(Path directory) throws IOException {
    try (var leftovers = Files.newDirectoryStream(directory, ".taiyaku-*.tmp")) {
      for (Path leftover : leftovers) {
        Files.delete(leftover);
      }
    }
  }

  private static Path resolve(Path path) throws IOException {
    if (!Files.exists(path)) {
      return path.toAbsolutePath();
    }
    if (!Files.isRegularFile(path)) {
      throw new FileSystemException(path.toString(), null, "not a regular file");
    }
    return path.toRealPath();
  }

  private static Path temporaryBeside(Path target) {
    return target.resolveSibling(".taiyaku-" + UUID.randomUUID() + ".tmp");
  }

  /** Errors name the file that the user asked for, not the temporary one. */
  private static FileChannel create(Path temporary, Path path) throws IOException {
    try {
      return FileChannel.open(temporary, CREATE_NEW, WRITE);
    } catch (FileSystemException e) {
      String reason =
          e instanceof NoSuchFileException
              ? "its directory does not exist"
              : e instanceof AccessDeniedException ? "permission denied" : e.getReason();
      throw new IOException(path + ": cannot be written: " + reason, e);
    }
  }
}
