package org.taiyaku.cli;

import java.io.IOException;
import org.taiyaku.CheckOptions;
import org.taiyaku.ShardedLearning;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.cli.report.CheckReport;
import org.taiyaku.core.shards.SharedValue;

/**
 * A command that first gets a model and then answers each record by it, so that {@link
 * DividedCommand} can let a cluster share the records out.
 */
abstract class DivisibleCommand extends NetworkCommand {
  /** Writes whatever comes after the last record, and gives the exit code. */
  @FunctionalInterface
  interface Ending {
    int finish() throws IOException;
  }

  /** How a stretch of records is answered. A command that learned is given whole shards. */
  record Answers(BatchHandler handler, Ending ending) {}

  DivisibleCommand(Terminal terminal) {
    super(terminal);
  }

  /** Whether the model is to be learned from the input, for want of -m. */
  boolean learns() {
    return false;
  }

  /**
   * Learns the model.
   *
   * @param options gives {@link #checkOptions} wherever a shard is
   * @param saved whether the model is wanted for other text too
   */
  Taiyaku learn(ShardedLearning corpus, SharedValue<CheckOptions> options, boolean saved) {
    throw new IllegalStateException("this command needs a model");
  }

  /** How the command checks, if it does. */
  CheckOptions checkOptions() throws IOException {
    return CheckOptions.DEFAULT;
  }

  /** Loads the models that the options name. */
  abstract Taiyaku loadModel() throws IOException;

  /**
   * Gets ready to answer some of the records.
   *
   * @param before the number of records before them
   * @param listener is told of each segment that is checked
   */
  abstract Answers answers(Taiyaku model, long before, CheckReport listener) throws IOException;
}
