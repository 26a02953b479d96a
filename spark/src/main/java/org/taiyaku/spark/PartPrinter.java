package org.taiyaku.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.spark.TaskContext;
import org.taiyaku.Taiyaku;
import org.taiyaku.cli.DividedCommand;
import org.taiyaku.cli.output.Json;
import org.taiyaku.cli.report.CheckedSegment;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.spark.CutRows.Stretch;
import scala.collection.BufferedIterator;
import scala.jdk.javaapi.CollectionConverters;

/** Runs the command on one partition, and hands on what it prints after each shard. */
final class PartPrinter {
  static final int WARNINGS_KEPT = 20;

  private static final Pattern BREAK = Pattern.compile("[\t\r\n]");

  /** Where some lines go. */
  enum Output {
    RESULTS('o'),
    SOUND('s'),
    REJECTS('r');

    private final byte mark;

    Output(char mark) {
      this.mark = (byte) mark;
    }

    boolean owns(byte[] block) {
      return block[0] == mark;
    }
  }

  /**
   * What the driver needs to know of a partition.
   *
   * @param firstWarnings of which there may have been more
   */
  record Tally(
      int partition, int exit, long records, long sound, long warnings, List<String> firstWarnings)
      implements Serializable {}

  private final Map<Output, ByteArrayOutputStream> printed = new EnumMap<>(Output.class);
  private final ByteArrayOutputStream results = new ByteArrayOutputStream();
  private final ByteArrayOutputStream messages = new ByteArrayOutputStream();
  private final List<String> firstWarnings = new ArrayList<>();
  private final DividedCommand.Part part;
  private final Workers workers;
  private long records;
  private long sound;
  private long warnings;

  private PartPrinter(TaskCommand task, Taiyaku model, long before, Set<Output> wanted)
      throws IOException {
    wanted.forEach(output -> printed.put(output, new ByteArrayOutputStream()));
    printed.put(Output.RESULTS, results);
    DividedCommand command = task.onExecutor(results, messages);
    part = command.start(model, before, this::sort);
    workers = SparkTasks.workers(command.progress()::warn);
  }

  /** Blocks of whole lines, each behind a byte that marks its output. */
  static Iterator<byte[]> print(
      Iterator<Stretch<Segment>> shards,
      TaskCommand task,
      Taiyaku model,
      Set<Output> wanted,
      Consumer<Tally> tallies)
      throws IOException {
    BufferedIterator<Stretch<Segment>> rest = CollectionConverters.asScala(shards).buffered();
    var printer = new PartPrinter(task, model, rest.head().before(), wanted);
    return SparkTasks.flatten(
        SparkTasks.map(
            CollectionConverters.asJava(rest),
            shard -> {
              try {
                return printer.answer(shard.rows(), rest.hasNext(), tallies);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            }));
  }

  private List<byte[]> answer(List<Segment> shard, boolean more, Consumer<Tally> tallies)
      throws IOException {
    part.answer(shard, workers);
    records += shard.size();
    List<String> lines = messages.toString(UTF_8).lines().toList();
    messages.reset();
    warnings += lines.size();
    lines.stream().limit(WARNINGS_KEPT - firstWarnings.size()).forEach(firstWarnings::add);
    if (!more) {
      int exit = part.finish();
      tallies.accept(
          new Tally(TaskContext.getPartitionId(), exit, records, sound, warnings, firstWarnings));
    }
    var blocks = new ArrayList<byte[]>();
    printed.forEach(
        (output, text) -> {
          if (text.size() > 0) {
            var block = new byte[1 + text.size()];
            block[0] = output.mark;
            System.arraycopy(text.toByteArray(), 0, block, 1, text.size());
            blocks.add(block);
            text.reset();
          }
        });
    return blocks;
  }

  /** A block's lines, without the last line's end. */
  static String text(byte[] block) {
    return new String(block, 1, block.length - 2, UTF_8);
  }

  private void sort(CheckedSegment checked) {
    sound += checked.isSound() ? 1 : 0;
    ByteArrayOutputStream out = printed.get(checked.isSound() ? Output.SOUND : Output.REJECTS);
    if (out != null) {
      String row = cell(checked.segment().source()) + "\t" + cell(checked.segment().target());
      out.writeBytes((row + (checked.isSound() ? "" : "\t" + why(checked)) + "\n").getBytes(UTF_8));
    }
  }

  private static String cell(String text) {
    return BREAK.matcher(text).replaceAll(" ");
  }

  private static String why(CheckedSegment checked) {
    if (checked.segment().hasProblem()) {
      return "unreadable";
    }
    return checked.open().isEmpty()
        ? Json.name(checked.check().status())
        : checked.open().stream()
            .map(found -> found.kind().toString())
            .distinct()
            .collect(joining(","));
  }
}
