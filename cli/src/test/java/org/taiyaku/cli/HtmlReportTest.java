package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlReportTest {
  private static final String HOSTILE =
      "</script><img src=x onerror=\"document.title='run'\"><!-- & <script>";

  /** Uses the page as a reviewer would, and leaves what it saw in an attribute. */
  private static final String REVIEWER =
      """
      <script>
      const seen = {};
      const cards = () => [...document.querySelectorAll("#segments > li")];
      const type = (id, value) => { byId(id).value = value; byId(id).dispatchEvent(new Event("input")); };
      seen.scores = cards().map((card) => Number(card.querySelector(".score").textContent));
      type("search", "no such text");
      seen.noMatch = cards().length;
      type("search", "I WILL GO TO KYOTO TOMORROW");
      const partial = cards().find((card) => card.querySelector(".place").textContent.endsWith(":1"));
      seen.marked = partial.querySelector(".omitted").textContent;
      seen.weight = getComputedStyle(partial.querySelector(".omitted")).fontWeight;
      partial.querySelector("details").dispatchEvent(new Event("toggle"));
      const row = [...partial.querySelectorAll("tr")].find((tr) => tr.cells[0].textContent === "京都");
      seen.linked = partial.querySelector("tr").cells[[...row.cells].findIndex((cell) => cell.textContent > 50)].textContent;
      type("search", "");
      type("threshold", 0);
      seen.count = byId("count").textContent;
      seen.drawn = cards().length;
      byId("segments-more").click();
      seen.drawnAfterMore = cards().length;
      type("search", "onerror");
      seen.hostile = cards()[0].querySelector(".translation").textContent;
      seen.images = document.images.length;
      seen.background = getComputedStyle(document.body).backgroundColor;
      document.body.dataset.seen = encodeURIComponent(JSON.stringify(seen));
      </script>
      """;

  private static Workspace files;
  private static String page;

  @BeforeAll
  static void check(@TempDir Path directory) throws IOException {
    files = new Workspace(directory);
    Path corpus =
        files.corpus(
            "corpus.tsv",
            Workspace.SOURCE + "\t" + Workspace.PARTIAL,
            "駅" + HOSTILE + "\t" + HOSTILE,
            "空港\t");
    page = String.join("\n", Run.of("check", corpus, "--format", "html").lines());
  }

  @Test
  void thePageIsSelfContainedAndTextCannotLeaveItsElement() {
    assertEquals(2, Pattern.compile("</script>").matcher(page).results().count());
    assertFalse(
        page.contains("<img")
            || page.contains("<!--")
            || page.contains("http:")
            || page.contains("https:"));
    String data =
        Pattern.compile("id=\"data\">(.*)</script>")
            .matcher(page)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    JsonObject json = JsonParser.parseString(data).getAsJsonObject();
    assertEquals(1, json.getAsJsonArray("untranslated").size());
    assertTrue(
        json.getAsJsonArray("segments").asList().stream()
            .anyMatch(s -> s.getAsJsonObject().get("translation").getAsString().equals(HOSTILE)));
  }

  @Tag("browser")
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReviewerCanUseItInChromium(boolean dark) throws Exception {
    JsonObject seen = browse(files.file("report.html", page + REVIEWER), dark);
    List<Double> scores =
        seen.getAsJsonArray("scores").asList().stream().map(score -> -score.getAsDouble()).toList();
    assertFalse(scores.isEmpty());
    assertEquals(scores.stream().sorted().toList(), scores);
    assertEquals(0, seen.get("noMatch").getAsInt());
    assertEquals("家族", seen.get("marked").getAsString());
    assertEquals("700", seen.get("weight").getAsString(), "the mark does not rely on colour");
    assertEquals("Kyoto", seen.get("linked").getAsString());
    assertEquals("902 at or above, 0 below", seen.get("count").getAsString());
    assertEquals(
        List.of(50, 100),
        List.of(seen.get("drawn").getAsInt(), seen.get("drawnAfterMore").getAsInt()));
    assertEquals(HOSTILE, seen.get("hostile").getAsString());
    assertEquals(0, seen.get("images").getAsInt());
    assertEquals(
        dark ? "rgb(20, 23, 28)" : "rgb(255, 255, 255)", seen.get("background").getAsString());
  }

  private static JsonObject browse(Path file, boolean dark) throws Exception {
    var command =
        new ArrayList<>(
            List.of(
                System.getProperty("chromium", "chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + files.directory().resolve("profile-" + dark),
                "--blink-settings=preferredColorScheme=" + (dark ? 0 : 1),
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // Chromium will not start as root with its sandbox on.
    }
    command.add(file.toUri().toString());
    Process browser =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    String dom = new String(browser.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, browser.waitFor());
    String seen =
        Pattern.compile("data-seen=\"([^\"]*)\"")
            .matcher(dom)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    return JsonParser.parseString(URLDecoder.decode(seen, UTF_8)).getAsJsonObject();
  }
}
