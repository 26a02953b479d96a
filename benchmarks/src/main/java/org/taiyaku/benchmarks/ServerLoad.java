package org.taiyaku.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Workers;

/**
 * Loads a server on this machine with clients that each send one line after another, and gives the
 * rate and the latency of each status.
 *
 * <p>Arguments: PORT PATH CLIENTS SECONDS FROM TO SOURCES [TRANSLATIONS]
 */
public final class ServerLoad {
  // What a client waits after a refusal. Without it, the refused would use up the cores they share.
  private static final long PAUSE_MILLISECONDS = 100;

  private record Answer(int status, double milliseconds) {}

  private ServerLoad() {}

  public static void main(String[] args) throws IOException {
    URI address = URI.create("http://127.0.0.1:" + Integer.parseInt(args[0]) + args[1]);
    int clients = Integer.parseInt(args[2]);
    int seconds = Integer.parseInt(args[3]);
    List<String> sources = Files.readAllLines(Path.of(args[6]), UTF_8);
    List<String> translations = Files.readAllLines(Path.of(args[args.length - 1]), UTF_8);
    var bodies = new ArrayList<byte[]>();
    for (int n = 0; n < sources.size(); n++) {
      var fields =
          Map.of(
              "source",
              args[4],
              "target",
              args[5],
              "q",
              sources.get(n),
              "translation",
              translations.get(n));
      bodies.add(new Gson().toJson(fields).getBytes(UTF_8));
    }
    System.setProperty("http.maxConnections", String.valueOf(clients));
    long end = System.nanoTime() + seconds * 1_000_000_000L;
    var sent = new AtomicInteger();
    List<Answer> answers = Collections.synchronizedList(new ArrayList<>());
    try (var workers = new Workers(clients, Progress.NONE)) {
      workers.forEach(
          clients,
          client -> {
            while (System.nanoTime() < end) {
              answers.add(post(address, bodies.get(sent.getAndIncrement() % bodies.size())));
            }
          });
    }
    answers.stream()
        .collect(Collectors.groupingBy(Answer::status, TreeMap::new, Collectors.toList()))
        .forEach(
            (status, all) -> {
              double[] times = all.stream().mapToDouble(Answer::milliseconds).sorted().toArray();
              System.out.printf(
                  Locale.ROOT,
                  "%d: %d answers, %.1f a second, median %.2f ms, 99th percentile %.2f ms%n",
                  status,
                  times.length,
                  (double) times.length / seconds,
                  times[times.length / 2],
                  times[times.length * 99 / 100]);
            });
  }

  private static Answer post(URI address, byte[] body) {
    long start = System.nanoTime();
    try {
      var connection = (HttpURLConnection) address.toURL().openConnection();
      connection.setDoOutput(true);
      connection.setRequestProperty("Content-Type", "application/json");
      connection.getOutputStream().write(body);
      int status = connection.getResponseCode();
      try (InputStream reply =
          status == 200 ? connection.getInputStream() : connection.getErrorStream()) {
        reply.readAllBytes();
      }
      var answer = new Answer(status, (System.nanoTime() - start) / 1e6);
      Thread.sleep(status == 200 ? 0 : PAUSE_MILLISECONDS);
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
