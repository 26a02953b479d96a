package org.taiyaku.core.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.UUID;

/** Replaces files so that a crash leaves either the whole old file or the whole new one. */
public final class AtomicFiles {
  /** Writes a file's contents. */
  @FunctionalInterface
  public interface Contents {
    /** Writes to a stream and leaves it open. */
    void writeTo(OutputStream out) throws IOException;
  }

  private static final String PREFIX = ".taiyaku-";
  // Closing a file drops every lock that the process has on it, so a sweep must know its own files.
  private static final String OWN_PREFIX = PREFIX + UUID.randomUUID() + "-";
  private static final long MILLISECONDS_TO_LOCK = 60_000;

  private AtomicFiles() {}

  /** Writes a file. One that is replaced keeps its permissions, and a link is written through. */
  public static void write(Path path, Contents contents) throws IOException {
    Path target = resolve(path);
    Path temporary = temporaryBeside(target);
    try (var channel = create(temporary)) {
      var permissions = Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
      if (permissions != null && Files.exists(target)) {
        permissions.setPermissions(Files.getPosixFilePermissions(target));
      }
      var out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
      contents.writeTo(out);
      out.flush();
      channel.force(true);
      Files.move(temporary, target, ATOMIC_MOVE);
    } catch (IOException e) {
      throw unwritable(path, e);
    } finally {
      if (Files.exists(temporary)) {
        Files.delete(temporary);
      }
    }
  }

  /** Fails now, before long work, if this file could not be created or the disk is full already. */
  public static void requireWritable(Path path) throws IOException {
    Path temporary = temporaryBeside(resolve(path));
    try (var channel = create(temporary)) {
      channel.write(ByteBuffer.allocate(1));
    } catch (IOException e) {
      throw unwritable(path, e);
    } finally {
      if (Files.exists(temporary)) {
        Files.delete(temporary);
      }
    }
  }

  /** Deletes the temporary files that a killed process left in a directory of our own. */
  public static void deleteLeftovers(Path directory) throws IOException {
    try (var leftovers = Files.newDirectoryStream(directory, PREFIX + "*.tmp")) {
      for (Path leftover : leftovers) {
        Files.delete(leftover);
      }
    }
  }

  private static Path resolve(Path path) throws IOException {
    try {
      if (Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
        return path.toRealPath();
      }
    } catch (NoSuchFileException e) {
      return path.toAbsolutePath();
    } catch (IOException e) {
      throw unwritable(path, e);
    }
    throw new FileSystemException(path.toString(), null, "cannot be written: not a regular file");
  }

  private static Path temporaryBeside(Path target) {
    return target.resolveSibling(OWN_PREFIX + UUID.randomUUID() + ".tmp");
  }

  /** The lock ends with the process, and so tells a file in use from one that a kill left. */
  private static FileChannel create(Path temporary) throws IOException {
    sweep(Objects.requireNonNull(temporary.getParent()));
    FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE);
    try {
      channel.lock();
    } catch (IOException e) {
      // Where files cannot be locked, none is swept either.
    }
    return channel;
  }

  private static void sweep(Path directory) {
    try (var found = Files.newDirectoryStream(directory, PREFIX + "*.tmp")) {
      for (Path file : found) {
        if (!String.valueOf(file.getFileName()).startsWith(OWN_PREFIX)) {
          deleteIfAbandoned(file);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A directory may be writable without being readable.
    }
  }

  private static void deleteIfAbandoned(Path file) {
    try {
      var facts = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      long age = System.currentTimeMillis() - facts.lastModifiedTime().toMillis();
      // A writer locks its file before the first byte, so a new and empty one may be in use.
      if (facts.isRegularFile() && (facts.size() > 0 || age > MILLISECONDS_TO_LOCK)) {
        try (var channel = FileChannel.open(file)) {
          if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
            Files.delete(file);
          }
        }
      }
    } catch (IOException | OverlappingFileLockException e) {
      // It is another user's, in use, or gone already.
    }
  }

  /** Errors name the file that the user asked for, not the temporary one. */
  private static IOException unwritable(Path path, IOException cause) {
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason = "its directory does not exist";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (reason == null) {
      reason = cause.getClass().getSimpleName();
    }
    return new IOException(path + ": cannot be written: " + reason, cause);
  }
}
