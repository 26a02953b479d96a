package org.taiyaku.formats;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.project.Project;

class ProjectTest {
  private static final Corpus.Options ANY = Corpus.Options.DEFAULT;

  private Folder folder;
  private List<Path> root;

  @BeforeEach
  void makeProject(@TempDir Path directory) throws IOException {
    folder = new Folder(directory);
    root = List.of(directory);
    folder.file("package.json", "not even JSON");
    folder.file("src/main.ts", "let a = 1");
    folder.file("node_modules/x/en.json", "{\"a\": \"Theirs\"}");
    folder.file("node_modules/x/de.json", "{\"a\": \"Ihres\"}");
    folder.file(
        "res/values/strings.xml",
        "<resources><string name='a'>One</string><string name='b'>Two</string></resources>");
    folder.file("res/values-night/strings.xml", "<resources/>");
    folder.file(
        "res/values-de-rAT/strings.xml", "<resources><string name='a'>Eins</string></resources>");
    folder.file("web/en.json", "{\"a\": \"Cat\"}");
    folder.file("web/de.json", "{\"a\": \"Katze\"}");
    folder.file("web/fr.json", "{\"a\": \"Chat\"}");
    folder.file(
        "po/fr.po", "msgid \"\"\nmsgstr \"Language: fr\\n\"\nmsgid \"Dog\"\nmsgstr \"Chien\"");
    folder.file("po/app.pot", "msgid \"Dog\"\nmsgstr \"\"");
    folder.file("export.csv", "en,de\nOld,Alt");
  }

  private static String found(List<Path> paths, Corpus.Options options) throws IOException {
    return Project.of(paths, options).byLanguage().entrySet().stream()
        .map(
            group ->
                group.getKey()
                    + group.getValue().stream()
                        .map(s -> s.source() + "=" + s.target())
                        .toList()
                        .toString())
        .collect(joining(" "));
  }

  private List<Path> paths(String... names) {
    return Stream.of(names).map(folder.root()::resolve).toList();
  }

  @Test
  void eachTranslationFindsItsSourceAndItsLanguagesOthers() throws IOException {
    assertEquals("fr[Dog=Chien, Cat=Chat] de-AT[One=Eins, Two=, Cat=Katze]", found(root, ANY));
  }

  @Test
  void theOptionsChooseTheLanguages() throws IOException {
    assertEquals("de-AT[One=Eins, Two=, Cat=Katze]", found(root, Folder.into("de")));
    assertEquals("en[Katze=Cat] fr[Katze=Chat]", found(paths("web"), ANY.withLanguages("de", "")));
    assertThrows(InputException.class, () -> found(root, Folder.into("ja")));
    var fault =
        assertThrows(
            InputException.class,
            () -> Project.of(root, ANY).inOneLanguage(part -> part.corpus().readAll()));
    assertTrue(fault.getMessage().endsWith("it has fr, de-AT"), fault.getMessage());
  }

  @Test
  void aNamedFileIsReadOnceOrRefused() throws IOException {
    assertEquals(
        "de[Cat=Katze] fr[Cat=Chat]", found(paths("web/de.json", "web/en.json", "web"), ANY));
    assertThrows(InputException.class, () -> found(paths("web", "package.json"), ANY));
    assertThrows(NoSuchFileException.class, () -> found(paths("web", "absent.json"), ANY));
  }

  @Test
  void twoFilesAreASourceAndItsTranslationUnlessEachIsATranslation() throws IOException {
    assertFalse(Project.find(paths("web/en.json", "web/de.json"), ANY).isPresent());
    assertFalse(
        Project.find(List.of(folder.file("a.en", "a"), folder.file("a.de", "b")), ANY).isPresent());
    assertTrue(Project.find(paths("web/de.json", "po/fr.po"), ANY).isPresent());
  }

  @Test
  void aFileThatALanguageLacksIsUntranslated() throws IOException {
    folder.file("site/en/a.json", "{\"a\": \"One\"}");
    folder.file("site/en/b.json", "{\"b\": \"Two\"}");
    folder.file("site/en/new.json", "{\"c\": \"Three\"}");
    folder.file("site/de/a.json", "{\"a\": \"Eins\"}");
    folder.file("site/de/b.json", "{\"b\": \"Zwei\"}");
    folder.file("site/fr/a.json", "{\"a\": \"Un\"}");
    assertEquals(
        "de[One=Eins, Two=Zwei, Three=] fr[One=Un, Two=, Three=]", found(paths("site"), ANY));
    assertEquals("fr[One=Un, Two=, Three=]", found(paths("site"), Folder.into("fr")));
    assertEquals("fr[One=Un]", found(paths("site/fr/a.json"), ANY));

    folder.file("java/a.properties", "a=One");
    folder.file("java/a_de.properties", "a=Eins");
    folder.file("java/b.properties", "b=Two");
    folder.file("java/b_fr.properties", "b=Deux");
    folder.file("java/logging.properties", "level=all");
    assertEquals("de[One=Eins, Two=] fr[Two=Deux, One=]", found(paths("java"), ANY));
  }
}
