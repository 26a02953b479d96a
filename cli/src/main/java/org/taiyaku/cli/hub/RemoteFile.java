package org.taiyaku.cli.hub;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.LongConsumer;

/** One file of a listing. The checksum is a SHA-256, or the SHA-1 that git gives a file. */
record RemoteFile(String path, long size, String checksum) {
  private static final int SHA_1_DIGITS = 40;

  /** Completes a file, which may hold the start of an earlier download, and verifies it. */
  void download(HubConnection hub, String folderOnHub, Path file, LongConsumer bytesHeld)
      throws IOException {
    Files.createDirectories(file.getParent());
    // Only an attempt that brought new bytes is followed by another.
    for (long before = -1, held; (held = file.toFile().length()) < size; before = held) {
      if (held <= before) {
        throw new IOException(
            path
                + " stopped at "
                + held
                + " of "
                + size
                + " bytes; the same command goes on from there");
      }
      HttpURLConnection connection = hub.get(folderOnHub + path, held);
      if (connection.getResponseCode() != HttpURLConnection.HTTP_PARTIAL) {
        Files.deleteIfExists(file);
      }
      try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
        copy(connection.getInputStream(), out, file.toFile().length(), bytesHeld);
      } finally {
        connection.disconnect();
      }
    }
    if (!Files.exists(file) || !checksumOf(file).equals(checksum)) {
      Files.deleteIfExists(file);
      throw new IOException(
          path + " does not have the checksum that the hub lists, and was deleted");
    }
  }

  /** Stops at the listed size, whatever the headers say or the server goes on to send. */
  private void copy(InputStream in, OutputStream out, long start, LongConsumer bytesHeld)
      throws IOException {
    var buffer = new byte[1 << 16];
    for (long held = start; held < size; ) {
      int count;
      try {
        count = in.read(buffer, 0, (int) Math.min(buffer.length, size - held));
      } catch (IOException brokenConnection) {
        return;
      }
      if (count < 0) {
        return;
      }
      out.write(buffer, 0, count);
      held += count;
      bytesHeld.accept(held);
    }
  }

  private String checksumOf(Path file) throws IOException {
    boolean ofGit = checksum.length() == SHA_1_DIGITS;
    try (var in =
        new DigestInputStream(
            Files.newInputStream(file), MessageDigest.getInstance(ofGit ? "SHA-1" : "SHA-256"))) {
      if (ofGit) {
        in.getMessageDigest().update(("blob " + size + "\0").getBytes(US_ASCII));
      }
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has both", e);
    }
  }
}
