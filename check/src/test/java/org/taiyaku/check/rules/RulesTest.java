package org.taiyaku.check.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.glossary.Glossary.Entry;
import org.taiyaku.core.glossary.Glossary.Rule;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageSyntax;

class RulesTest {
  private static final Glossary GLOSSARY =
      Glossary.of(
          List.of(
              new Entry("basket", "Warenkorb", Rule.REQUIRED),
              new Entry("basket", "Körbchen", Rule.FORBIDDEN),
              new Entry("Quickpay", "", Rule.DO_NOT_TRANSLATE)));

  /** Languages are given as "en de", with ? for one that is unknown. */
  private static Rules rules(String languages) {
    String[] tags = languages.split(" ", -1);
    return Rules.of(GLOSSARY, MessageSyntax.ANY, Language.of(tags[0]), Language.of(tags[1]));
  }

  private static List<String> described(List<Finding> findings) {
    return findings.stream().map(finding -> finding.kind() + ": " + finding.reason()).toList();
  }

  private static void assertFinds(
      String languages, String source, String target, String... expected) {
    assertEquals(
        List.of(expected), described(rules(languages).check(Segment.of(source, target))), target);
  }

  @Test
  void numbersMayBeWrittenAsTheLocaleWritesThem() {
    assertFinds("en fr", "Pay 1,234.50 by 7:30 pm", "Payez 1\u202f234,5 avant 19 h 30");
    assertFinds("en de", "Due 03/25/2024 at 5:00", "Fällig am 25.3.2024 um 5 Uhr");
    assertFinds("en de", "3 cats, 20 dogs, the 1990s", "drei Katzen, zwanzig Hunde, die 90er");
    assertFinds("en ar", "Wait 25.5 days", "انتظر ٢٥٫٥ يوما");
    assertFinds("en ja", "2.5 million yen on March 15", "3月十五日に250万円");
    assertFinds("zh en", "一万五千人，3.2亿元", "15,000 people, 320 million yuan");
    assertFinds("en de", "Walk 5 miles, 40% uphill", "Gehe 8 km, 40 Prozent bergauf");
    assertFinds("en fi", "Wait 5 days", "Odota viisi päivää");
    assertFinds("en pt", "No l10n on Friday", "Sem localização na 6ª feira");
    assertFinds("en hu", "Wait 5 days", "Várj öt napot");
    assertFinds("en de", "%1$s of {0} &#160;", "{0} von %1$s");
  }

  @Test
  void findsNumbersThatChangedOrAreGone() {
    assertFinds("en de", "Wait 30 s", "Warte 300 s", "number: 30 became 300");
    assertFinds("en fr", "Take 1.5 g", "Prenez 15 g", "number: 1.5 became 15");
    assertFinds("en fr", "Lines 1 and 2", "Lignes 2 et 2", "number: 1 became 2");
    assertFinds("en de", "Get version 2.4.1", "Hole Version 2.4.7", "number: 2.4.1 became 2.4.7");
    assertFinds("en de", "Count from 1 to 9", "Zähle von bis 9", "number: 1 is missing");
    assertFinds("en de", "The default is 1.", "Die Vorgabe ist.", "number: 1 is missing");
    assertFinds("en fr", "It rose by 7%", "Une hausse de 7 p. 100");
    assertFinds("en de", "Home", "Pos1");
    assertFinds("en de", "Wait 1 day", "Warte einen Tag");
    assertFinds("en de", "Hours from 00 to 23", "Stunden von bis 23", "number: 00 is missing");
    assertFinds("en de", "Wait 5 days", "Warte Tage", "number: 5 is missing");
    assertFinds("en hu", "Use UTF-8", "Használj UTF-et", "number: 8 is missing");
    assertFinds("en de", "Wait three days", "Warte 4 Tage", "number: 4 was added");
    assertFinds("en ja", "It costs 2 million", "20万円です", "number: 2 became 20");
    assertFinds("en de", "From -2 up", "Ab 2 aufwärts", "number: 2 has lost its minus sign");
    assertFinds("en de", "Add 25%", "Addiere 25.", "number: 25 has lost its percent sign");
  }

  @Test
  void spansPointIntoTheUsersOwnText() {
    var segment = Segment.of("<b>_Wait</b> 30 s", "<b>_Warte</b> ca. 60 s");
    Finding finding = rules("en de").check(segment).get(0);
    assertEquals("30", Objects.requireNonNull(finding.source()).in(segment.source()));
    assertEquals("60", Objects.requireNonNull(finding.target()).in(segment.target()));
  }

  @Test
  void findsAddressesThatChanged() {
    assertFinds(
        "en de",
        "See http://a.org/x.",
        "Siehe http://a.org/y",
        "number: http://a.org/x became http://a.org/y");
    assertFinds("en de", "Mail a@b.org", "Schreibe uns", "number: a@b.org is missing");
    assertFinds("en de", "As smb://host/file", "Wie smb://rechner/datei, Fehler an de@li.org");
  }

  @Test
  void aPluralFormMayImplyItsCountOnlyIfItServesFewCounts() {
    Segment segment = Segment.of("{days} day", "один день");
    for (List<Integer> counts : List.of(List.of(1), List.of(1, 21, 31))) {
      var form =
          segment.withMetadata(segment.metadata().withPlural(new Segment.Plural("one", counts)));
      assertEquals(
          counts.size() == 1 ? List.of() : List.of("placeholder: {days} is missing"),
          described(rules("en ru").check(form)));
    }
  }

  @Test
  void codeIsComparedInTheSegmentsSyntax() {
    Segment segment = Segment.of("Open {0}", "Essai d'ouvrir {0}");
    assertEquals(List.of(), rules("en fr").check(segment));
    assertEquals(
        List.of("placeholder: an apostrophe must be doubled"),
        described(
            rules("en fr").check(segment.withMetadata(segment.metadata().withSyntax("java")))));
    assertFinds(
        "en de",
        "_Open <b>it</b>",
        "<b>Öffnen",
        "markup: </b> is missing",
        "markup: the access key is missing");
    assertFinds("en de", "Open", "Ö_ffnen");
  }

  @Test
  void findsTerms() {
    assertFinds("en de", "Two <b>baskets</b>, Quickpay", "Zwei <b>Waren_körbe</b>, Quickpay");
    assertFinds(
        "en de",
        "Empty basket",
        "Körbchen leeren",
        "term: basket must be Warenkorb",
        "term: Körbchen is forbidden");
    assertFinds(
        "en de", "Try Quickpay", "Teste Schnellzahlung", "term: Quickpay must stay as it is");
  }

  @Test
  void findsCopiesButNotNames() {
    for (String text :
        List.of(
            "Cannot open %s", "Invalid File Name", "the dog barks", "図書館へ行く", "افتح هذا الملف")) {
      assertFinds("? ?", text, text, "copy: the translation is a copy of the source");
    }
    for (String text :
        List.of("OK", "Google Chrome", "US Legal Extra", "%s: --all a.txt", "東京大学", "Status")) {
      assertFinds("? ?", text, text);
    }
    String rest = " You can turn it off at any time in the settings.";
    assertFinds(
        "en de",
        "Saved." + rest,
        "Gespeichert." + rest,
        "copy: some of the source is not translated");
    assertFinds("en de", "tool remove <name>", "tool remove <Datei>");
    assertFinds("en de", "tool show all [-v]", "tool show all [-v]");
    assertFinds(
        "en de",
        "cannot open <name>",
        "cannot open <name>",
        "copy: the translation is a copy of the source");
    assertFinds("en en-GB", "Cannot open the file", "Cannot open the file");
  }

  @Test
  void findsTheWrongLanguage() {
    String source = "The message could not be sent";
    assertFinds(
        "en de",
        source,
        "Le message n'a pas pu être envoyé",
        "language: the translation is in French, not German");
    assertFinds(
        "en ru",
        source,
        "Не вдалося надіслати цей лист, який є великим",
        "language: the translation is in Ukrainian, not Russian");
    assertFinds(
        "en ja", source, "无法发送这个消息", "language: the translation is in Chinese, not Japanese");
    assertFinds(
        "en zh", source, "メッセージを送信できません", "language: the translation is in Japanese, not Chinese");
    assertFinds(
        "en he",
        source,
        "Sorry, I can't help with that",
        "language: the translation is in English, not Hebrew");
    assertFinds("en de", "The band La Vie en Rose", "Die Band La Vie en Rose");
    assertFinds("en gl", source, "Non se puido enviar a mensaxe");
    assertFinds("en ja", "Print settings", "印刷設定");
  }

  @Test
  void aSmallFileTellsItsOwnLanguage() {
    var segments =
        List.of(
            Segment.of("The file was not found", "Die Datei wurde nicht gefunden"),
            Segment.of("Save and quit", "Speichern und beenden"),
            Segment.of("This is a folder", "Das ist ein Ordner"),
            Segment.of("You have no mail", "Vous n'avez pas de courrier"));
    var rules =
        Rules.of(Glossary.EMPTY, MessageSyntax.ANY, Language.UNKNOWN, Language.UNKNOWN, segments);
    assertEquals(List.of(0, 0, 0, 1), segments.stream().map(s -> rules.check(s).size()).toList());
  }

  @Test
  @Tag("slow")
  void copesWithHugeSegments() {
    for (String unit : List.of("1,", "17 ", "十", "a@", "basket ", "\"a ", "1万")) {
      String text = unit.repeat(200_000 / unit.length());
      assertTrue(
          rules("en de").check(Segment.of(text, text.replace('1', '3') + " x")).size()
              <= text.length());
    }
  }
}
