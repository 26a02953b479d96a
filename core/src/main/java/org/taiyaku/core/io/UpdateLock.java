package org.taiyaku.core.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Makes processes that read, change and replace one file take turns, so that none undoes another's
 * work. The lock is on an empty file beside it, which anyone may open and its holder deletes.
 */
public final class UpdateLock implements Closeable {
  private static final int PATIENCE = 20;
  private static final int MILLISECONDS_BETWEEN_TRIES = 100;

  private final Path path;
  private final FileChannel channel;

  private UpdateLock(Path path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  /** Waits for the turn to replace a file, which need not exist. */
  public static UpdateLock on(Path file) throws IOException {
    Path target = AtomicFiles.resolve(file);
    Path path = target.resolveSibling("." + target.getFileName() + ".lock");
    for (int refusals = 0; ; ) {
      try {
        FileChannel channel = open(path);
        if (waitFor(channel)) {
          return new UpdateLock(path, channel);
        } else if (path.toFile().length() > 0) {
          throw new FileSystemException(path.toString(), null, "is in the way of a lock");
        }
      } catch (AccessDeniedException e) {
        // Its maker is about to open it to all, or was killed first.
        if (++refusals < PATIENCE) {
          pause();
        } else if (!Files.deleteIfExists(path)) {
          throw e;
        }
      }
    }
  }

  private static FileChannel open(Path path) throws IOException {
    while (true) {
      try {
        return create(path);
      } catch (FileAlreadyExistsException exists) {
        try {
          return FileChannel.open(path, WRITE, NOFOLLOW_LINKS);
        } catch (NoSuchFileException gone) {
          // Its holder has just finished.
        }
      }
    }
  }

  private static FileChannel create(Path path) throws IOException {
    FileChannel channel = FileChannel.open(path, CREATE_NEW, WRITE);
    var view = Files.getFileAttributeView(path, PosixFileAttributeView.class, NOFOLLOW_LINKS);
    try {
      if (view != null) {
        view.setPermissions(PosixFilePermissions.fromString("rw-rw-rw-"));
      }
    } catch (FileSystemException e) {
      // The file system has no modes, or a quicker process has been and gone.
    }
    return channel;
  }

  /** Whether the lock that was waited for still counts: its file has not been deleted meanwhile. */
  private static boolean waitFor(FileChannel channel) throws IOException {
    boolean counts = false;
    try {
      try {
        channel.lock();
      } catch (IOException e) {
        // Where files cannot be locked, work goes on without turns. An interrupt fails below.
      }
      counts = channel.size() == 0;
      return counts;
    } finally {
      if (!counts) {
        channel.close();
      }
    }
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(MILLISECONDS_BETWEEN_TRIES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for a lock");
    }
  }

  /** Deletes the lock's file, and then writes a byte to it to tell those who wait for it. */
  @Override
  public void close() throws IOException {
    try (channel) {
      Files.delete(path);
      channel.write(ByteBuffer.allocate(1));
    } catch (FileSystemException e) {
      // It is another user's, in a directory such as /tmp. It stays, and serves the next process.
    }
  }
}
