package org.taiyaku.cli.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** A hub on this machine with the one model acme/tiny, which can misbehave on request. */
final class MockHub implements AutoCloseable {
  static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";
  static final String WEIGHTS = "0123456789".repeat(100);

  record Request(String path, String range, String authorization) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  final Map<String, String> files = new LinkedHashMap<>();
  final List<Map<String, Object>> listing = new ArrayList<>();
  volatile UnaryOperator<String> weightsSent = whole -> whole;
  volatile String redirectWeightsTo = "";
  volatile String commit = COMMIT;
  volatile boolean heedsRanges = true;

  private final HttpServer server;

  MockHub() throws IOException {
    // The checksums are from git hash-object and sha256sum.
    for (String name : List.of("config.json", "tokenizer.json")) {
      add(name, "{}", Map.of("oid", "9e26dfeeb6e641a33dae4961196235bdb965b21b"));
    }
    add(
        "model.safetensors",
        WEIGHTS,
        Map.of(
            "lfs",
            Map.of("oid", "ab6c5f3237f551d208fc2ca5225a4cca20b3fd638794a804f0ed5549d5041734")));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  void add(String path, String content, Map<String, Object> checksum) {
    var entry = new LinkedHashMap<String, Object>(Map.of("path", path, "size", content.length()));
    entry.putAll(checksum);
    listing.add(entry);
    files.put(path, content);
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    var headers = exchange.getRequestHeaders();
    String range = headers.getOrDefault("Range", List.of("")).get(0);
    requests.add(
        new Request(path, range, headers.getOrDefault("Authorization", List.of("")).get(0)));
    String file = path.replace("/acme/tiny/resolve/" + commit + "/", "");
    if (path.startsWith("/api/models/acme/tiny/revision/")) {
      send(
          exchange,
          200,
          new Gson().toJson(Map.of("sha", commit, "tags", List.of("bert", "license:mit"))));
    } else if (path.equals("/api/models/acme/tiny/tree/" + commit)) {
      send(exchange, 200, new Gson().toJson(listing));
    } else if (!files.containsKey(file)) {
      send(exchange, 404, "");
    } else if (!file.equals("model.safetensors")) {
      send(exchange, 200, files.get(file));
    } else if (!redirectWeightsTo.isEmpty()) {
      exchange.getResponseHeaders().set("Location", redirectWeightsTo + path);
      send(exchange, 302, "");
    } else {
      int start =
          heedsRanges && !range.isEmpty() ? Integer.parseInt(range.replaceAll("\\D", "")) : 0;
      send(exchange, start > 0 ? 206 : 200, weightsSent.apply(WEIGHTS.substring(start)));
    }
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
