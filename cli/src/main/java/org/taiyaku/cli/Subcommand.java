package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.taiyaku.cli.hub.ModelCache;
import org.taiyaku.cli.output.Terminal;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** One verb of the command line. picocli fills in its annotated fields before {@link #run}. */
abstract class Subcommand {
  final Terminal terminal;
  @Spec @Nullable CommandSpec spec;

  Subcommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Does the work, and returns the exit code. */
  abstract int run() throws IOException;

  /** A model's file or folder, given as itself or by the name under which it was fetched. */
  static Path locate(Path model) throws IOException {
    return new ModelCache(System.getenv()).locate(model);
  }

  final void requireUsage(boolean condition, String rule) {
    if (!condition) {
      throw wrongUsage(rule);
    }
  }

  /** Builds library options, whose own range checks become usage errors. */
  final <T> T checked(Supplier<T> options) {
    try {
      return options.get();
    } catch (IllegalArgumentException e) {
      throw wrongUsage(String.valueOf(e.getMessage()));
    }
  }

  private ParameterException wrongUsage(String rule) {
    return new ParameterException(Objects.requireNonNull(spec).commandLine(), rule);
  }
}
