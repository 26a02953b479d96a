package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.PropertyResourceBundle;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.taiyaku.core.formats.keyed.LocalisedPath;
import org.taiyaku.core.language.Language;

/** Resource bundles, and how a translation's path leads to its source. */
class KeyedFilesTest {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text, ISO_8859_1);
  }

  private static int fill(Path input, Path output, String translation) throws IOException {
    return Corpus.fill(
        input, output, Corpus.Options.DEFAULT, all -> Collections.nCopies(all.size(), translation));
  }

  @ParameterizedTest
  @CsvSource({
    "res/values-pt-rBR/strings.xml, res/values/strings.xml, pt-BR",
    "res/values-b+sr+Latn/strings.xml, res/values/strings.xml, sr-Latn",
    "de.lproj/Main.strings, Base.lproj/Main.strings, de",
    "zh-Hans.lproj/Main.strings, en.lproj/Main.strings, zh-Hans",
    "it/de.json, it/en-US.json, de",
    "locales/de/user_id.json, locales/en/user_id.json, de",
    "intl_pt_BR.arb, intl_en.arb, pt-BR",
    "my_app_de.properties, my_app.properties, de",
    "Strings.fr-CA.resx, Strings.resx, fr-CA",
    "docs/ja/start/guide.md, docs/start/guide.md, ja"
  })
  void aPathNamesItsLanguageAndItsSource(String translation, String source, String tag)
      throws IOException {
    Path target = file(translation, "");
    assertEquals(null, LocalisedPath.sourceOf(target, Language.UNKNOWN));
    Path original = file(source, "");
    assertEquals(original, LocalisedPath.sourceOf(target, Language.UNKNOWN));
    assertEquals(null, LocalisedPath.sourceOf(original, Language.UNKNOWN));
    assertEquals(tag, LocalisedPath.language(target, original).tag());
  }

  @ParameterizedTest
  @CsvSource({
    "output_mt.json, source.json, ''",
    "mt.json, source.json, ''",
    "mt.json, en.json, mt",
    "it/b.json, it/a.json, ''",
    "out/de.json, messages.json, de",
    "out/intl_de.arb, intl_en.arb, de"
  })
  void aWordInAPathIsALanguageOnlyByConvention(String path, String partner, String tag) {
    assertEquals(tag, LocalisedPath.language(folder.resolve(path), folder.resolve(partner)).tag());
  }

  @Test
  void aBundleIsCompletedFromItsSourceAndKeepsItsEncoding() throws IOException {
    file("app.properties", "a = One\nb : Two {0}\nc\\ d=Three\n");
    Path german = file("app_de.properties", "# é\r\nb=\r\na=Eins");
    assertEquals(
        List.of("3a:One=Eins", "2b:Two {0}=", "3c d:Three="), CorpusTest.read(Corpus.of(german)));
    assertEquals("java", Corpus.of(german).readAll().get(1).metadata().syntax());
    assertEquals(2, fill(german, german, " 猫\n"));
    assertEquals(
        "# é\r\nb=\\ \\u732b\\n\r\na=Eins\r\nc\\ d=\\ \\u732b\\n\r\n",
        Files.readString(german, ISO_8859_1));
  }

  @Property(seed = "2", tries = 50)
  void javaReadsWhatWasWritten(@ForAll String text) throws IOException {
    Path source = Files.writeString(Files.createTempFile("app", ".properties"), "key value\n");
    Path target = Files.createTempFile("new", ".properties");
    try {
      fill(source, target, text + "x");
      try (var written = Files.newInputStream(target)) {
        assertEquals(text + "x", new PropertyResourceBundle(written).getString("key"));
      }
    } finally {
      Files.delete(source);
      Files.delete(target);
    }
  }

  @Test
  void fillingNeverReplacesASourceOrAFinishedTranslation() throws IOException {
    Path source = file("app.properties", "a=One\nb=Two\n");
    assertThrows(InputException.class, () -> fill(source, source, "x"));
    Path german = file("app_de.properties", "a=Eins\n");
    Filler filler = Filler.of(source, german, Corpus.Options.DEFAULT);
    filler.requireNothingLost();
    assertEquals("de", filler.untranslated().get(0).metadata().targetLanguage());
    filler.write(List.of(Filler.Draft.of("Zwei")));
    assertEquals("a=Eins\nb=Zwei\n", Files.readString(german));
    Path copy = file("copy.properties", "a=Uno\n");
    assertThrows(
        InputException.class, Filler.of(german, copy, Corpus.Options.DEFAULT)::requireNothingLost);
  }

  @Test
  void aStructuredFileIsNeverReadAsLines() throws IOException {
    Path plain = file("plain", "a\n");
    for (Path file :
        List.of(
            file("a.json", "{}"),
            file("b", "{\n \"a\": 1}"),
            file("c.pdf", "x"),
            file("d.xml", "<?xml version='1.0'?><a/>"))) {
      for (var reading :
          List.<Executable>of(
              Corpus.of(file)::open,
              Corpus.of(file, file)::open,
              Corpus.of(plain, file)::open,
              () -> Corpus.lines(file, UTF_8))) {
        assertEquals(
            InputException.Kind.UNSUPPORTED, assertThrows(InputException.class, reading).kind());
      }
    }
    CorpusTest.assertRefused(Corpus.of(folder.resolve("a.json")), "org.taiyaku:taiyaku-formats");
  }
}
