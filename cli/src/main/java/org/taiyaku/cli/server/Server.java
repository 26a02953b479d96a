package org.taiyaku.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.cli.output.Resources;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Progress;

/** Listens, lets a request in or refuses it, and writes the reply. It logs none of the text. */
public final class Server implements AutoCloseable {
  // Each connection that is being read has a thread, so a slow one keeps nobody waiting.
  private static final int MAX_READERS = 1024;
  private static final int SECONDS_TO_SEND = 20;
  private static final String JSON = "application/json";
  private static final String POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'";
  private static final Map<String, Function<Endpoints, JsonElement>> WITH_TEXT =
      Map.of(
          "/translate",
          Endpoints::translate,
          "/detect",
          Endpoints::detect,
          "/check",
          Endpoints::check,
          "/align",
          Endpoints::align,
          "/search",
          Endpoints::search);

  /** Everything about a server but its models. */
  public record Settings(
      InetSocketAddress address,
      Access access,
      int threads,
      Duration deadline,
      TranslateOptions options) {}

  private record Reply(int status, String type, String body) {
    static Reply error(int status, String message) {
      var json = new JsonObject();
      json.addProperty("error", message);
      return new Reply(status, JSON, json.toString());
    }
  }

  private final Settings settings;
  private final Supplier<Routes> routes;
  private final Progress log;
  private final Map<String, Reply> fixed;
  private final Batcher batcher;
  private final HttpServer http;
  private final ExecutorService readers =
      new ThreadPoolExecutor(0, MAX_READERS, 30, TimeUnit.SECONDS, new SynchronousQueue<>());

  /** Opens the port. */
  public Server(Settings settings, Supplier<Routes> routes, Progress log) throws IOException {
    this.settings = settings;
    this.routes = routes;
    this.log = log;
    fixed =
        Map.of(
            "/",
                new Reply(
                    200,
                    "text/html",
                    Resources.page("try.html") + Resources.script("texts.js", "try.js")),
            "/health", new Reply(200, JSON, "{\"status\":\"ok\"}"),
            "/openapi.json",
                new Reply(
                    200,
                    JSON,
                    Resources.text("openapi.json").replace("VERSION", Taiyaku.version())));
    // The JDK's server takes these as system properties only.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", String.valueOf(SECONDS_TO_SEND));
    System.setProperty(
        "sun.net.httpserver.maxRspTime",
        String.valueOf(settings.deadline.toSeconds() + SECONDS_TO_SEND));
    System.setProperty("sun.net.httpserver.maxIdleConnections", String.valueOf(MAX_READERS));
    http = HttpServer.create(settings.address, MAX_READERS);
    batcher = new Batcher(settings.threads, settings.deadline);
    http.setExecutor(readers);
    http.createContext("/", this::handle);
    http.start();
  }

  /** The port, which the system chose if 0 was asked for. */
  public int port() {
    return http.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = replyOrError(exchange);
      byte[] body =
          exchange.getRequestMethod().equals("HEAD") ? new byte[0] : reply.body.getBytes(UTF_8);
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type + "; charset=utf-8");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cache-Control", "no-store");
      headers.set("Content-Security-Policy", POLICY);
      exchange.sendResponseHeaders(reply.status, body.length == 0 ? -1 : body.length);
      if (body.length > 0) {
        exchange.getResponseBody().write(body);
        exchange.getResponseBody().flush();
        // A client still sending a refused body would see a broken pipe, and not the reason.
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  private Reply replyOrError(HttpExchange exchange) throws IOException {
    try {
      return reply(exchange);
    } catch (Refusal refusal) {
      return Reply.error(refusal.status, String.valueOf(refusal.getMessage()));
    } catch (InputException e) {
      return Reply.error(Refusal.BAD_REQUEST, String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      // The message may quote the text.
      log.warn(
          "a request failed: "
              + e.getClass().getName()
              + " at "
              + List.of(e.getStackTrace()).stream().limit(3).toList());
      return Reply.error(Refusal.FAILED, "Internal error");
    }
  }

  private Reply reply(HttpExchange exchange) throws IOException {
    settings.access.requireKnownHost(exchange);
    Headers headers = exchange.getResponseHeaders();
    if (exchange.getRequestHeaders().containsKey("Origin")) {
      headers.set("Access-Control-Allow-Origin", Fields.header(exchange, "Origin"));
      headers.set("Access-Control-Allow-Headers", "Content-Type, Authorization");
    }
    String path = exchange.getRequestURI().getPath().replaceFirst("(?<=.)/$", "");
    String method = exchange.getRequestMethod();
    Function<Endpoints, JsonElement> endpoint = WITH_TEXT.get(path);
    if (method.equals("OPTIONS")) {
      return new Reply(204, JSON, "");
    } else if (path.equals("/languages")) {
      return answer(Endpoints::languages, new Fields(new JsonObject()));
    } else if (endpoint == null) {
      return fixed.getOrDefault(
          path, Reply.error(Refusal.NOT_FOUND, "Not found; /openapi.json lists the paths"));
    } else if (!method.equals("POST")) {
      headers.set("Allow", "POST");
      return Reply.error(Refusal.WRONG_METHOD, "Use POST");
    }
    Fields fields = Fields.of(exchange);
    settings.access.requireKey(exchange, fields);
    return answer(endpoint, fields);
  }

  private Reply answer(Function<Endpoints, JsonElement> endpoint, Fields fields) {
    return new Reply(
        200,
        JSON,
        endpoint.apply(new Endpoints(routes.get(), batcher, settings.options, fields)).toString());
  }

  /** Takes no more requests, and lets those that have begun finish. */
  @Override
  public void close() {
    readers.shutdown();
    try {
      readers.awaitTermination(settings.deadline.toSeconds() + SECONDS_TO_SEND, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    http.stop(0);
    batcher.close();
  }
}
