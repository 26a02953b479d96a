package org.taiyaku.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;

/** A folder of test files, and the short ways to read and fill them. */
record Folder(Path root) {
  Path file(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), text);
  }

  /** Names and contents by turns. */
  Path zip(String name, String... parts) throws IOException {
    try (var out = new ZipOutputStream(Files.newOutputStream(root.resolve(name)))) {
      for (int n = 0; n < parts.length; n += 2) {
        out.putNextEntry(new ZipEntry(parts[n]));
        out.write(parts[n + 1].getBytes(UTF_8));
      }
    }
    return root.resolve(name);
  }

  static String part(Path zip, String name) throws IOException {
    try (var parts = FileSystems.newFileSystem(zip)) {
      return Files.readString(parts.getPath(name));
    }
  }

  /** Each segment as "line id:source=target". */
  static List<String> read(Corpus corpus) throws IOException {
    return corpus.readAll().stream()
        .map(s -> s.line() + s.id() + ":" + s.source() + "=" + s.target())
        .toList();
  }

  static List<String> read(Path file) throws IOException {
    return read(Corpus.of(file));
  }

  static List<String> texts(Path file) throws IOException {
    return Corpus.texts(file, Corpus.Options.DEFAULT).readAll().stream()
        .map(s -> s.line() + ":" + s.source())
        .toList();
  }

  static Corpus.Options into(String language) {
    return Corpus.Options.DEFAULT.withLanguages("", language);
  }

  Path fill(Path input, String output, String language, UnaryOperator<String> translate)
      throws IOException {
    Path path = root.resolve(output);
    Files.createDirectories(path.getParent());
    Corpus.fill(input, path, into(language), sources -> sources.stream().map(translate).toList());
    return path;
  }

  /** Fills a file in place, and gives its text. */
  String fill(Path file, UnaryOperator<String> translate) throws IOException {
    return Files.readString(fill(file, file.toString(), "", translate));
  }

  /** A stand-in for translating: capitals, but for variables and codes. */
  static String shout(String text) {
    return Pattern.compile("(<[^>]*>|%\\w|%?\\{+\\w+}+)|[a-z]")
        .matcher(text)
        .replaceAll(part -> part.group(1) != null ? "$0" : part.group().toUpperCase(Locale.ROOT));
  }

  static void assertRefused(Corpus corpus, InputException.Kind kind, String part) {
    var fault = assertThrows(InputException.class, corpus::readAll);
    assertTrue(fault.getMessage().contains(part), fault.getMessage());
    assertEquals(kind, fault.kind());
  }
}
