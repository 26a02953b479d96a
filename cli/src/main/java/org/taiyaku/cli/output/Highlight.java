package org.taiyaku.cli.output;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Check;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Span;

/** Shows findings in their text: in colour on a terminal, and otherwise in [[brackets]]. */
public final class Highlight {
  private static final String BOLD_UNDERLINED_RED = "\033[1;4;31m";
  private static final String PLAIN = "\033[0m";

  private Highlight() {}

  /** The source, with what was left out. */
  public static String omissions(Check check, Terminal terminal) {
    return of(
        check.source(),
        check.findings().stream().filter(Finding::isOmission).toList(),
        Finding::source,
        terminal);
  }

  /** One side's text, with the findings' spans on that side. */
  public static String of(
      String text,
      List<Finding> findings,
      Function<Finding, @Nullable Span> side,
      Terminal terminal) {
    var marked = new BitSet();
    for (Finding finding : findings) {
      Span span = side.apply(finding);
      if (span != null) {
        marked.set(span.start(), span.end());
      }
    }
    boolean colour =
        terminal.outIsTerminal() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    var line = new StringBuilder();
    int written = 0;
    for (int start; (start = marked.nextSetBit(written)) >= 0; ) {
      line.append(Terminal.visible(text.substring(written, start)));
      written = marked.nextClearBit(start);
      line.append(colour ? BOLD_UNDERLINED_RED : "[[")
          .append(Terminal.visible(text.substring(start, written)))
          .append(colour ? PLAIN : "]]");
    }
    return line + Terminal.visible(text.substring(written));
  }
}
