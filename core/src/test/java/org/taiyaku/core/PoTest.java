package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.core.CorpusTest.assertRefused;
import static org.taiyaku.core.CorpusTest.read;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoTest {
  private static final String CATALOGUE =
      """
      msgid ""
      msgstr "Content-Type: text/plain; charset=ISO-8859-1\\n"

      #, c-format, fuzzy
      msgctxt "menu"
      msgid "Open "
      "\\"it\\"\\n"
      msgstr "Ouvré \\351\\x41"

      #, fuzzy
      #~ msgid "Gone"
      #~ msgstr "Parti"

      #, c-format
      msgid "%d cat"
      msgid_plural "%d cats"
      msgstr[0] "%d chat"
      msgstr[1] ""

      #: main.c:1
      #| msgid "Old"
      msgid "New"
      msgstr ""
      """;

  @TempDir Path folder;

  private Path catalogue(String text) throws IOException {
    return Files.writeString(folder.resolve("fr.po"), text, ISO_8859_1);
  }

  private static int fill(Path file, String translation) throws IOException {
    return Corpus.fill(
        file, file, Corpus.Options.DEFAULT, all -> Collections.nCopies(all.size(), translation));
  }

  @Test
  void readsEveryKindOfEntry() throws IOException {
    Corpus corpus = Corpus.of(catalogue(CATALOGUE));
    assertEquals(
        List.of(
            "6menu:Open \"it\"\n=Ouvré éA", "15[0]:%d cat=%d chat", "15[1]:%d cats=", "22:New="),
        read(corpus));
    assertEquals(
        "[NEEDS_REVIEW, TRANSLATED, UNTRANSLATED, UNTRANSLATED]",
        corpus.readAll().stream().map(Segment::state).toList().toString());
    assertEquals(
        read(corpus),
        read(Corpus.of(Files.copy(folder.resolve("fr.po"), folder.resolve("unnamed")))));
  }

  @Test
  void namesTheCauseOfARefusal() throws IOException {
    assertRefused(Corpus.of(catalogue("\nmsgid \"a\nmsgstr \"\"")), "fr.po:2:", "closing quote");
    assertRefused(Corpus.of(catalogue("msgid \"a\"\n\nmsgid \"b\"")), "fr.po:1:", "no msgstr");
    assertRefused(Corpus.of(catalogue(CATALOGUE.replace("ISO-8859-1", "UTF-8"))), "fr.po:8:");
    Path stale = Files.writeString(folder.resolve("stale.po"), CATALOGUE + "# déjà été", UTF_8);
    assertRefused(Corpus.of(stale), "its text is UTF-8");
  }

  @Test
  void fillingChangesNothingElse() throws IOException {
    Path file = catalogue(CATALOGUE.replace("\n", "\r\n"));
    assertEquals(2, fill(file, "é\"\0\1"));
    String expected =
        CATALOGUE
            .replace("#, c-format\n", "#, fuzzy, c-format\n")
            .replace("#|", "#, fuzzy\n#|")
            .replace("] \"\"", "] \"é\\\"\\001\"")
            .replace("msgstr \"\"", "msgstr \"é\\\"\\001\"");
    assertEquals(expected.replace("\n", "\r\n"), Files.readString(file, ISO_8859_1));
  }

  @Test
  void fillingMovesToUtf8WhenItMust() throws IOException {
    Path file = catalogue(CATALOGUE.replace("\\351", ""));
    fill(file, "新");
    assertTrue(Files.readString(file).contains("charset=UTF-8"));
    assertTrue(
        read(Corpus.of(file)).containsAll(List.of("6menu:Open \"it\"\n=Ouvré A", "23:New=新")));
  }

  @Property(seed = "5", tries = 400)
  void aDamagedFileIsRefusedOrStaysReadable(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    var text = new StringBuilder(CATALOGUE);
    String noise = "\"\\\n\r#[]x9 \0ÿ";
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length());
      text.replace(at, at + random.nextInt(9), "" + noise.charAt(random.nextInt(noise.length())));
    }
    Path file = Files.writeString(Files.createTempFile("damaged", ".po"), text, ISO_8859_1);
    List<String> sources = null;
    try {
      sources = Corpus.of(file).readAll().stream().map(Segment::source).toList();
      fill(file, "x");
      assertEquals(sources, Corpus.of(file).readAll().stream().map(Segment::source).toList());
    } catch (InputException e) {
      assertEquals(null, sources, e.getMessage());
      assertTrue(e.getMessage().startsWith(file.toString()));
      assertEquals(1, e.getMessage().lines().count());
    } finally {
      Files.delete(file);
    }
  }

  private static String header(String fields) {
    return "msgid \"\"\nmsgstr \"" + fields + "\\n\"\n\n";
  }

  @Test
  void theFuzzyFlagGoesWhereGettextLooks() throws IOException {
    Path file = catalogue("#, fuzzy\n#, c-format\nmsgid \"a\\\nb\"\nmsgstr \"\"\n");
    assertEquals(List.of("3:ab="), read(Corpus.of(file)));
    assertEquals("c", Corpus.of(file).readAll().get(0).metadata().syntax());
    fill(file, "x");
    assertTrue(Files.readString(file).contains("#, fuzzy, c-format\nmsgid"));
  }

  @ParameterizedTest
  @CsvSource({"CP932, windows-31j, ①表", "CP949, x-windows-949, 똠"})
  void codePagesAreMicrosofts(String declared, String charset, String word) throws IOException {
    String text =
        header("Content-Type: text/plain; charset=" + declared)
            + "msgid \"a\"\nmsgstr \""
            + word
            + "\"";
    Path file = Files.writeString(folder.resolve("a.po"), text, Charset.forName(charset));
    assertEquals(List.of("4:a=" + word), read(Corpus.of(file)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sr@latin", "sr-Latn", "sr"})
  void aLanguageMayHaveAModifier(String to) throws IOException {
    Path file = catalogue(header("Language: sr@latin") + "msgid \"a\"\nmsgstr \"b\"");
    Corpus corpus = Corpus.of(file, Corpus.Options.DEFAULT.withLanguages("", to));
    assertEquals("sr-Latn", corpus.readAll().get(0).metadata().targetLanguage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "n==1 ? 1 : n==2 ? 2 : 0; A cat; [%d cats, A cat, %d cats]",
        "n%100==1 ? 1 : n%100==2 ? 2 : 0; %d cat; [%d cats, %d cat, %d cats]",
        "n%10==1 ? 0 : n%10==2 ? 1 : 2; A cat; [%d cats, %d cats, %d cats]"
      })
  void theSingularIsTheSourceOfTheFormForOneIfItCanSayTheCount(
      String rule, String singular, String sources) throws IOException {
    String entry =
        "msgid \""
            + singular
            + "\"\nmsgid_plural \"%d cats\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\nmsgstr[2] \"\"";
    Path file = catalogue(header("Plural-Forms: nplurals=3; plural=" + rule + ";") + entry);
    assertEquals(
        sources, Corpus.of(file).readAll().stream().map(Segment::source).toList().toString());
  }

  @Test
  void aDraftsConfidenceIsATranslatorsComment() throws IOException {
    Path file =
        catalogue("# Taiyaku: old\n#: a.c\nmsgid \"a\"\nmsgstr \"\"\n\nmsgid \"b\"\nmsgstr \"\"\n");
    Filler.of(file, file, Corpus.Options.DEFAULT)
        .write(Collections.nCopies(2, new Filler.Draft("x", 0.5, 0, "neural")));
    assertEquals(
        """
        # Taiyaku: confidence 0.50, origin neural
        #: a.c
        #, fuzzy
        msgid "a"
        msgstr "x"

        # Taiyaku: confidence 0.50, origin neural
        #, fuzzy
        msgid "b"
        msgstr "x"
        """,
        Files.readString(file));
  }

  @Test
  void anOutputsFinishedTranslationsAreNoticed() throws IOException {
    Path input = catalogue("msgid \"a\"\nmsgstr \"\"\n\nmsgid \"b\"\nmsgstr \"B\"\n");
    Path output = folder.resolve("out.po");
    Filler filler = Filler.of(input, output, Corpus.Options.DEFAULT);
    filler.write(List.of(Filler.Draft.of("A")));
    filler.requireNothingLost();
    for (String work : List.of(Files.readString(output).replace("#, fuzzy", ""), "msgid \"cut")) {
      Files.writeString(output, work);
      var fault = assertThrows(InputException.class, filler::requireNothingLost);
      assertEquals(InputException.Kind.WOULD_LOSE_WORK, fault.kind());
    }
  }

  @Test
  void aTemplateBecomesACatalogueOfItsLanguage() throws IOException {
    String entries =
        """
        msgid "%d cat"
        msgid_plural "%d cats"
        msgstr[0] ""
        msgstr[1] ""
        """;
    String header =
        """
        msgid ""
        msgstr ""
        "Language: \\n"
        "Content-Type: text/plain; charset=CHARSET\\n"
        "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"

        """;
    Path filled = folder.resolve("out.po");
    for (String template : List.of(header + entries, entries)) {
      Path file = Files.writeString(folder.resolve("app.pot"), template);
      Corpus.fill(file, filled, Corpus.Options.DEFAULT.withLanguages("", "cs"), all -> all);
      assertEquals(
          List.of("cs one %d cat", "cs few %d cats", "cs other %d cats"),
          Corpus.of(filled).readAll().stream()
              .map(
                  s ->
                      s.metadata().targetLanguage()
                          + " "
                          + s.metadata().plural().category()
                          + " "
                          + s.target())
              .toList());
      Corpus.fill(
          file, filled, Corpus.Options.DEFAULT.withLanguages("", "zh-TW"), all -> List.of("貓"));
      assertEquals(
          """
          msgid ""
          msgstr ""
          "Language: zh_TW\\n"
          "Content-Type: text/plain; charset=UTF-8\\n"
          "Plural-Forms: nplurals=1; plural=(0);\\n"

          #, fuzzy
          msgid "%d cat"
          msgid_plural "%d cats"
          msgstr[0] "貓"
          """,
          Files.readString(filled));
    }
  }
}
