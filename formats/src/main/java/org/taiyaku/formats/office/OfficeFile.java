package org.taiyaku.formats.office;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.xml.XmlSource;

/**
 * The parts of a DOCX or XLSX file. None is unpacked past its stated size, which is checked first.
 */
public final class OfficeFile {
  private final InputFile file;
  private final Map<String, ZipEntry> entries = new LinkedHashMap<>();

  /** Reads the list of parts, and refuses a file that would expand too far. */
  public OfficeFile(InputFile file) throws IOException {
    this.file = file;
    file.open().close();
    if (!file.isRegular() || file.isPacked()) {
      throw file.unsupported("an Office document must be a plain file, not a pipe or gzip");
    }
    try (ZipFile zip = open()) {
      zip.stream().forEach(entry -> entries.put(entry.getName(), entry));
    }
    long unpacked =
        entries.values().stream()
            .mapToLong(entry -> Math.min(Math.abs(entry.getSize()), 1L << 32))
            .sum();
    file.requireModestExpansion(unpacked, Files.size(file.path()));
  }

  private ZipFile open() throws IOException {
    try {
      return new ZipFile(file.path().toFile(), ISO_8859_1);
    } catch (ZipException e) {
      throw damaged(e);
    }
  }

  /** The parts' names, in the file's order. */
  public Set<String> parts() {
    return entries.keySet();
  }

  /** A part that must be there. */
  public XmlSource xml(String part) throws IOException {
    if (!entries.containsKey(part)) {
      throw new InputException(
          file.name(), 0, "has no part " + part + ", so it is not what its name says");
    }
    try (ZipFile zip = open()) {
      return XmlSource.read(bytes(zip, part), file.name() + "!" + part);
    }
  }

  private byte[] bytes(ZipFile zip, String part) throws IOException {
    ZipEntry entry = Objects.requireNonNull(entries.get(part));
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] bytes = in.readNBytes((int) entry.getSize());
      var sum = new CRC32();
      sum.update(bytes);
      if (in.read() >= 0 || sum.getValue() != entry.getCrc()) {
        throw new ZipException(part + " does not have its stated size and checksum");
      }
      return bytes;
    } catch (ZipException | EOFException e) {
      throw damaged(e);
    }
  }

  /** The file with some parts replaced. */
  public byte[] with(Map<String, byte[]> changed) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (ZipFile zip = open();
        var out = new ZipOutputStream(bytes)) {
      for (ZipEntry old : entries.values()) {
        var entry = new ZipEntry(old.getName());
        entry.setTime(old.getTime());
        out.putNextEntry(entry);
        byte[] contents = changed.get(old.getName());
        out.write(contents != null ? contents : bytes(zip, old.getName()));
      }
    }
    return bytes.toByteArray();
  }

  private InputException damaged(IOException cause) {
    String problem =
        "not an Office document, or a damaged or password-protected one: " + cause.getMessage();
    return new InputException(Kind.INVALID, file.name(), 0, problem, cause);
  }
}
