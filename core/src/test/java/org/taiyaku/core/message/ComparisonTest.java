package org.taiyaku.core.message;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static void assertFinds(String flag, String source, String target, String... expected) {
    Message message = Message.parse(source, MessageSyntax.of(flag));
    assertEquals(
        List.of(expected),
        message.compare(message.parseTranslation(target)).stream()
            .map(mismatch -> mismatch.kind() + ": " + mismatch.reason())
            .toList(),
        target);
  }

  @Test
  void allowsWhatTranslatorsRightlyDo() {
    assertFinds("", "%s of %d", "(%2$d) «%1$s»");
    assertFinds("", "the extension is no alias", "l%'extension n%'est pas l%'alias");
    assertFinds("", "%s: %m", "%m (%s)");
    assertFinds("c", "%i of %.2f, %*s", "%'d de %I.1f, %*s");
    assertFinds("", "{a} {n:L} ${x}", "$x {n} {a} {a}");
    assertFinds("", "-o <file> <dir>", "-o <fichier> <répertoire>");
    assertFinds("", "<a title=\"x y\">a</a><br> &amp;", "<br/> <a title=\"z\">b</a>&nbsp;");
    assertFinds("", "%b %e, %Y", "%d.%m.%y");
    assertFinds("no-c", "%d is the day", "%e est le jour");
    assertFinds("", "_Open", "開く(_O)");
    assertFinds("", "{n, plural, one {# file} other {# files}}", "{n}個");
    assertFinds(
        "",
        "{n, plural, one {# file} other {# files}}",
        "{n, plural, one {un} many {# de} other {# x}}");
  }

  @Test
  void findsBrokenVariables() {
    assertFinds("", "Open {path}", "{pfad} öffnen", "VARIABLE: {path} became {pfad}");
    assertFinds("", "{{a}}", "{a}", "VARIABLE: {{a}} became {a}");
    assertFinds("", "%lu KB", "%s Ko", "VARIABLE: %lu became %s");
    assertFinds("", "0x%X", "0x%s", "VARIABLE: %X became %s");
    assertFinds("", "%s", "%d", "VARIABLE: %s became %d");
    assertFinds("", "%1$s %2$s", "%1$s %1$s", "VARIABLE: %2$s is missing");
    assertFinds("", "<a href=\"%s\">x</a>", "<a href=\"\">x</a>", "MISSING_COUNT: %s is missing");
    assertFinds(
        "",
        "%s has %d",
        "%d dans %s",
        "VARIABLE: the variables changed order, and need numbers such as %2$s");
    assertFinds("c", "%s %s", "%2$s %s", "SYNTAX: either all variables have numbers, or none");
    assertFinds("", "%d%%", "%d %", "SYNTAX: a percent sign must be written %%");
    assertFinds("java", "Open {0}", "d'ouvrir {0}", "SYNTAX: an apostrophe must be doubled");
  }

  @Test
  void tellsACountFromOtherVariables() {
    assertFinds("", "{days} day", "Ein Tag", "MISSING_COUNT: {days} is missing");
    assertFinds("", "{user} has {n} file", "{n} Datei", "VARIABLE: {user} is missing");
    assertFinds("", "One file", "%d файл", "EXTRA_COUNT: %d was added");
  }

  @Test
  void findsBrokenMarkup() {
    assertFinds("", "<b>a</b>", "<b>a", "TAG: </b> is missing");
    assertFinds("", "<b><i>a</i></b>", "<b><i>a</b></i>", "TAG: </i> is out of order");
    assertFinds("", "a <i>b</i>", "a <i></i>", "TAG: <i> has lost its text");
    assertFinds("", "a</b> <b>c", "a</b> <b>d");
    assertFinds("", "_Open", "Öffnen", "ACCESS_KEY: the access key is missing");
    assertFinds("", "Done\n", "Fertig", "LINE_BREAK: only one side ends with a line break");
    assertFinds("", "%<a b%>", "%<a", "QUOTING: the quotation marks or brackets differ");
  }

  @Test
  void findsBrokenBranches() {
    String plural = "{n, plural, one {# file} other {# files of {user}}}";
    assertFinds("", plural, "{n, plural, one {a} other {# b}}", "VARIABLE: {user} is missing");
    assertFinds(
        "",
        plural,
        "{n, plural, eins {# {user}} other {# {user}}}",
        "SYNTAX: eins is no plural category");
    assertFinds(
        "",
        plural,
        "{n, plural, one {a} other {# {user}}",
        "SYNTAX: the plural or select is broken");
    assertFinds(
        "",
        "{k, select, file {a} other {b}}",
        "{k, select, Datei {a} other {b}}",
        "SYNTAX: the source has no branch Datei");
  }
}
