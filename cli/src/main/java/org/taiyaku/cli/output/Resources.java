package org.taiyaku.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Text that is packed in the jar. */
public final class Resources {
  private Resources() {}

  public static String text(String name) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(
            Resources.class.getResourceAsStream("/org/taiyaku/cli/" + name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** A page with the style sheet inside it. */
  public static String page(String name) throws IOException {
    return text(name).replace("/* style */", text("page.css"));
  }

  /** One script element that holds these files. */
  public static String script(String... names) throws IOException {
    var script = new StringBuilder("<script>\n");
    for (String name : names) {
      script.append(text(name));
    }
    return script + "</script>";
  }
}
