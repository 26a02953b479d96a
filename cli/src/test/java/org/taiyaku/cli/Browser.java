package org.taiyaku.cli;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** Headless Chromium, driven through its DevTools protocol. */
final class Browser implements AutoCloseable {
  private final Process process;
  private final WebSocket socket;
  private final BlockingQueue<JsonObject> messages = new LinkedBlockingQueue<>();
  private int calls;

  Browser(Path profile) throws IOException, InterruptedException {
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
                "--user-data-dir=" + profile,
                "--remote-debugging-port=0"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // Chromium will not start as root with its sandbox on.
    }
    command.add("about:blank");
    Path log = Files.createDirectories(profile).resolve("log");
    Path portFile = profile.resolve("DevToolsActivePort");
    Files.deleteIfExists(portFile);
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    while (process.isAlive() && portFile.toFile().length() == 0) {
      Thread.sleep(50);
    }
    var http = HttpClient.newHttpClient();
    URI newTab =
        URI.create(
            "http://127.0.0.1:"
                + Files.readAllLines(portFile, StandardCharsets.UTF_8).get(0)
                + "/json/new");
    String tab =
        http.send(
                HttpRequest.newBuilder(newTab).PUT(HttpRequest.BodyPublishers.noBody()).build(),
                HttpResponse.BodyHandlers.ofString())
            .body();
    URI address =
        URI.create(
            JsonParser.parseString(tab)
                .getAsJsonObject()
                .get("webSocketDebuggerUrl")
                .getAsString());
    socket = http.newWebSocketBuilder().buildAsync(address, new Listener()).join();
  }

  private final class Listener implements WebSocket.Listener {
    private final StringBuilder message = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      message.append(part);
      if (last) {
        messages.add(JsonParser.parseString(message.toString()).getAsJsonObject());
        message.setLength(0);
      }
      from.request(1);
      return null;
    }
  }

  JsonObject call(String method, Map<String, Object> parameters) throws InterruptedException {
    socket
        .sendText(
            new Gson().toJson(Map.of("id", ++calls, "method", method, "params", parameters)), true)
        .join();
    JsonObject answer;
    do {
      answer = messages.take();
    } while (!answer.has("id"));
    if (!answer.has("result") || answer.getAsJsonObject("result").has("exceptionDetails")) {
      throw new AssertionError(method + parameters + ": " + answer);
    }
    return answer.getAsJsonObject("result");
  }

  void open(String address) throws InterruptedException {
    call("Page.navigate", Map.of("url", address));
    await("document.readyState === 'complete'");
  }

  void resize(int width, int height) throws InterruptedException {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 600));
  }

  /** The value of a script, as text. */
  String run(String script) throws InterruptedException {
    JsonElement value =
        call(
                "Runtime.evaluate",
                Map.of("expression", script, "returnByValue", true, "awaitPromise", true))
            .getAsJsonObject("result")
            .get("value");
    return value == null ? "" : value.isJsonPrimitive() ? value.getAsString() : value.toString();
  }

  void await(String condition) throws InterruptedException {
    run(
        "new Promise((done) => { const look = () => (%s) ? done() : setTimeout(look, 20); look(); })"
            .formatted(condition));
  }

  /** The texts of the elements that a selector finds, between bars. */
  String texts(String selector) throws InterruptedException {
    return run(
        "[...document.querySelectorAll(%s)].map((each) => each.textContent).join('|')"
            .formatted(new Gson().toJson(selector)));
  }

  void click(String selector) throws InterruptedException {
    run("document.querySelector(%s).click()".formatted(new Gson().toJson(selector)));
  }

  void set(String id, String value) throws InterruptedException {
    run(
        "byId('%s').value = %s; byId('%1$s').dispatchEvent(new Event('input'))"
            .formatted(id, new Gson().toJson(value)));
  }

  void press(String... keys) throws InterruptedException {
    for (String key : keys) {
      call("Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", key));
    }
  }

  /** Leaves a picture in target/screenshots, for a person to look at. */
  void photograph(String name) throws IOException, InterruptedException {
    String png = call("Page.captureScreenshot", Map.of()).get("data").getAsString();
    Files.write(
        Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
        Base64.getDecoder().decode(png));
  }

  @Override
  public void close() {
    // Closing, unlike a kill, saves what the pages stored.
    socket.sendText("{\"id\": 0, \"method\": \"Browser.close\"}", true).join();
    process.onExit().join();
  }
}
