package org.taiyaku.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.formats.Folder.assertRefused;
import static org.taiyaku.formats.Folder.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException.Kind;

class TableFilesTest {
  private Folder folder;

  @BeforeEach
  void makeFolder(@TempDir Path root) {
    folder = new Folder(root);
  }

  @Test
  void csvMayHaveTitlesEmptyRowsAndEitherSeparator() throws IOException {
    String text =
        "\uFEFFExport;v2\r\n;;\r\nKey;English;German (Germany)\r\n\r\nk;Yes, sir;\"Ja;\r\nHerr\"\r\n";
    Path file = folder.file("a.csv", text);
    assertEquals(List.of("5k:Yes, sir=Ja;\nHerr"), read(file));
    assertEquals("de-DE", Corpus.of(file).readAll().get(0).metadata().targetLanguage());
    assertEquals(List.of("1:a; b=c", "2:d=e"), read(folder.file("b.csv", "a; b,c\nd,e\n")));
    assertEquals(List.of("2:a=b"), read(folder.file("c.csv", "sep=|\n|a|b\n")));
    assertEquals(
        List.of("2:a, b=c"),
        read(folder.file("c.csv", "English, German （Austria）\n\"a, b\", \"c\"")));
    assertRefused(
        Corpus.of(folder.file("c.csv", "key,German\nk,a")), Kind.COLUMN_CHOICE, "key, German");
    assertRefused(
        Corpus.of(folder.file("d.csv", "a,b\nc,\"d\ne,f\n")),
        Kind.INVALID,
        "d.csv:2: not valid CSV");
    assertRefused(
        Corpus.of(folder.file("e.csv", "en,de,fr\na,b,c\n")), Kind.COLUMN_CHOICE, "en, de, fr");
  }

  @Test
  void fillingCsvChangesOneCellAndWritesNoFormula() throws IOException {
    Path file = folder.file("a.csv", "en,de,note\r\n\"a\",b,\r\n\"c\"\r\nd,,\"x, y\"\r\n");
    assertEquals(
        "en,de,note\r\n\"a\",b,\r\n\"c\",\"say \"\"c\"\"\"\r\nd,'=1,\"x, y\"\r\n",
        folder.fill(file, s -> s.equals("c") ? "say \"c\"" : "=1"));
  }

  @Test
  void aNewLanguageGetsANewColumn() throws IOException {
    assertEquals(
        "key,en,de,fr\nk,a,b,A\n",
        Files.readString(
            folder.fill(folder.file("a.csv", "key,en,de\nk,a,b\n"), "b.csv", "fr", Folder::shout)));
    assertEquals(
        "key,en,fr\nk,a,A\n",
        Files.readString(
            folder.fill(folder.file("a.csv", "key,en\nk,a\n"), "c.csv", "fr", Folder::shout)));
  }

  private Path workbook(String rows) throws IOException {
    return folder.zip(
        "a.xlsx",
        "xl/workbook.xml",
        "<workbook xmlns:r='r'><sheets><sheet r:id='s'/></sheets></workbook>",
        "xl/_rels/workbook.xml.rels",
        "<Relationships><Relationship Id='s' Type='/worksheet' Target='one.xml'/><Relationship Type='/sharedStrings' Target='/xl/s.xml'/></Relationships>",
        "xl/s.xml",
        "<sst><si><t>Japanese</t></si><si><t>English</t></si><si><r><t>猫</t></r><r><t>だ</t></r><rPh><t>ネコ</t></rPh></si></sst>",
        "xl/one.xml",
        "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
  }

  @Test
  void xlsxIsReadAndFilledByCell() throws IOException {
    String rows =
        "<row r='2'><c r='B2' t='s'><v>0</v></c><c t='s'><v>1</v></c></row>"
            + "<row r='4'><c r='B4' t='s'><v>2</v></c><c r='C4' s='7'/></row><row r='5'><c r='B5'><v>12</v></c></row>";
    Path file = workbook(rows);
    assertEquals(List.of("4:猫だ=", "5:12="), read(file));
    folder.fill(file, "a.xlsx", "", s -> "=<\1");
    assertEquals(List.of("4:猫だ==<\1", "5:12==<\1"), read(file));
    assertTrue(
        Folder.part(file, "xl/one.xml")
            .contains("<v>2</v></c><c r=\"C4\" s=\"7\" t=\"inlineStr\">"));
  }

  @Test
  void aZipThatExpandsTooFarIsRefused() throws IOException {
    assertRefused(Corpus.of(workbook(" ".repeat(5 << 20))), Kind.LIMIT, "100 times its size");
    assertRefused(Corpus.of(folder.file("b.xlsx", "a\tb")), Kind.INVALID, "not an Office document");
  }
}
