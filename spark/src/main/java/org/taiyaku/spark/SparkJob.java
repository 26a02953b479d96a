package org.taiyaku.spark;

import java.io.IOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.DividedCommand;
import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.Segment;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.spark.PartPrinter.Output;
import org.taiyaku.spark.PartPrinter.Tally;
import picocli.CommandLine.Option;
import scala.Tuple2;

/** The driver's side of a command, and the options that only a cluster has. */
final class SparkJob {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIRECTORY",
      description = "A new directory for the results, as part-* files in input order.")
  String output = "";

  @Option(
      names = "--save",
      paramLabel = "MODEL",
      description = "Also save what was learned, for -m.")
  @Nullable String save;

  @Option(
      names = "--sound",
      paramLabel = "DIRECTORY",
      description = "For check: also write the pairs that passed, as TSV.")
  @Nullable String sound;

  @Option(
      names = "--rejects",
      paramLabel = "DIRECTORY",
      description = "For check: also write the other pairs, with the reason in a third column.")
  @Nullable String rejects;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description =
          "The most tasks and part files (default: one for each shard). Results are the same.")
  @Nullable Integer partitions;

  private Map<Output, String> outputs() {
    var outputs = new EnumMap<Output, String>(Map.of(Output.RESULTS, output));
    if (sound != null) {
      outputs.put(Output.SOUND, sound);
    }
    if (rejects != null) {
      outputs.put(Output.REJECTS, rejects);
    }
    return outputs;
  }

  /** Refuses wrong usage, before a cluster is asked for anything. */
  void validate(DividedCommand command) {
    int inputs = command.inputs().size();
    command.requireUsage(inputs > 0, "give an INPUT; a cluster has no standard input");
    command.requireUsage(inputs <= 2, "a corpus is one input or two, not " + inputs);
    command.requireUsage(partitions == null || partitions >= 1, "--partitions must be at least 1");
    command.requireUsage(
        save == null || command.learns(), "give -m to use a model or --save to make one, not both");
    command.requireUsage(
        outputs().size() == 1 || command.name().equals("check"),
        "--sound and --rejects are for check");
    command.requireUsage(
        written().stream().map(Path::new).distinct().count() == written().size(),
        "each output needs a name of its own");
  }

  private List<String> written() {
    return Stream.of(output, sound, rejects, save).filter(Objects::nonNull).toList();
  }

  int run(JavaSparkContext context, Terminal terminal, List<String> args, DividedCommand parsed)
      throws IOException {
    var files = new ClusterFiles(context.hadoopConfiguration());
    for (String path : written()) {
      files.requireAbsent(path);
    }
    var shipped = new HashMap<String, ShippedFile>();
    for (String file : parsed.files()) {
      shipped.put(file, ShippedFile.of(context, files, file));
    }
    var task = new TaskCommand(args, shipped);
    DividedCommand command = task.onDriver(terminal);
    var sharing = new Sharing(context);
    SharedValue<CheckOptions> options =
        sharing.of(command.checkOptions(), () -> task.silent().checkOptions());
    JavaRDD<Segment> rows =
        new CorpusInput(!command.name().equals("translate"), command.corpusOptions())
            .read(context, files, command.inputs());
    int most = Objects.requireNonNullElse(partitions, Integer.MAX_VALUE);
    SharedValue<Taiyaku> model;
    CutRows<Segment> cut;
    if (command.learns()) {
      cut = CutRows.toLearn(rows, CorpusInput.SEGMENTS, most);
      var shards =
          new SparkShards<>(cut.shards().mapValues(CutRows.Stretch::rows), cut.count(), sharing);
      Taiyaku learned = command.learn(shards, options, save != null);
      if (save != null) {
        files.save(learned, save);
      }
      model = sharing.model(learned);
    } else {
      model = sharing.of(command.loadModel(), () -> task.silent().loadModel());
      // So that options which do not suit the model fail here, and not in every task.
      command.start(model.get(), 0, checked -> {});
      int shards = Objects.requireNonNullElse(partitions, 2 * context.defaultParallelism());
      cut = CutRows.toAnswer(rows, CorpusInput.SEGMENTS, shards, most);
    }
    try (model) {
      return report(write(context, files, cut, task, model), command, terminal);
    }
  }

  private List<Tally> write(
      JavaSparkContext context,
      ClusterFiles files,
      CutRows<Segment> cut,
      TaskCommand task,
      SharedValue<Taiyaku> model)
      throws IOException {
    CollectionAccumulator<Tally> tallies = context.sc().collectionAccumulator();
    Set<Output> wanted = EnumSet.copyOf(outputs().keySet());
    JavaRDD<byte[]> blocks =
        SparkTasks.typed(
                cut.shards()
                    .values()
                    .mapPartitions(
                        shards ->
                            PartPrinter.print(shards, task, model.get(), wanted, tallies::add))
                    .mapToPair(block -> new Tuple2<>(0L, block)))
            .values();
    if (wanted.size() > 1) {
      blocks.persist(StorageLevel.DISK_ONLY());
    }
    for (Map.Entry<Output, String> directory : outputs().entrySet()) {
      files.makeDirectory(directory.getValue());
      blocks
          .filter(directory.getKey()::owns)
          .map(PartPrinter::text)
          .saveAsTextFile(directory.getValue());
    }
    blocks.unpersist(false);
    // A partition that was worked out twice has told the same twice.
    var byPartition = new TreeMap<Integer, Tally>();
    tallies.value().forEach(tally -> byPartition.put(tally.partition(), tally));
    return List.copyOf(byPartition.values());
  }

  private int report(List<Tally> parts, DividedCommand command, Terminal terminal) {
    List<String> shown =
        parts.stream()
            .flatMap(part -> part.firstWarnings().stream())
            .limit(PartPrinter.WARNINGS_KEPT)
            .toList();
    shown.forEach(terminal::message);
    long more = parts.stream().mapToLong(Tally::warnings).sum() - shown.size();
    if (more > 0) {
      command.progress().warn("and " + more + " more");
    }
    long records = parts.stream().mapToLong(Tally::records).sum();
    String passed =
        command.name().equals("check")
            ? ", of which " + parts.stream().mapToLong(Tally::sound).sum() + " are sound"
            : "";
    command
        .progress()
        .note("Wrote the results of " + records + " rows to " + output + passed + ".");
    // A finding that fails the build has a higher code than a row that could not be read.
    return parts.stream().mapToInt(Tally::exit).max().orElseThrow();
  }
}
