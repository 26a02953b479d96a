package org.taiyaku.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Who may use the server. A web page can make a browser call a server on its user's own machine, so
 * listening on loopback is not enough: the page's name would show in Origin or in Host.
 *
 * @param key what every request for text must carry, or empty
 * @param hosts the names, besides loopback's, by which the server or a page that calls it is known
 */
public record Access(String key, List<String> hosts) {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

  void requireKnownHost(HttpExchange exchange) {
    String host = Fields.header(exchange, "Host").toLowerCase(Locale.ROOT);
    // A page cannot be given the server's own address by a lying name server.
    String own = exchange.getLocalAddress().getAddress().getHostAddress();
    String name = withoutPort(host);
    if (!LOOPBACK.matcher(name).matches() && !name.equals(own) && !isListed(host)) {
      throw unlisted("Host", name);
    }
    String origin = Fields.header(exchange, "Origin").toLowerCase(Locale.ROOT);
    String page = origin.replaceFirst("^https?://", "");
    if (!origin.isEmpty() && !page.equals(host) && !isListed(page)) {
      throw unlisted("Origin", page);
    }
  }

  private boolean isListed(String host) {
    return hosts.stream()
        .anyMatch(
            listed -> listed.equalsIgnoreCase(host) || listed.equalsIgnoreCase(withoutPort(host)));
  }

  private static String withoutPort(String host) {
    return host.replaceFirst(":\\d+$", "");
  }

  private static Refusal unlisted(String header, String name) {
    return new Refusal(
        Refusal.FORBIDDEN,
        "The "
            + header
            + " '"
            + name
            + "' is refused; start the server with --allow-host to accept it");
  }

  void requireKey(HttpExchange exchange, Fields fields) {
    String given =
        fields.text(
            "api_key", Fields.header(exchange, "Authorization").replaceFirst("(?i)^Bearer +", ""));
    // isEqual takes as long for a near miss as for a wild one.
    if (!key.isEmpty() && !MessageDigest.isEqual(given.getBytes(UTF_8), key.getBytes(UTF_8))) {
      throw new Refusal(Refusal.FORBIDDEN, "Invalid API key");
    }
  }

  @Override
  public String toString() {
    return "Access" + hosts;
  }
}
