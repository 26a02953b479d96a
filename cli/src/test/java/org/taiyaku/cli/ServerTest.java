package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.cli.server.Access;
import org.taiyaku.cli.server.ModelWatcher;
import org.taiyaku.cli.server.Routes.Route;
import org.taiyaku.cli.server.Server;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;

class ServerTest {
  private static final String KEY = "open-sesame";

  private static Path file;
  private static Taiyaku model;
  private static ModelWatcher watcher;
  private static Server server;

  private record Reply(int status, String body) {
    JsonObject json() {
      assertEquals(200, status, body);
      return JsonParser.parseString(body).getAsJsonObject();
    }

    void assertError(int expected, String cause) {
      assertEquals(expected, status, body);
      assertTrue(
          JsonParser.parseString(body).getAsJsonObject().get("error").getAsString().contains(cause),
          body);
    }
  }

  @BeforeAll
  static void serve() throws IOException {
    file = Shared.FILES.file("served", Files.readAllBytes(Shared.model()));
    model = Taiyaku.load(file);
    watcher =
        new ModelWatcher(
            List.of(file),
            path ->
                List.of(
                    new Route(Language.of("ja"), Language.of("en"), Taiyaku.load(path).preload())),
            Progress.NONE);
    server = start();
  }

  private static Server start() throws IOException {
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    var access = new Access(KEY, List.of("weblate.test"));
    return new Server(
        new Server.Settings(address, access, 2, Duration.ofHours(1), TranslateOptions.DEFAULT),
        watcher,
        Progress.NONE);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  /** Sends a request's head, in which a later header replaces an earlier one. */
  private static Socket begin(int port, String request, int length, String... headers)
      throws IOException {
    var all =
        new HashMap<>(
            Map.of(
                "Host", "localhost:" + port, "Connection", "close", "Content-Length", "" + length));
    for (int n = 0; n < headers.length; n += 2) {
      all.put(headers[n], headers[n + 1]);
    }
    var head = new StringBuilder(request + " HTTP/1.1\r\n");
    all.forEach((name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
    var socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.getOutputStream().write((head + "\r\n").getBytes(UTF_8));
    return socket;
  }

  private static Reply finish(Socket socket, byte[] body) throws IOException {
    try (socket) {
      socket.getOutputStream().write(body);
      String reply = new String(socket.getInputStream().readAllBytes(), UTF_8);
      return new Reply(
          Integer.parseInt(reply.substring(9, 12)), reply.substring(reply.indexOf("\r\n\r\n") + 4));
    }
  }

  private static Reply send(String request, String body, String... headers) {
    try {
      byte[] bytes = body.getBytes(UTF_8);
      return finish(begin(server.port(), request, bytes.length, headers), bytes);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static String body(Map<String, Object> fields) {
    var all = new HashMap<String, Object>(Map.of("source", "ja", "target", "en", "api_key", KEY));
    all.putAll(fields);
    return new Gson().toJson(all);
  }

  private static Reply post(String path, Map<String, Object> fields) {
    return send("POST " + path, body(fields), "Content-Type", "application/json");
  }

  private static String translate(String text) {
    return post("/translate", Map.of("q", text)).json().get("translatedText").getAsString();
  }

  @Test
  void aFormAndABatchGetWhatTheLibraryGives() {
    String expected = model.translate(Workspace.SOURCE).text();
    String form =
        "source=JA&target=en-US&api_key="
            + KEY
            + "&q="
            + URLEncoder.encode(Workspace.SOURCE, UTF_8);
    JsonObject one = send("POST /translate", form).json();
    assertEquals(expected, one.get("translatedText").getAsString());
    assertEquals(
        model.translate(Workspace.SOURCE).confidence(), one.get("confidence").getAsDouble());
    assertFalse(one.has("detectedLanguage") || one.has("alternatives"));
    var parts = new StringBuilder();
    Map.of("q", Workspace.SOURCE, "source", "ja", "target", "en", "api_key", KEY)
        .forEach(
            (name, value) ->
                parts.append(
                    "--cut\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n"
                        .formatted(name, value)));
    assertEquals(
        one,
        send(
                "POST /translate",
                parts + "--cut--\r\n",
                "Content-Type",
                "multipart/form-data; boundary=cut")
            .json());
    JsonObject batch =
        post(
                "/translate",
                Map.of("q", List.of(Workspace.SOURCE, ""), "source", "auto", "alternatives", 2))
            .json();
    assertEquals(new Gson().toJsonTree(List.of(expected, "")), batch.get("translatedText"));
    assertEquals(2, batch.getAsJsonArray("alternatives").get(0).getAsJsonArray().size());
    assertEquals(
        "{\"language\":\"ja\",\"confidence\":100}",
        batch.getAsJsonArray("detectedLanguage").get(0).toString());
  }

  @Test
  void weblatesPlaceholdersAndHtmlSurvive() {
    assertTrue(translate("明日は[X3X]と京都に行きます。").contains("[X3X]"));
    String html =
        post("/translate", Map.of("q", "<p>明日は<b>京都</b>に行きます。</p>", "format", "html"))
            .json()
            .get("translatedText")
            .getAsString();
    assertTrue(html.matches("<p>.*<b>Kyoto</b>.*</p>"), html);
    String script = "<script>if (a < b && 駅) go();</script>";
    String withCode =
        post(
                "/translate",
                Map.of("q", "<p>明日は<code>家族</code>に行きます。</p>" + script, "format", "html"))
            .json()
            .get("translatedText")
            .getAsString();
    assertTrue(withCode.contains("<code>家族</code>") && withCode.endsWith(script), withCode);
  }

  @Test
  void theOtherEndpointsAnswerAsTheirCommandsDo() {
    Map<String, Object> pair = Map.of("q", Workspace.SOURCE, "translation", Workspace.PARTIAL);
    JsonObject check = post("/check", pair).json();
    assertEquals("omission", check.get("status").getAsString());
    assertEquals(
        model.check(Workspace.SOURCE, Workspace.PARTIAL).score(), check.get("score").getAsDouble());
    assertEquals(
        model.align(Workspace.SOURCE, Workspace.PARTIAL).alignment().links().size(),
        post("/align", pair).json().getAsJsonArray("links").size());
    JsonElement match =
        post("/search", Map.of("q", Shared.STORED, "top", 1))
            .json()
            .getAsJsonArray("matches")
            .get(0);
    assertEquals(100, match.getAsJsonObject().get("percent").getAsInt());
    assertEquals(
        "[{\"language\":\"en\",\"confidence\":100}]",
        post("/detect", Map.of("q", "This is what they would have said of it.")).body);
    assertEquals(
        "[{\"code\":\"ja\",\"name\":\"Japanese\",\"targets\":[\"en\"]},{\"code\":\"en\",\"name\":\"English\",\"targets\":[]}]",
        send("GET /languages", "").body);
  }

  @Test
  void everyPathOfTheOpenApiDocumentAnswers() {
    String fields = body(Map.of("q", "駅", "translation", "station"));
    var paths = send("GET /openapi.json", "").json().getAsJsonObject("paths").asMap();
    assertEquals(7, paths.size());
    paths.forEach(
        (path, methods) ->
            assertEquals(
                200,
                send((methods.getAsJsonObject().has("post") ? "POST " : "GET ") + path, fields)
                    .status,
                path));
  }

  @Test
  void aBadRequestIsToldWhy() {
    post("/translate", Map.of()).assertError(400, "missing q parameter");
    post("/translate", Map.of("q", List.of(List.of()))).assertError(400, "q must be a string");
    post("/translate", Map.of("q", "test", "source", "en", "target", "de"))
        .assertError(400, "can translate ja to en");
    post("/translate", Map.of("q", "駅", "format", "pdf"))
        .assertError(400, "pdf format is not supported");
    post("/translate", Map.of("q", "駅", "alternatives", -1)).assertError(400, "from 0 to 20");
    post("/translate", Map.of("q", "駅 ".repeat(1001))).assertError(400, "more than 1000 words");
    post("/check", Map.of("q", "駅")).assertError(400, "missing translation");
    for (String json : List.of("{\"q\": ", "[]", "{q: 1}", "{\"q\":" + "[".repeat(100_000))) {
      send("POST /translate", json, "Content-Type", "application/json").assertError(400, "JSON");
    }
    send("POST /translate", "q=caf%E9").assertError(400, "UTF-8");
    send("POST /translate", "q=" + "a".repeat(3 << 20)).assertError(413, "1048576 bytes");
    send("GET /translate", "").assertError(405, "POST");
    send("GET /memory", "").assertError(404, "openapi");
  }

  @Test
  void theMemoryIsShownOnlyToTheKeyAndToKnownNames() {
    String search = body(Map.of("q", Shared.STORED));
    post("/search", Map.of("q", Shared.STORED, "api_key", "open")).assertError(403, "API key");
    send("POST /search", search, "Host", "rebound.test").assertError(403, "--allow-host");
    send("POST /search", search, "Host", "127.0.0.1.rebound.test").assertError(403, "Host");
    for (String origin : List.of("https://other.test", "null", "http://localhost:1")) {
      send("POST /search", search, "Origin", origin).assertError(403, "Origin");
    }
    assertEquals(200, send("POST /search", search, "Host", "weblate.test:5000").status);
    assertEquals(
        200, send("POST /search", search, "Origin", "http://localhost:" + server.port()).status);
    assertEquals(200, send("POST /search", "q=a", "Authorization", "Bearer " + KEY).status);
    Run.of("serve", "-m", file, "--host", "0.0.0.0").assertFails(2, "TAIYAKU_API_KEY");
  }

  @Test
  void requestsGetWhatTheyWouldAloneWhileSlowClientsWait() throws IOException {
    var slow = new ArrayList<Socket>();
    var texts = new ArrayList<String>();
    for (int n = 0; n < 24; n++) {
      slow.add(begin(server.port(), "POST /translate", 100));
      texts.add(Workspace.SOURCE.replace("京都", List.of("空港", "駅", "銀行").get(n % 3) + n));
    }
    try (var clients = new Workers(12, Progress.NONE)) {
      assertEquals(
          texts.stream().map(text -> model.translate(text).text()).toList(),
          clients.map(texts, ServerTest::translate));
    }
    for (Socket socket : slow) {
      socket.close();
    }
  }

  @Test
  void aReplacedModelTakesOverUnlessItIsDamaged() throws IOException {
    model.add("やあやあ。", "Tom & Jerry say hi.").save(file);
    watcher.refresh();
    assertEquals("Tom & Jerry say hi.", translate("やあやあ。"));
    Files.move(Shared.FILES.file("damaged", "no model"), file, StandardCopyOption.REPLACE_EXISTING);
    watcher.refresh();
    assertEquals(
        "Tom &amp; Jerry say hi.",
        post("/translate", Map.of("q", "やあやあ。", "format", "html"))
            .json()
            .get("translatedText")
            .getAsString());
    model.save(file);
    watcher.refresh();
  }

  @Test
  void sigtermLetsARunningRequestFinishAndNoTextIsLogged()
      throws IOException, InterruptedException {
    Path log = Shared.FILES.file("serve.log", "");
    Process child =
        Child.taiyaku(
                "serve",
                "-m",
                Shared.model(),
                "--port",
                0,
                "--from",
                "ja",
                "--to",
                "en",
                "--deadline",
                3600)
            .redirectError(log.toFile())
            .start();
    String address =
        new BufferedReader(new InputStreamReader(child.getInputStream(), UTF_8)).readLine();
    int port = Integer.parseInt(address.replaceAll(".*:|/", ""));
    byte[] body = body(Map.of("q", "hush" + Shared.STORED)).getBytes(UTF_8);
    Socket running = begin(port, "POST /translate", body.length, "Expect", "100-continue");
    // The interim reply shows that the server has begun on the request.
    for (var interim = new StringBuilder(); !interim.toString().endsWith("\r\n\r\n"); ) {
      interim.append((char) running.getInputStream().read());
    }
    child.toHandle().destroy();
    assertTrue(finish(running, body).json().has("translatedText"));
    assertEquals(143, child.waitFor());
    assertFalse(Files.readString(log).contains("hush"));
  }

  @Tag("browser")
  @Test
  void thePageTranslatesAndChecks(@TempDir Path profile) throws Exception {
    try (var browser = new Browser(profile)) {
      browser.resize(700, 800);
      browser.open("http://127.0.0.1:" + server.port() + "/");
      browser.await("!byId('translate').disabled");
      assertEquals("Japanese to English", browser.texts("option"));
      browser.set("text", Workspace.SOURCE);
      act(browser, "#translate");
      assertEquals(
          "Invalid API key false",
          browser.run("byId('error').textContent + ' ' + byId('key-label').hidden"));
      browser.set("key", KEY);
      act(browser, "#translate");
      assertEquals(model.translate(Workspace.SOURCE).text(), browser.texts(".target"));
      browser.set("translation", Workspace.PARTIAL);
      act(browser, "#check");
      assertEquals("家族", browser.texts(".source .finding"));
      browser.run(
          "[...document.querySelectorAll('[data-word]')].find((word) => word.textContent === 'Kyoto').click()");
      assertEquals("京都 ↔ Kyoto", browser.texts(".link"));
      browser.photograph("server");
    }
  }

  private static void act(Browser browser, String button) throws InterruptedException {
    browser.click(button);
    browser.await("!byId('translate').disabled");
  }
}
