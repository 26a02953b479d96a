package org.taiyaku.cli;

import org.taiyaku.Check;

/** Shows omitted words in their sentence. */
final class Highlight {
  private static final String BOLD_UNDERLINED_RED = "\033[1;4;31m";
  private static final String PLAIN = "\033[0m";

  private Highlight() {}

  /** The source with each omitted run in colour on a terminal, and otherwise in [[brackets]]. */
  static String omissions(Check check, Terminal terminal) {
    boolean colour =
        terminal.outIsTerminal() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    var line = new StringBuilder();
    int written = 0;
    boolean open = false;
    for (Check.Word word : check.words()) {
      if (open && !word.omitted()) {
        line.append(colour ? PLAIN : "]]");
      }
      line.append(Terminal.visible(check.source().substring(written, word.start())));
      if (!open && word.omitted()) {
        line.append(colour ? BOLD_UNDERLINED_RED : "[[");
      }
      line.append(Terminal.visible(word.text()));
      written = word.end();
      open = word.omitted();
    }
    if (open) {
      line.append(colour ? PLAIN : "]]");
    }
    return line + Terminal.visible(check.source().substring(written));
  }
}
