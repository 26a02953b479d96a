package org.taiyaku.cli.hub;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Requests to the hub at {@code HF_ENDPOINT}. Its {@code HF_TOKEN} goes to no other server. */
final class HubConnection {
  private static final int MAX_REDIRECTS = 8;
  private static final int TIMEOUT_MILLISECONDS = 120_000;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  private final Map<String, String> environment;
  private final URI endpoint;
  private final String token;

  HubConnection(Map<String, String> environment) throws IOException {
    this.environment = environment;
    String given = variable("HF_ENDPOINT");
    endpoint =
        address(
            given.isEmpty() ? "https://huggingface.co" : given.replaceAll("/+$", ""),
            "HF_ENDPOINT");
    token = variable("HF_TOKEN");
    if (!token.matches("\\p{Graph}*")) {
      throw new IOException("HF_TOKEN holds a space or another character that no token has");
    }
  }

  private String variable(String name) {
    return environment
        .getOrDefault(name, environment.getOrDefault(name.toLowerCase(Locale.ROOT), ""))
        .strip();
  }

  private static URI address(String text, String what) throws IOException {
    return resolve(URI.create(""), text, what);
  }

  /** The message leaves the address out, because it may hold a password. */
  private static URI resolve(URI base, String text, String what) throws IOException {
    try {
      URI address = base.resolve(new URI(text));
      if (address.getHost() == null || !String.valueOf(address.getScheme()).matches("https?")) {
        throw new URISyntaxException(text, "not on the web");
      }
      return address;
    } catch (URISyntaxException e) {
      throw new IOException(what + " is no http or https address", e);
    }
  }

  /** Gets a path from a byte on, following redirects. The answer is 200, or 206 for a part. */
  HttpURLConnection get(String path, long firstByte) throws IOException {
    URI address = URI.create(endpoint + path);
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      HttpURLConnection connection = open(address);
      if (firstByte > 0) {
        connection.setRequestProperty("Range", "bytes=" + firstByte + "-");
      }
      int status;
      try {
        status = connection.getResponseCode();
      } catch (IOException e) {
        throw new IOException("cannot reach " + address.getHost() + ": " + e.getMessage(), e);
      }
      if (status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_PARTIAL) {
        return connection;
      }
      String location = connection.getHeaderField("Location");
      connection.disconnect();
      if (!REDIRECTS.contains(status) || location == null) {
        throw new IOException(address.getHost() + " answered " + status + meaning(status));
      }
      address = resolve(address, location, "the hub's redirect");
      if (endpoint.getScheme().equals("https") && !address.getScheme().equals("https")) {
        throw new IOException("the hub redirected to an address without encryption");
      }
    }
    throw new IOException("the hub redirected more than " + MAX_REDIRECTS + " times");
  }

  private static String meaning(int status) {
    return switch (status) {
      case 401, 403 -> ": there is no such model, or it needs an HF_TOKEN that may read it";
      case 404 -> ": there is no such model or revision";
      case 407 -> ": the proxy wants a user name and password";
      case 429, 503 -> ": try again later";
      default -> "";
    };
  }

  private HttpURLConnection open(URI address) throws IOException {
    URI proxy = proxyFor(address);
    var connection =
        (HttpURLConnection)
            (proxy == null
                ? address.toURL().openConnection()
                : address
                    .toURL()
                    .openConnection(
                        new Proxy(
                            Proxy.Type.HTTP,
                            new InetSocketAddress(
                                proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()))));
    if (proxy != null && proxy.getUserInfo() != null) {
      connection.setAuthenticator(proxyLogin(proxy.getUserInfo().split(":", 2)));
    }
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(TIMEOUT_MILLISECONDS);
    connection.setReadTimeout(TIMEOUT_MILLISECONDS);
    connection.setRequestProperty("User-Agent", "taiyaku");
    if (!token.isEmpty() && origin(address).equals(origin(endpoint))) {
      connection.setRequestProperty("Authorization", "Bearer " + token);
    }
    return connection;
  }

  private static String origin(URI address) {
    return address.getScheme() + "://" + address.getHost() + ":" + address.getPort();
  }

  /** The proxy in HTTPS_PROXY or HTTP_PROXY, unless NO_PROXY lists the host or a domain of it. */
  private @Nullable URI proxyFor(URI address) throws IOException {
    String name = address.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
    String proxy = variable(name);
    boolean exempt =
        Arrays.stream(variable("NO_PROXY").split("[,\\s]+", -1))
            .anyMatch(
                domain ->
                    domain.equals("*")
                        || ("." + address.getHost())
                            .endsWith(domain.startsWith(".") ? domain : "." + domain));
    return proxy.isEmpty() || exempt
        ? null
        : address(proxy.contains("://") ? proxy : "http://" + proxy, name);
  }

  private static Authenticator proxyLogin(String[] login) {
    // By default the JDK gives no password to a proxy for https.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
    return new Authenticator() {
      @Override
      protected @Nullable PasswordAuthentication getPasswordAuthentication() {
        return getRequestorType() == RequestorType.PROXY
            ? new PasswordAuthentication(login[0], (login.length > 1 ? login[1] : "").toCharArray())
            : null;
      }
    };
  }
}
