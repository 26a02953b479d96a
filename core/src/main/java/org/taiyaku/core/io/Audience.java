package org.taiyaku.core.io;

import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who, besides its owner, may read what is made from some files: those who may read them all.
 *
 * @param isEveryone whether anyone may
 * @param group otherwise the one group that may, if there is one
 */
public record Audience(boolean isEveryone, @Nullable GroupPrincipal group) {
  /** For what is made from nothing private. */
  public static final Audience EVERYONE = new Audience(true, null);

  /** For what no one else has a use for. */
  public static final Audience OWNER = new Audience(false, null);

  /** The readers of all these files. A pipe's mode, or a folder's, says nothing of its data. */
  public static Audience of(List<Path> files) throws IOException {
    Audience audience = EVERYONE;
    for (Path file : files) {
      var view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      if (view != null && Files.isRegularFile(file)) {
        audience = audience.and(of(view.readAttributes()));
      }
    }
    return audience;
  }

  private static Audience of(PosixFileAttributes file) {
    if (!file.permissions().contains(GROUP_READ)) {
      return OWNER;
    }
    return file.permissions().contains(OTHERS_READ) ? EVERYONE : new Audience(false, file.group());
  }

  /** Those who are in both audiences. */
  public Audience and(Audience other) {
    return isEveryone ? other : other.isEveryone || equals(other) ? this : OWNER;
  }

  /** A file's permissions, less those of whoever is outside this audience. */
  Set<PosixFilePermission> limit(PosixFileAttributes file) {
    var permissions = new HashSet<>(file.permissions());
    if (!isEveryone) {
      permissions.removeAll(
          PosixFilePermissions.fromString(file.group().equals(group) ? "------rwx" : "---rwxrwx"));
    }
    return permissions;
  }
}
