package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
  private static final String HOSTILE =
      "=1+1</script><img src=x onerror=\"document.title='run'\"><!-- & <script>";
  private static final String CARDS = "byId('segments').children.length";

  private static Workspace files;
  private static Path corpus;
  private static Path page;

  @BeforeAll
  static void check() throws IOException {
    files = new Workspace(Files.createTempDirectory(Shared.FILES.directory(), "report"));
    corpus =
        files.file(
            "memory.tsv",
            String.join(
                "\n",
                Workspace.SOURCE + "\t" + Workspace.PARTIAL,
                "駅 77\t" + HOSTILE,
                "空港\t",
                "駅 ".repeat(1001) + "\ttoo long",
                "%s のカフェ\t<b>%s</b> Java مقهى جميل",
                "駅のカフェです。\tIt’s the station café.",
                String.join("\n", Files.readAllLines(Shared.CORPUS, UTF_8).subList(0, 120))));
    page = report("report.html");
  }

  private static Path report(String name, Object... options) throws IOException {
    return files.file(
        name,
        Run.of("check", "-m", Shared.model(), corpus, "--format", "html", List.of(options)).out());
  }

  @Test
  void thePageIsSelfContainedAndTextCannotLeaveItsElement() throws IOException {
    String html = Files.readString(page);
    assertEquals(2, Pattern.compile("</script>").matcher(html).results().count());
    assertFalse(Pattern.compile("<img|<!--|https?:").matcher(html).find());
    assertTrue(html.contains("\\u003cimg src"));
  }

  @Tag("browser")
  @Test
  void findingsAreMarkedLinkedAndFound(@TempDir Path profile) throws Exception {
    try (var browser = new Browser(profile)) {
      browser.resize(900, 900);
      browser.open(page.toUri().toString());
      assertTrue(browser.texts("h1").contains("memory.tsv"));
      browser.set("search", "I WILL GO TO KYOTO TOMORROW");
      assertEquals("家族", browser.texts(".source .finding"));
      browser.run(
          "[...document.querySelectorAll('.source [data-word]')].find((word) => word.textContent === '京都').click()");
      browser.set("search", "KYOTO TOMORROW");
      assertEquals("京都|Kyoto", browser.texts("#segments .lit"));
      browser.set("search", "");
      browser.photograph("report");

      browser.set("view", "all");
      browser.set("search", "it's the station CAFE");
      assertEquals("It’s the station café", browser.texts(".found").replace("|", ""));
      browser.set("search", "memory.tsv");
      assertEquals("No segment fits these choices.", browser.texts("#count"));
      browser.set("search", "onerror");
      assertEquals(HOSTILE, browser.texts(".target"));
      assertEquals("0", browser.run("document.images.length"));
      browser.set("search", "مقهى");
      assertEquals("<b>|%s|</b>", browser.texts(".target[dir=rtl] bdi[dir=ltr]"));
      browser.set("search", "");
      browser.set("view", "untranslated");
      assertEquals("空港", browser.texts(".source"));
      browser.set("view", "unchecked");
      assertTrue(browser.texts(".place").contains("more than 1000 words"));

      browser.set("view", "flagged");
      browser.set("kind", "number");
      assertEquals("駅 77", browser.texts(".source"));
      browser.resize(360, 640);
      browser.set("kind", "");
      assertEquals("360", browser.run("document.documentElement.scrollWidth"));
      browser.call(
          "Emulation.setEmulatedMedia",
          Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
      assertEquals(
          "rgb(20, 23, 28)", browser.run("getComputedStyle(document.body).backgroundColor"));
      browser.photograph("report-phone");
    }
  }

  @Tag("browser")
  @Test
  void theListFollowsItsControls(@TempDir Path profile) throws Exception {
    try (var browser = new Browser(profile)) {
      browser.open(page.toUri().toString());
      String headline = browser.texts("#summary");
      browser.set("threshold", "0");
      assertNotEquals(headline, browser.texts("#summary"));
      assertEquals("50", browser.run(CARDS));
      assertEquals(
          "0", browser.run("document.querySelectorAll('#segments > li:not(:has(mark))').length"));
      browser.click("#more");
      assertEquals("true", browser.run("document.activeElement === byId('segments').children[50]"));
      browser.run("dispatchEvent(new Event('beforeprint'))");
      assertEquals(browser.texts("#count"), browser.run(CARDS) + " listed.");

      browser.set("search", "onerror");
      browser.call("Page.reload", Map.of());
      browser.open(report("top.html", "--top", 10).toUri().toString());
      assertEquals("10", browser.run(CARDS));
      browser.run("history.back()");
      while (!browser
          .run("location.pathname + document.readyState")
          .endsWith("report.htmlcomplete")) {
        Thread.sleep(20);
      }
      assertEquals("onerror 1", browser.run("byId('search').value + ' ' + " + CARDS));
    }
  }

  @Tag("browser")
  @Test
  void decisionsOutliveTheBrowserAndExport(@TempDir Path profile) throws Exception {
    try (var browser = new Browser(profile)) {
      browser.open(page.toUri().toString());
      browser.set("search", "KYOTO TOMORROW");
      browser.press("j", "h");
      browser.set("search", "onerror");
      browser.click("button[value=real]");
    }
    try (var browser = new Browser(profile)) {
      browser.call(
          "Page.setDownloadBehavior",
          Map.of("behavior", "allow", "downloadPath", files.directory().toString()));
      browser.open(page.toUri().toString());
      browser.set("view", "harmless");
      assertEquals(Workspace.PARTIAL, browser.texts(".target"));
      for (var export :
          Map.of("#export-accepted", "taiyaku.accepted", "#export-csv", "findings.csv")
              .entrySet()) {
        browser.click(export.getKey());
        while (files.directory().resolve(export.getValue()).toFile().length() == 0) {
          Thread.sleep(20);
        }
      }
    }
    assertTrue(
        Files.readString(files.directory().resolve("findings.csv")).contains(",\"'=1+1</script>"));
    Run again =
        Run.of(
            "check",
            "-m",
            Shared.model(),
            corpus,
            "--accepted",
            files.directory().resolve("taiyaku.accepted"));
    assertTrue(again.out().contains(", 1 more accepted"), again.out());
  }
}
