package org.taiyaku.core.message;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.text.MessageFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

class MessageTest {
  private static final Tokenizer PLAIN = Tokenizer.learn(List.of());

  private static Prose passage(String text, String flag) {
    List<Prose> passages =
        Message.parse(text, MessageSyntax.of(flag)).into(Language.UNKNOWN).passages();
    assertEquals(1, passages.size(), text);
    return passages.get(0);
  }

  private static List<String> passages(MessageTemplate template) {
    return template.passages().stream().map(Prose::text).toList();
  }

  /** Translates a message of one passage. Links are written as source word, then target word. */
  private static String restored(String source, String flag, String translation, String... links) {
    MessageTemplate template = Message.parse(source, MessageSyntax.of(flag)).into(Language.UNKNOWN);
    Prose prose = template.passages().get(0);
    var spans = new ArrayList<Prose.Link>();
    for (int n = 0; n < links.length; n += 2) {
      spans.add(new Prose.Link(span(prose.text(), links[n]), span(translation, links[n + 1])));
    }
    return template.write(List.of(prose.restore(translation, spans).text()));
  }

  private static Span span(String text, String word) {
    return new Span(text.indexOf(word), text.indexOf(word) + word.length());
  }

  /** Each variable must be one word of the prose, and come back as it was. */
  private static void assertVariables(String flag, String... variables) {
    for (String variable : variables) {
      String text = "Open " + variable + " now";
      Prose prose = passage(text, flag);
      List<String> words = PLAIN.tokenize(prose.text()).words();
      assertEquals(3, words.size(), variable);
      assertTrue(Words.isPlaceholder(words.get(1)), variable);
      assertEquals(
          List.of(variable),
          prose.variables().stream().map(s -> prose.origin(s).in(text)).toList());
      assertEquals(
          "Jetzt " + variable + " auf", restored(text, flag, "Jetzt " + words.get(1) + " auf"));
    }
  }

  @Test
  void findsTheVariablesOfEverySyntaxWithNoFlag() {
    assertVariables("", "%s", "%1$-5.2f", "%,d", "%'d", "%<PRIu64>", "%qD", "%(name)s", "%@");
    assertVariables("", "%<file>s", "%{file}", "#{file}", "%file%", "%1%", "%L1", "%#@files@");
    assertVariables("", "{}", "{:.2f}", "{!r}", "{0[name]}", "{0,-10}", "{1:yyyy-MM-dd HH:mm}");
    assertVariables("", "{0,choice,0#none|1#one|1<{0} files}", "{0,number,#.##}", "{ $user }");
    assertVariables(
        "", "$name", "${name}", "$(CC)", "$USER$", "$t(menu.file)", "\\(name)", ":name");
    assertVariables("", "{{name}}", "{{- name}}", "{{{name}}}", "{{n, number}}", "{% raw %}");
    assertVariables("", "[X12X]", "[[name]]", "@NAME@", "<%= name %>", "<br>", "<x1/>");
  }

  @Test
  void leavesProseAlone() {
    for (String text :
        List.of(
            "100% sure, 5%off",
            "It costs $5 or US$7",
            "see https://a.org/x%20de",
            "a < b: {c, d}",
            "AT&T and R&D",
            "Use size_t here",
            "mail a_b@c.org",
            "!$OMP loop",
            "Use _Pragma",
            "Bad value for ai_flags",
            "Has OS_task")) {
      assertEquals(text, passage(text, "").text());
      assertEquals(List.of(), passage(text, "").variables(), text);
    }
  }

  @Test
  void aFlagSettlesTheSyntax() {
    assertVariables("c-format", "% d", "%#08lx");
    assertVariables("qt", "%12");
    assertVariables("python-brace", "{0:{width}}");
    assertEquals("Use {x} for {0}", passage("Use {{x}} for {0}", "csharp").text());
    assertEquals("Nimm {{x}} für {0}", restored("Use {{x}} for {0}", "csharp", "Nimm {x} für {0}"));
    assertEquals("%d à 5 %%", restored("%d at five percent", "c", "%d à 5 %"));
    assertEquals("5 % en %Y", restored("5% in %Y", "no-c", "5 %% en %Y"));
    assertEquals("$a b", restored("$a x", "sh", "{a}b"));
  }

  @Test
  void usersAddTheirOwnPatterns() {
    var syntax = MessageSyntax.ANY.withVariable(Pattern.compile("~\\w+~"));
    Prose prose = Message.parse("Hi ~user~, ~user~", syntax).prose();
    assertEquals("Hi {user}, {user}", prose.text());
    assertEquals("~user~ hej ~user~", prose.restore("{user} hej {user}", List.of()).text());
  }

  @Test
  void messageFormatPrintsTheApostrophes() {
    String pattern = restored("Cannot open {0}", "java", "Impossible d'ouvrir l'{0}");
    assertEquals("Impossible d'ouvrir l'a", MessageFormat.format(pattern, "a"));
    assertEquals("Can't open '{0}'", passage("Can''t open ''{0}''", "").text());
    String quoted =
        restored("Put '{'x'}' in {0}", "java", passage("Put '{'x'}' in {0}", "java").text());
    assertEquals("Put {x} in a", MessageFormat.format(quoted, "a"));
  }

  @Test
  void repairsWhatAnEngineGotWrongAndSaysSo() {
    Prose prose = passage("Copy {a} to {b}", "");
    var links =
        List.of(
            new Prose.Link(new Span(0, 4), new Span(0, 6)),
            new Prose.Link(new Span(9, 11), new Span(11, 15)));
    Prose.Restored restored = prose.restore("Copier {c} vers {b}", links);
    assertEquals("Copier {a} vers {b}", restored.text());
    assertEquals(2, restored.repairs().size());
    assertEquals(List.of(), prose.restore("{b} de {a}", List.of()).repairs());
    assertEquals("", prose.restore(" ", List.of()).text());
  }

  @Test
  void directivesThatChangeOrderGetNumbersWhereTheSyntaxHasThem() {
    assertEquals("7 in a", String.format(restored("%s has %d", "java-printf", "%d in %s"), "a", 7));
    assertEquals("{1:d} in {0}", restored("{} has {:d}", "python-brace", "{:d} in {}"));
    assertEquals("%2$d in %1$s", restored("%s has %d", "", "%2$d in %1$s"));
    assertEquals("%s in %d", restored("%s has %d", "python", "%d in %s"));
  }

  @Test
  void tagsGoBackAroundTheTranslationOfWhatTheyHeld() {
    String source = "<p>The <b>red <i>car</i></b> stops </p>";
    assertEquals("The red car stops", passage(source, "").text());
    assertEquals(
        "<p>La <b><i>voiture</i> rouge</b> freine </p>",
        restored(
            source,
            "",
            "La voiture rouge freine",
            "The",
            "La",
            "red",
            "rouge",
            "car",
            "voiture",
            "stops",
            "freine"));
    assertEquals(
        "Bei <a href=\"x y\">%s</a> &amp; Co",
        restored("<a href=\"x y\">%s</a> first", "", "Bei %s & Co", "first", "Bei", "first", "Co"));
    assertEquals(
        "Neuer <b><i>Dateiname</i></b>",
        restored(
            "New <b>file</b> <i>name</i>",
            "",
            "Neuer Dateiname",
            "New",
            "Neuer",
            "file",
            "Dateiname",
            "name",
            "Dateiname"));
    assertEquals("Un <g1>deux</g1> trois", restored("One <g1>two</g1> three", "", "Un deux trois"));
    assertEquals(
        "<b>50 %</b> de",
        restored("<b>50%</b> off", "", "50 % de", "50", "50", "%", "%", "off", "de"));
    assertEquals("Nur X<sup>®</sup> da", restored("Only X<sup>®</sup> here", "", "Nur X® da"));
    assertEquals("-o <fichier>", restored("-o <file>", "", "-o <fichier>"));
  }

  @Test
  void eachBlockIsAPassage() {
    MessageTemplate template =
        Message.parse("<ul><li>One</li>\n<li><b>Two</b></li></ul>").into(Language.UNKNOWN);
    assertEquals(List.of("One", "Two"), passages(template));
    assertEquals(
        "<ul><li>Un</li>\n<li><b>Deux</b></li></ul>", template.write(List.of("Un", "Deux")));
    assertThrows(IllegalArgumentException.class, () -> template.write(List.of("Un")));
    assertEquals("One Two", Message.parse("<li>One</li><li>Two</li>").prose().text());
  }

  @Test
  void theAccessKeyGoesBackOnOneLetter() {
    for (String label :
        List.of("Make Fo_lder", "Make Fo&lder", "_Make Folder", "Make Folder(&M)")) {
      assertEquals("Make Folder", passage(label, "").text());
    }
    assertEquals(
        "Ordner an_legen", restored("Make Fo_lder", "", "Ordner anlegen", "Folder", "Ordner"));
    assertEquals(
        "Créer le &répertoire",
        restored("Make &Folder", "", "Créer le répertoire", "Folder", "répertoire"));
    assertEquals("新建文件夹(_M)…", restored("_Make Folder…", "", "新建文件夹…"));
    assertEquals("Ziehen && &Ablegen", restored("Drag && &Drop", "", "Ziehen & Ablegen"));
    assertEquals("Ordner", restored("Folder", "", "_Ordner"));
    var english =
        MessageSyntax.ANY.withVocabulary(Set.of("options", "file", "name", "filename")::contains);
    assertEquals("More options", Message.parse("More opt_ions", english).prose().text());
    assertEquals("Set file_name", Message.parse("Set file_name", english).prose().text());
  }

  @Test
  void invisibleMarksAreNoPartOfTheProse() {
    String text = "\u200fHy\u00adphen&shy;ated <b>word</b>";
    Prose prose = Message.parse(text).prose();
    assertEquals("Hyphenated word", prose.text());
    assertEquals("word", prose.origin(new Span(11, 15)).in(text));
    assertEquals("می\u200cروم", Message.parse("می\u200cروم").prose().text());
  }

  @Test
  void branchesAreWholeSentencesWithTheTargetsCategories() {
    Message message =
        Message.parse("You have {n, plural, =0 {no file} one {one file} other {# files}}.");
    MessageTemplate russian = message.into(Language.of("ru"));
    List<String> prose = passages(russian);
    assertEquals(
        List.of("You have no file.", "You have one file.", "You have %d files."),
        prose.stream().distinct().toList());
    String written =
        russian.write(
            russian.passages().stream().map(p -> p.restore(p.text(), List.of()).text()).toList());
    assertEquals(
        "{n, plural, =0 {You have no file.} =1 {You have one file.} one {You have # files.}"
            + " few {You have # files.} many {You have # files.} other {You have # files.}}",
        written);
    assertEquals(2, message.into(Language.of("ja")).passages().size());
    assertEquals("You have %d files.", message.prose().text());
  }

  @Test
  void aCountThatMovesIntoAnotherPluralKeepsItsValue() {
    String source = "#1: {a, plural, other {# cats}}, {b, plural, one {# dog} other {# dogs}}";
    MessageTemplate template = Message.parse(source).into(Language.of("en"));
    String written =
        template.write(
            template.passages().stream().map(p -> p.restore(p.text(), List.of()).text()).toList());
    assertEquals(
        "#1: 5 cats, 1 dog",
        com.ibm.icu.text.MessageFormat.format(written, Map.of("a", 5, "b", 1)));
  }

  @Test
  @Tag("slow")
  void copesWithHostileText() {
    for (String unit :
        List.of(
            "{a, select, other {",
            "{a, select, other {x}}",
            "{n, plural, one {a} other {#}} ",
            "<b>",
            "<b>a</b> ",
            "<b></i>",
            "%s ",
            "'{",
            "{0,choice,",
            "$a",
            "&",
            "%<",
            "{{",
            "\u200f",
            "http://")) {
      String text = unit.repeat(200_000 / unit.length());
      Message message = Message.parse(text);
      assertEquals(List.of(), message.compare(message.parseTranslation(text)), unit);
      MessageTemplate template = message.into(Language.of("ar"));
      String written =
          template.write(
              template.passages().stream()
                  .map(p -> p.restore(p.text(), List.of()).text())
                  .toList());
      assertTrue(written.length() < 2 * text.length(), unit);
    }
  }
}
