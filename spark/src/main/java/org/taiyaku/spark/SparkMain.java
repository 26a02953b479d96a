package org.taiyaku.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaSparkContext;
import org.taiyaku.cli.DividedCommand;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.InputException;

/** What {@code spark-submit} runs: the command line's align, check and translate. */
public final class SparkMain {
  private SparkMain() {}

  /** Runs the command that the arguments name, and exits with its code if that is not 0. */
  public static void main(String[] args) {
    int exit = run(Terminal.system(), List.of(args));
    if (exit != 0) {
      System.exit(exit);
    }
  }

  static int run(Terminal terminal, List<String> args) {
    var job = new SparkJob();
    return DividedCommand.run(
        terminal,
        args,
        job,
        command -> {
          job.validate(command);
          try {
            var context = new JavaSparkContext(SparkContext.getOrCreate(configuration()));
            return job.run(context, terminal, args, command);
          } catch (Exception e) { // Scala declares none of its checked exceptions.
            if (e instanceof SparkThrowable) {
              throw explain(e);
            }
            throw e;
          }
        });
  }

  /** What {@code spark-submit} was told, and this program's defaults. */
  static SparkConf configuration() {
    return new SparkConf()
        .setIfMissing("spark.app.name", "Taiyaku")
        .setIfMissing("spark.log.level", "WARN")
        // Models live outside the memory that Spark manages, and shards on disk.
        .setIfMissing("spark.memory.fraction", "0.2")
        // A job sees for itself that an output is new, and may make it private before it is filled.
        .set("spark.hadoop.validateOutputSpecs", "false");
  }

  /** Throws the fault in the input that ended a job, if there was one. */
  private static IOException explain(Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof InputException input) {
        throw input;
      } else if (cause instanceof UncheckedIOException unchecked) {
        throw unchecked;
      }
    }
    return new IOException(
        String.valueOf(failure.getMessage()).lines().findFirst().orElse(""), failure);
  }
}
