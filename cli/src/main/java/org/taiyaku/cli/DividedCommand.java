package org.taiyaku.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.taiyaku.CheckOptions;
import org.taiyaku.ShardedLearning;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.cli.report.CheckReport;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * The commands align, check and translate, taken apart for the Spark module. Its driver and each of
 * its tasks parse the same arguments, and a task prints what the command would for its records.
 */
public final class DividedCommand {
  /** The options that write a file of their own, or need all of the input in one place. */
  private static final List<String> LEFT_OUT =
      List.of("--output", "--force", "--since", "--documents", "--accept-all");

  private final DivisibleCommand command;
  private final CommandSpec spec;

  private DividedCommand(ParseResult parsed) {
    spec = parsed.commandSpec();
    command = (DivisibleCommand) spec.userObject();
  }

  /** Runs a command on a cluster. */
  @FunctionalInterface
  public interface Driver {
    /** Does the work, and returns the exit code. */
    int run(DividedCommand command) throws IOException;
  }

  /** Some of the records, being answered. */
  public interface Part {
    /** Prints the answers to a shard. */
    void answer(List<Segment> shard, Workers workers) throws IOException;

    /** Prints what comes last, and gives the exit code. */
    int finish() throws IOException;
  }

  /**
   * Gives help or runs the driver, and turns every failure into one line and an exit code.
   *
   * @param more an object whose picocli options are added to the command's
   */
  public static int run(Terminal terminal, List<String> args, Object more, Driver driver) {
    return Main.run(
        terminal,
        () -> parser(terminal, args, more),
        args.toArray(String[]::new),
        parsed -> driver.run(new DividedCommand(parsed)));
  }

  /**
   * Parses arguments that {@link #run} has accepted.
   *
   * @param more takes the added options
   * @param files where each of the {@link #files} is on this machine
   */
  public static DividedCommand parse(
      Terminal terminal, List<String> args, Object more, Function<String, Path> files) {
    CommandLine parser = parser(terminal, args, more).registerConverter(Path.class, files::apply);
    return new DividedCommand(parser.parseArgs(args.toArray(String[]::new)).subcommand());
  }

  private static CommandLine parser(Terminal terminal, List<String> args, Object more) {
    var commands = new LinkedHashMap<String, Function<Terminal, Subcommand>>();
    commands.put("align", AlignCommand::new);
    commands.put("check", CheckCommand::new);
    commands.put("translate", TranslateCommand::new);
    CommandLine parser = Main.parser(terminal, commands, args.toArray(String[]::new));
    for (CommandLine each : parser.getSubcommands().values()) {
      CommandSpec spec = each.getCommandSpec();
      LEFT_OUT.stream().map(spec::findOption).filter(Objects::nonNull).forEach(spec::remove);
      each.addMixin("cluster", more);
    }
    return parser.setCommandName("taiyaku-spark");
  }

  /** The command's name. */
  public String name() {
    return spec.name();
  }

  /** The inputs as they were written, since a URI is no {@link Path}. */
  public List<String> inputs() {
    return spec.positionalParameters().get(0).originalStringValues();
  }

  /** The models and other files that options name, as they were written. */
  public List<String> files() {
    return paths().flatMap(option -> option.originalStringValues().stream()).distinct().toList();
  }

  private Stream<OptionSpec> paths() {
    return spec.options().stream()
        .filter(option -> List.of(option.auxiliaryTypes()).contains(Path.class));
  }

  /** Where a local one of the {@link #files} is, which may be a model's fetched name. */
  public static Path locate(String file) throws IOException {
    return Subcommand.locate(Path.of(file));
  }

  /** How to read the inputs. */
  public Corpus.Options corpusOptions() {
    return command.corpusOptions();
  }

  /** How the command checks. */
  public CheckOptions checkOptions() throws IOException {
    return command.checkOptions();
  }

  /** Where notes and warnings go. */
  public Progress progress() {
    return command.progress();
  }

  /** Fails as wrong usage, unless the condition holds. */
  public void requireUsage(boolean condition, String rule) {
    command.requireUsage(condition, rule);
  }

  /** Whether the model is to be learned, and not loaded. */
  public boolean learns() {
    return command.learns();
  }

  /** Loads the models that the options name. */
  public Taiyaku loadModel() throws IOException {
    return command.loadModel();
  }

  /**
   * Learns the model from the input.
   *
   * @param options gives {@link #checkOptions} wherever a shard is
   * @param saved whether the model is wanted for other text too
   */
  public Taiyaku learn(
      Shards<List<Segment>> corpus, SharedValue<CheckOptions> options, boolean saved) {
    try (Workers workers = command.workers(command.progress())) {
      return command.learn(new ShardedLearning(corpus, command.tokenized, workers), options, saved);
    }
  }

  /**
   * Gets ready to answer some of the records, or fails if the options do not suit the model.
   *
   * @param before the number of records before them
   * @param listener is told of each segment that is checked
   */
  public Part start(Taiyaku model, long before, CheckReport listener) throws IOException {
    DivisibleCommand.Answers answers =
        command.answers(model.withTokenized(command.tokenized), before, listener);
    return new Part() {
      @Override
      public void answer(List<Segment> shard, Workers workers) throws IOException {
        int size = learns() ? shard.size() : TextCommand.BATCH;
        for (int from = 0; from < shard.size(); from += size) {
          answers
              .handler()
              .accept(shard.subList(from, Math.min(shard.size(), from + size)), workers);
        }
        command.terminal.flush();
      }

      @Override
      public int finish() throws IOException {
        int exit = answers.ending().finish();
        command.terminal.flush();
        return exit;
      }
    };
  }
}
