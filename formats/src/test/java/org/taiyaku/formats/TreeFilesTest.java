package org.taiyaku.formats;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.formats.Folder.assertRefused;
import static org.taiyaku.formats.Folder.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;

class TreeFilesTest {
  private Folder folder;

  @BeforeEach
  void makeFolder(@TempDir Path root) {
    folder = new Folder(root);
  }

  private static final String JSON =
      """
      {
        "menu": {
          "open": "Open",
          "size": 3,
          "quit": "Quit"
        },
        "cat_one": "{{count}} cat",
        "cat_other": "{{count}} cats",
        "reason_other": "Else",
        "days": ["Mon", "Tue"]
      }
      """;

  @Test
  void jsonIsJoinedByPathAndAddsOnlyTheMissingLines() throws IOException {
    folder.file("en.json", JSON);
    String text =
        """
        {
            "menu": {
                "quit": "Koniec" // a comment
            },
            "cat_one": "",
            "cat_other": "kota",
            "days": ["pon"]
        }""";
    Path polish = folder.file("pl.json", text);
    assertEquals(
        List.of(
            "3menu.open:Open=",
            "3menu.quit:Quit=Koniec",
            "5cat_one:{{count}} cat=",
            "8cat_few:{{count}} cats=",
            "8cat_many:{{count}} cats=",
            "6cat_other:{{count}} cats=kota",
            "9reason_other:Else=",
            "7days[0]:Mon=pon",
            "10days[1]:Tue="),
        read(polish));
    assertEquals(
        """
        {
            "menu": {
                "open": "OPEN",
                "quit": "Koniec" // a comment
            },
            "cat_one": "{{count}} CAT",
            "cat_few": "{{count}} CATS",
            "cat_many": "{{count}} CATS",
            "cat_other": "kota",
            "reason_other": "ELSE",
            "days": ["pon", "TUE"]
        }""",
        folder.fill(polish, Folder::shout));
  }

  @Test
  void aNewJsonFileKeepsWhatIsNotTextAndLeavesNoGapInAList() throws IOException {
    Path made =
        folder.fill(
            folder.file("en.json", JSON),
            "out.json",
            "ja",
            s -> s.matches("Quit|Mon") ? "" : Folder.shout(s));
    assertEquals(
        """
        {
          "menu": {
            "open": "OPEN",
            "size": 3
          },
          "cat_other": "{{count}} CATS",
          "reason_other": "ELSE",
          "days": [
            "Mon",
            "TUE"
          ]
        }
        """,
        Files.readString(made));
  }

  @Test
  void arbNotesAreNotTextAndANewFileNamesItsLanguage() throws IOException {
    Path source =
        folder.file(
            "app_en.arb",
            "{\"@@locale\": \"en\", \"a\": \"Hi {name}\", \"@a\": {\"description\": \"d\"}}");
    Path made = folder.fill(source, "app_pt_BR.arb", "", Folder::shout);
    assertEquals(
        "{\n  \"@@locale\": \"pt_BR\",\n  \"a\": \"HI {name}\"\n}\n", Files.readString(made));
    assertEquals("icu", Corpus.of(made).readAll().get(0).metadata().syntax());
    assertRefused(
        Corpus.of(source, made, Folder.into("fr")),
        Kind.LANGUAGE_CHOICE,
        "Portuguese (Brazil), not French");
  }

  private static final String YAML =
      """
      en:
        wave: 😀 Hi
        note: |
          Two
          lines
        cats:
          one: "%{count} cat"
          other: "%{count} cats"
        order:
        - :year
        - Day
        million: Million
      """;

  @Test
  void yamlIsFilledInPlace() throws IOException {
    folder.file("en.yml", YAML);
    Path russian =
        folder.file(
            "ru.yml",
            """
            ru:
              wave: 😀 # kept
              note:
              cats:
                one: кот # kept
              million:
                one: миллион
                other: ''
            """);
    assertEquals("7million.one:Million=миллион", read(russian).get(7));
    assertEquals(
        """
        ru:
          wave: 😀 # kept
          note: "TWO\\nLINES\\n"
          cats:
            one: кот # kept
            few: "%{count} CATS"
            many: "%{count} CATS"
            other: "%{count} CATS"
          order:
            - :year
            - "DAY"
          million:
            one: миллион
            other: "MILLION"
        """,
        folder.fill(russian, Folder::shout));
  }

  @Test
  void whatIsBlankOnPurposeOrNoTextIsNotFilled() throws IOException {
    Path source =
        folder.file("en.yml", "en:\n  a: ','\n  b: ','\n  c: day\n  date: {order: [year]}\n");
    String text = "fr:\n  a: ' '\n  b: ''\n  c: :day\n";
    assertEquals(text, folder.fill(folder.file("fr.yml", text), s -> "x"));
    assertTrue(
        Files.readString(folder.fill(source, "de.yml", "", s -> "x")).contains("- \"year\""));
  }

  @Test
  void aNewYamlFileLiesUnderItsLanguage() throws IOException {
    Path made =
        folder.fill(
            folder.file("en.yml", "en:\n  a: &x Hi\n  b: {c: *x}\n"), "no.yml", "", Folder::shout);
    assertEquals("\"no\":\n  a: \"HI\"\n  b:\n    c: \"HI\"\n", Files.readString(made));
  }

  @Test
  void whatExpandsOrNestsTooFarOrIsNoTreeOfTextsIsRefused() throws IOException {
    String doubling =
        IntStream.range(0, 60)
            .mapToObj(n -> "k%d: &k%<d [*k%d, *k%<d]\n".formatted(n + 1, n))
            .collect(joining());
    assertRefused(
        Corpus.of(folder.file("a.yml", "k0: &k0 x\n" + doubling)), Kind.LIMIT, "aliases expand");
    assertRefused(Corpus.of(folder.file("a.yml", "a: " + "[".repeat(300))), Kind.LIMIT, "200 deep");
    assertRefused(Corpus.of(folder.file("a.json", "{\"a\":".repeat(300))), Kind.LIMIT, "200 deep");
    assertRefused(
        Corpus.of(folder.file("a.json", "{\n\"a\": b}")), Kind.INVALID, "a.json:2: not valid JSON");
    assertRefused(
        Corpus.of(folder.file("a.json", "[\"a\"]")), Kind.INVALID, "expected a JSON object");
    assertRefused(
        Corpus.of(folder.file("a.yml", "a: b\n c: d")), Kind.INVALID, "a.yml:2: not valid YAML");
  }

  @Test
  void aStringCatalogueGainsALanguageMarkedForReview() throws IOException {
    String unit = "{\"stringUnit\": {\"state\": \"translated\", \"value\": \"%s\"}}";
    Path file =
        folder.file(
            "A.xcstrings",
            """
            {"sourceLanguage": "en", "strings": {
            "Open": {"localizations": {"de": %s}},
            "Quit": {},
            "ACME": {"shouldTranslate": false},
            "cats": {"localizations": {"en": {"variations": {"plural": {"one": %s, "other": %s}}}}}}}
            """
                .formatted(
                    unit.formatted("Öffnen"), unit.formatted("A cat"), unit.formatted("%d cats")));
    assertEquals(
        List.of("2Open:Open=Öffnen", "3Quit:Quit=", "5cats[one]:A cat=", "5cats[other]:%d cats="),
        read(file));
    folder.fill(file, "A.xcstrings", "cs", Folder::shout);
    assertEquals(
        List.of(
            "Open OPEN",
            "Quit QUIT",
            "cats[one] A CAT",
            "cats[few] %d CATS",
            "cats[other] %d CATS"),
        Corpus.of(file, Folder.into("cs")).readAll().stream()
            .filter(s -> s.state() == Segment.State.NEEDS_REVIEW)
            .map(s -> s.id() + " " + s.target())
            .toList());
    assertEquals("Öffnen", Corpus.of(file, Folder.into("de")).readAll().get(0).target());
    assertRefused(Corpus.of(file), Kind.LANGUAGE_CHOICE, "en, cs, de");
  }

  @Test
  void aNoBreakSpaceInYamlsSyntaxIsNamed() throws IOException {
    folder.file("en.yml", "en:\n  a: Open\n  b: Shut");
    for (String lines : List.of("  a:\u00a0Auf", "  a:\u00a0Auf\n  b: Zu", "\u00a0\u00a0a: Auf")) {
      assertRefused(
          Corpus.of(folder.file("de.yml", "de:\n" + lines)),
          Kind.INVALID,
          "de.yml:2: not valid YAML: a no-break space");
    }
    assertEquals(
        List.of("2a:Open=Note:\u00a0x", "4b:Shut=Zu\u00a0!"),
        read(folder.file("de.yml", "de:\n  a: |-\n    Note:\u00a0x\n  b: Zu\u00a0!")));
  }
}
