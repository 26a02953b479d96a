package org.taiyaku.cli;

import java.util.List;
import org.taiyaku.cli.output.Terminal;

/** The command line itself, as the oracle of the cluster's. */
public final class OneMachine {
  private OneMachine() {}

  public static int run(Terminal terminal, List<String> args) {
    return Main.run(terminal, args.toArray(String[]::new));
  }
}
