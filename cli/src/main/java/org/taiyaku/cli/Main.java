package org.taiyaku.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.jvm.VectorApi;
import org.taiyaku.cli.output.Advice;
import org.taiyaku.cli.output.HeapAdvice;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.InputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** Runs one command, and turns every failure into one line and an exit code. */
@Command(
    name = "taiyaku",
    description = "Machine translation that tells you what a translation left out.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100)
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;
  static final int OMISSION_FOUND = 3;

  private Main() {}

  /** Runs the command that the arguments name, and exits. */
  public static void main(String[] args) {
    Terminal terminal = Terminal.system();
    // A thread of the pool can run out of memory between tasks, where no caller would hear of it.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          try {
            report(failure, terminal);
          } finally {
            Runtime.getRuntime().halt(FAILED);
          }
        });
    VectorApi.loadIfAsked();
    System.exit(run(terminal, args));
  }

  /** Runs the subcommand that was parsed, and returns the exit code. */
  @FunctionalInterface
  interface Runner {
    int run(CommandLine.ParseResult subcommand) throws IOException;
  }

  static int run(Terminal terminal, String... args) {
    return run(
        terminal,
        () -> parser(terminal, args),
        args,
        parsed -> ((Subcommand) parsed.commandSpec().userObject()).run());
  }

  static int run(Terminal terminal, Supplier<CommandLine> parser, String[] args, Runner runner) {
    try {
      var help = new StringWriter();
      CommandLine.ParseResult parsed = parser.get().setOut(new PrintWriter(help)).parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        terminal.println(help.toString().stripTrailing());
        terminal.flush();
        return DONE;
      }
      if (!parsed.hasSubcommand()) {
        parsed.commandSpec().commandLine().usage(terminal.err());
        return WRONG_USAGE;
      }
      try {
        return runner.run(parsed.subcommand());
      } finally {
        terminal.flush();
      }
    } catch (ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      terminal.error(e.getMessage() + " (see " + command + " --help)");
      return WRONG_USAGE;
    } catch (IOException | RuntimeException | Error e) {
      report(e, terminal);
      return FAILED;
    }
  }

  private static void report(Throwable failure, Terminal terminal) {
    terminal.error(describe(failure));
    if (Boolean.getBoolean("taiyaku.debug")) {
      failure.printStackTrace(terminal.err());
    }
  }

  /** Running out of memory while a class or a lambda is set up comes wrapped in another error. */
  private static boolean isOutOfMemory(@Nullable Throwable failure) {
    return failure != null
        && (failure instanceof OutOfMemoryError || isOutOfMemory(failure.getCause()));
  }

  private static CommandLine parser(Terminal terminal, String[] args) {
    var commands = new LinkedHashMap<String, Function<Terminal, Subcommand>>();
    commands.put("demo", DemoCommand::new);
    commands.put("fetch", FetchCommand::new);
    commands.put("train", TrainCommand::new);
    commands.put("translate", TranslateCommand::new);
    commands.put("check", CheckCommand::new);
    commands.put("pair", PairCommand::new);
    commands.put("rerank", RerankCommand::new);
    commands.put("align", AlignCommand::new);
    commands.put("search", SearchCommand::new);
    commands.put("add", AddCommand::new);
    commands.put("remove", RemoveCommand::new);
    commands.put("export", ExportCommand::new);
    commands.put("serve", ServeCommand::new);
    commands.put("score", ScoreCommand::new);
    commands.put("info", InfoCommand::new);
    return parser(terminal, commands, args);
  }

  static CommandLine parser(
      Terminal terminal, Map<String, Function<Terminal, Subcommand>> commands, String[] args) {
    // Reading a command's annotations is slow, so only the one that is named is built.
    if (args.length > 0 && commands.containsKey(args[0])) {
      commands.keySet().removeIf(name -> !name.equals(args[0]));
    }
    var parser = new CommandLine(new Main());
    parser.getCommandSpec().version("taiyaku " + Taiyaku.version());
    commands.forEach((name, command) -> parser.addSubcommand(name, command.apply(terminal)));
    return parser
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setErr(terminal.err());
  }

  private static String describe(Throwable failure) {
    if (failure instanceof UncheckedIOException
        && failure.getCause() instanceof IOException cause) {
      return describe(cause);
    } else if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file";
    } else if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    } else if (isOutOfMemory(failure)) {
      return HeapAdvice.forThisMachine();
    } else if (failure instanceof InputException input) {
      return Advice.describe(input);
    } else if (failure instanceof IOException) {
      return String.valueOf(failure.getMessage());
    }
    return "internal error: " + failure + " (JAVA_OPTS=-Dtaiyaku.debug=true shows where)";
  }
}
