package org.taiyaku.core.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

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
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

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
  private static final FileAttribute<?> OWNER_ONLY =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

  private AtomicFiles() {}

  /** Writes a file that is made from nothing private. */
  public static void write(Path path, Contents contents) throws IOException {
    write(path, Audience.EVERYONE, contents);
  }

  /**
   * Writes a file that no one outside an audience can read. Within that limit, one that is replaced
   * keeps its owner, group and mode. A read-only file is refused, and a link is written through.
   */
  public static void write(Path path, Audience audience, Contents contents) throws IOException {
    Path target = resolve(path);
    Path temporary = temporaryBeside(target);
    try {
      PosixFileAttributes wanted = attributes(target, audience);
      try (var channel = create(temporary, wanted != null)) {
        boolean replaces = wanted == null || imitate(wanted, audience, temporary);
        var out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        contents.writeTo(out);
        out.flush();
        channel.force(true);
        if (replaces) {
          Files.move(temporary, target, ATOMIC_MOVE);
        } else {
          limit(target, Objects.requireNonNull(wanted), audience);
          copyOver(temporary, target);
        }
      }
    } catch (IOException e) {
      throw unwritable(path, e);
    } finally {
      if (Files.exists(temporary)) {
        Files.delete(temporary);
      }
    }
  }

  /** The owner, group and mode to start from; null if those of any new file will do. */
  private static @Nullable PosixFileAttributes attributes(Path target, Audience audience)
      throws IOException {
    if (!hasModes(target)) {
      return null;
    } else if (Files.exists(target)) {
      return Files.readAttributes(target, PosixFileAttributes.class);
    } else if (audience.isEveryone()) {
      return null;
    }
    // Only a new file can tell the umask. It gets no data, since others may open it.
    Path probe = Files.createFile(temporaryBeside(target));
    try {
      return Files.readAttributes(probe, PosixFileAttributes.class);
    } finally {
      Files.delete(probe);
    }
  }

  private static boolean hasModes(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Gives a file an owner, a group and a mode, unless this user may not give a file to them. */
  private static boolean imitate(PosixFileAttributes wanted, Audience audience, Path file)
      throws IOException {
    var view = Files.getFileAttributeView(file, PosixFileAttributeView.class, NOFOLLOW_LINKS);
    PosixFileAttributes present = view.readAttributes();
    try {
      if (!present.owner().equals(wanted.owner())) {
        view.setOwner(wanted.owner());
      }
      if (!present.group().equals(wanted.group())) {
        view.setGroup(wanted.group());
      }
    } catch (FileSystemException e) {
      return false;
    }
    if (!present.permissions().equals(audience.limit(wanted))) {
      Files.setPosixFilePermissions(file, audience.limit(wanted));
    }
    return true;
  }

  private static void limit(Path file, PosixFileAttributes present, Audience audience)
      throws IOException {
    try {
      if (!present.permissions().equals(audience.limit(present))) {
        Files.setPosixFilePermissions(file, audience.limit(present));
      }
    } catch (FileSystemException e) {
      throw new IOException(
          "more users can read it than can read an input, and it is not yours", e);
    }
  }

  /**
   * Only writing into another user's file keeps its owner. That can be cut short, so the whole new
   * file waits beside it, under a name that no sweep removes.
   */
  private static void copyOver(Path temporary, Path target) throws IOException {
    Path whole = target.resolveSibling(target.getFileName() + ".taiyaku-new");
    Files.move(temporary, whole, ATOMIC_MOVE);
    try (var channel = FileChannel.open(target, WRITE)) {
      channel.truncate(Files.copy(whole, Channels.newOutputStream(channel))).force(true);
    } catch (IOException e) {
      throw new IOException(reason(e) + "; the whole new file is " + whole, e);
    }
    Files.delete(whole);
  }

  /** Fails now, before long work, if this file could not be written or the disk is full already. */
  public static void requireWritable(Path path) throws IOException {
    Path temporary = temporaryBeside(resolve(path));
    try (var channel = create(temporary, false)) {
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

  /** The file that a path leads to, if it may be written. */
  static Path resolve(Path path) throws IOException {
    try {
      if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
        throw new IOException("not a regular file");
      }
      // Root may write to any file, and a rename asks only the directory, so the mode is read too.
      if (hasModes(path) && !Files.getPosixFilePermissions(path).contains(OWNER_WRITE)) {
        throw new IOException("it is read-only");
      } else if (!Files.isWritable(path)) {
        throw new IOException("it is read-only for this user");
      }
      return path.toRealPath();
    } catch (NoSuchFileException e) {
      return path.toAbsolutePath();
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  private static Path temporaryBeside(Path target) {
    return target.resolveSibling(OWN_PREFIX + UUID.randomUUID() + ".tmp");
  }

  /** The lock ends with the process, and so tells a file in use from one that a kill left. */
  private static FileChannel create(Path temporary, boolean isPrivate) throws IOException {
    sweep(Objects.requireNonNull(temporary.getParent()));
    FileChannel channel =
        isPrivate
            ? FileChannel.open(temporary, Set.of(CREATE_NEW, WRITE), OWNER_ONLY)
            : FileChannel.open(temporary, CREATE_NEW, WRITE);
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
      var facts = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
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
    return new IOException(path + ": cannot be written: " + reason(cause), cause);
  }

  private static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "its directory does not exist";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason = failure instanceof FileSystemException e ? e.getReason() : failure.getMessage();
    return reason == null ? failure.getClass().getSimpleName() : reason;
  }
}
