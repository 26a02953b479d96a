package org.taiyaku.core.glossary;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.InputException;
import org.taiyaku.core.glossary.Glossary.Entry;
import org.taiyaku.core.glossary.Glossary.Rule;
import org.taiyaku.core.language.Language;

class GlossaryTest {
  private static final String TEXT = "Move the folder to Taiyaku Cloud";
  private static final List<String> FOUND =
      List.of("folder [Ordner] not [Mappe]", "Taiyaku Cloud [Taiyaku Cloud] not []");

  @TempDir Path directory;

  private Glossary read(String name, String content) throws IOException {
    return Glossary.read(Files.writeString(directory.resolve(name), content));
  }

  private static List<String> found(Glossary glossary, String from, String to, String text) {
    return glossary.between(Language.of(from), Language.of(to)).find(text).stream()
        .map(match -> match.span().in(text) + " " + match.required() + " not " + match.forbidden())
        .toList();
  }

  private static Terminology terms(String from, String to, String source, String target) {
    return Glossary.of(List.of(new Entry(source, target, Rule.REQUIRED)))
        .between(Language.of(from), Language.of(to));
  }

  private static void assertFinds(String language, String term, String yes, String no) {
    Terminology terms = terms(language, "", term, "x");
    for (String text : (yes + "|" + no).split("\\|", -1)) {
      assertEquals(List.of(yes.split("\\|", -1)).contains(text), !terms.find(text).isEmpty(), text);
    }
  }

  private static void assertUses(String term, String yes, String no) {
    Terminology terms = terms("", "", "x", term);
    for (String text : (yes + "|" + no).split("\\|", -1)) {
      assertEquals(
          List.of(yes.split("\\|", -1)).contains(text),
          terms.unused(terms.find("x"), text).isEmpty(),
          text);
    }
  }

  @Test
  void readsTablesAsPeopleSaveThem() throws IOException {
    for (String table :
        List.of(
            "folder\tOrdner\ta note\nfolder\tMappe\tforbidden\nTaiyaku Cloud\t\tdo not translate\n",
            "\ufeffen,de,status\r\nfolder,Ordner,\r\n\"folder\",Mappe,Forbidden\r\nTaiyaku Cloud,,DNT",
            """
            Our terms;;
            ;;
            English;Note;German (Germany);Status
            folder;"a, b;
            c";Ordner;
            folder;;Mappe;deprecated
            Taiyaku Cloud;;Taiyaku Cloud;
            move;;;
            """,
            "ｓｔａｔｕｓ,de,en\n,Ordner,FOLDER\nｆｏｒｂｉｄｄｅｎ,Mappe,folder.\nkeep,,Taiyaku Cloud",
            "Source,Target,Forbidden\nfolder,Ordner,no\nfolder,Mappe,yes\nTaiyaku Cloud,Taiyaku Cloud\n")) {
      assertEquals(FOUND, found(read("terms.csv", table), "en", "de-AT", TEXT), table);
    }
    assertEquals(
        FOUND.subList(1, 2), found(read("names.txt", "Taiyaku Cloud\nGit\n"), "", "", TEXT));
  }

  @Test
  void readsBothVersionsOfTbx() throws IOException {
    String version2 =
        """
        <martif type="TBX"><text><body>
        <termEntry>
          <langSet xml:lang="de">
            <tig><term>Mappe</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
            <tig><term>Ordner</term></tig>
          </langSet>
          <langSet xml:lang="en"><tig><term>folder</term></tig></langSet>
          <langSet xml:lang="fr"><tig><term>dossier</term></tig></langSet>
        </termEntry>
        <termEntry><descrip type="Translation needed">No</descrip>
          <langSet xml:lang="en"><tig><term>Taiyaku Cloud</term></tig></langSet>
        </termEntry>
        </body></text></martif>
        """;
    String version3 =
        version2
            .replace("martif", "tbx")
            .replace("termEntry", "conceptEntry")
            .replace("langSet", "langSec")
            .replace("tig", "termSec");
    assertEquals(FOUND, found(read("2.tbx", version2), "en", "de", TEXT));
    assertEquals(FOUND, found(read("3.tbx", version3), "en", "de", TEXT));
  }

  @Test
  void choosesItsLanguagesOrSaysWhyItCannot() throws IOException {
    Glossary glossary = read("terms.tsv", "en\tpt-PT\tpt-BR\nfile\tficheiro\tarquivo\n");
    assertEquals(List.of("file [arquivo] not []"), found(glossary, "", "pt_BR", "a file"));
    assertEquals(List.of("ficheiro [file] not []"), found(glossary, "pt-PT", "en", "o ficheiro"));
    assertFalse(glossary.covers(Language.of("en"), Language.of("de")));
    assertMessage(
        "there are no terms in German; it has en, pt-PT, pt-BR",
        () -> found(glossary, "en", "de", ""));
    assertMessage("the target language is unclear", () -> found(glossary, "", "", ""));
    assertMessage("bad.csv:2: a quotation mark", () -> read("bad.csv", "a,b\n\"c,d\ne,f\n"));
    assertMessage("must name two languages", () -> read("one.csv", "en,status\na,forbidden"));
    assertMessage("has no terms", () -> read("empty.csv", "en,de\n"));
    assertMessage("expected TBX", () -> read("other.tbx", "<tmx/>"));
  }

  private static void assertMessage(String part, Executable action) {
    String message = String.valueOf(assertThrows(InputException.class, action).getMessage());
    assertTrue(message.contains(part), message);
  }

  @Test
  void findsInflectedAndCompoundTermsButNotLookalikes() {
    assertFinds(
        "en",
        "port",
        "Ports|the port's name|PORT|ported",
        "portal|support|{port}|--port|port_id|http://a.org/port");
    assertFinds("", "copy", "copies|copied|copying", "cop|copyright");
    assertFinds(
        "en", "e-mail address", "E-mail addresses|e mail address", "e-mail|e-mail, address");
    assertFinds("en", "IT", "the IT desk", "it|It");
    assertFinds("de", "Ordner", "Ordnern|Zielordner|Ordnername", "Ordnung|anordnen");
    assertFinds("ru", "папка", "в папку|папками", "папа|папоротник");
    assertFinds("fi", "tiedosto", "tiedostojen|kuvatiedostossa", "tieto");
    assertFinds("ar", "ملف", "الملف|ملفات", "مل");
    assertFinds("ja", "図書館", "図書館に行く|図書 館", "図書を読む");
    assertFinds("zh", "USB 设备", "插入USB设备", "设备");
  }

  @Test
  void theLongerOfTwoTermsWins() {
    var glossary =
        Glossary.of(
            List.of(
                new Entry("file", "Datei", Rule.REQUIRED),
                new Entry("file system", "Dateisystem", Rule.REQUIRED),
                new Entry("File", "Akte", Rule.REQUIRED),
                new Entry("Word", "", Rule.DO_NOT_TRANSLATE)));
    assertEquals(
        List.of(
            "file systems [Dateisystem] not []", "file [Datei, Akte] not []", "Word [Word] not []"),
        found(glossary, "en", "de", "file systems, a file, a word, Word"));
  }

  @Test
  void aTranslationMayInflectATerm() {
    assertUses("Datei", "Dateien|die Zieldatei|DATEI", "Daten|Akte");
    assertUses("löschen", "gelöscht|lösche", "lösen");
    assertUses("base de données", "les bases de données|base locale de données", "données de base");
    assertUses("список", "в списке|списков", "спина");
    assertUses("asetus", "asetukset", "asema");
    assertUses("קובץ", "הקובץ", "קו");
    assertUses("削除する", "削除しました", "消去する");
    assertUses("파일", "파일을", "폴더");
    assertUses("Download Ordner", "Downloadordner|Download-Ordner", "Download");
  }

  @Test
  void findsForbiddenTermsOutsideTheRequiredOnes() {
    Terminology terms =
        Glossary.of(
                List.of(
                    new Entry("email", "E-Mail", Rule.REQUIRED),
                    new Entry("email", "Mail", Rule.FORBIDDEN),
                    new Entry("", "Handy", Rule.FORBIDDEN)))
            .between(Language.of("en"), Language.of("de"));
    String text = "E-Mails und Mails aufs Handy";
    assertEquals(
        List.of("Mails", "Handy"),
        terms.forbiddenIn(terms.find("email"), text).stream().map(s -> s.in(text)).toList());
    assertEquals(1, terms.forbiddenIn(terms.find("post"), text).size());
  }
}
