package org.taiyaku.spark;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.taiyaku.CheckOptions;
import org.taiyaku.ShardedLearning;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.cli.DividedCommand;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.SegmentShards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.smt.Aligner;

/**
 * A model on a cluster, which each executor loads once. Its transformations read a table's columns
 * {@code source} and {@code target}, take a null for an empty text, and add one column.
 *
 * <pre>{@code
 * SparkModel model = SparkModel.trainAligner(pairs, Aligner.Options.DEFAULT, false, 1);
 * Dataset<Row> sound = model.check(pairs, () -> CheckOptions.DEFAULT).where("check.passed");
 * }</pre>
 *
 * Options are given as a lambda, because they are made where each task runs.
 */
public final class SparkModel {
  /** The weight of the rows that are answered together: a few hundred sentences. */
  private static final long BATCH_WEIGHT = 1 << 16;

  private final SparkSession spark;
  private final SharedValue<Taiyaku> model;
  private final boolean tokenized;

  private SparkModel(SparkSession spark, SharedValue<Taiyaku> model, boolean tokenized) {
    this.spark = spark;
    this.model = model;
    this.tokenized = tokenized;
  }

  /** Gives one value for each segment. */
  private interface Answering extends Serializable {
    List<?> answer(Taiyaku model, List<Segment> segments, Workers workers);
  }

  /**
   * Loads a model's file or a pretrained model's folder. It takes raw text until {@link
   * #withTokenized}.
   *
   * @param location a path on the driver, a fetched model's name, or a URI that Spark can read
   */
  public static SparkModel load(SparkSession spark, String location) throws IOException {
    JavaSparkContext context = context(spark);
    var file = ShippedFile.of(context, new ClusterFiles(context.hadoopConfiguration()), location);
    Path here = ShippedFile.isUri(location) ? file.copy() : DividedCommand.locate(location);
    return new SparkModel(
        spark, new Sharing(context).of(Taiyaku.load(here), () -> Taiyaku.load(file.copy())), false);
  }

  /** Learns the model that {@link Taiyaku#trainAligner} would from the same rows in this order. */
  public static SparkModel trainAligner(
      Dataset<Row> pairs, Aligner.Options options, boolean tokenized, long seed)
      throws IOException {
    Dataset<Row> texts = pairs.select("source", "target");
    var rows = new TableRows(0, 1);
    var cut = CutRows.toLearn(texts.javaRDD(), rows, Integer.MAX_VALUE);
    return learn(
        pairs.sparkSession(),
        cut,
        rows,
        tokenized,
        corpus -> corpus.toAlignAndCheck(options, seed));
  }

  /** Checks each row by what the others teach, as {@link Taiyaku#checkCorpus} does. */
  public static Dataset<Row> checkCorpus(
      Dataset<Row> pairs, SharedValue<CheckOptions> options, boolean tokenized) throws IOException {
    StructType schema = ResultColumn.CHECK.addedTo(pairs.schema());
    var rows = TableRows.ofPairs(pairs);
    var cut = CutRows.toLearn(pairs.javaRDD(), rows, Integer.MAX_VALUE);
    SharedValue<Taiyaku> model =
        learn(pairs.sparkSession(), cut, rows, tokenized, corpus -> corpus.toCheckItself(options))
            .model;
    JavaRDD<Row> checked =
        cut.shards()
            .values()
            .flatMap(
                shard -> {
                  var checks =
                      ShardedLearning.check(
                          model.get().withTokenized(tokenized),
                          rows.segments(shard),
                          options.get(),
                          SparkTasks.workers());
                  return ResultColumn.append(
                          shard.rows(), checks.stream().map(ResultColumn::of).toList())
                      .iterator();
                });
    return pairs.sparkSession().createDataFrame(checked, schema);
  }

  private static SparkModel learn(
      SparkSession spark,
      CutRows<Row> cut,
      TableRows rows,
      boolean tokenized,
      Function<ShardedLearning, Taiyaku> learning)
      throws IOException {
    var sharing = new Sharing(context(spark));
    var shards = new SparkShards<>(cut.shards().mapValues(rows::segments), cut.count(), sharing);
    try (Workers workers = Workers.allCores(Progress.NONE)) {
      Taiyaku learned = learning.apply(new ShardedLearning(shards, tokenized, workers));
      return new SparkModel(spark, sharing.model(learned), tokenized);
    }
  }

  /** The same model, taking and giving either tokens between spaces or raw text. */
  public SparkModel withTokenized(boolean tokenized) {
    return new SparkModel(spark, model, tokenized);
  }

  /** Writes an ordinary model file, which must not exist yet, to any file system of Spark's. */
  public void save(String location) throws IOException {
    new ClusterFiles(context(spark).hadoopConfiguration()).save(model.get(), location);
  }

  /** Adds {@code links}: for each, the {@code source} and {@code target} word and a confidence. */
  public Dataset<Row> align(Dataset<Row> pairs) {
    return add(
        pairs,
        TableRows.ofPairs(pairs),
        ResultColumn.LINKS,
        (model, batch, workers) ->
            model.align(batch, workers).stream().map(ResultColumn::of).toList());
  }

  /** Adds {@code check}: a status, whether it {@code passed}, two scores and the findings. */
  public Dataset<Row> check(Dataset<Row> pairs, SharedValue<CheckOptions> options) {
    return add(
        pairs,
        TableRows.ofPairs(pairs),
        ResultColumn.CHECK,
        (model, batch, workers) ->
            model.check(batch, options.get(), workers).stream().map(ResultColumn::of).toList());
  }

  /** Adds {@code translation}: its {@code text}, a confidence and warnings. It needs no target. */
  public Dataset<Row> translate(Dataset<Row> sources, SharedValue<TranslateOptions> options) {
    return add(
        sources,
        TableRows.ofSources(sources),
        ResultColumn.TRANSLATION,
        (model, batch, workers) ->
            model.translateSegments(batch, options.get(), workers).stream()
                .map(ResultColumn::of)
                .toList());
  }

  private Dataset<Row> add(
      Dataset<Row> table, TableRows rows, ResultColumn column, Answering answering) {
    SharedValue<Taiyaku> shared = model;
    boolean asTokens = tokenized;
    MapPartitionsFunction<Row, Row> answer =
        partition -> {
          Taiyaku own = shared.get().withTokenized(asTokens);
          Workers workers = SparkTasks.workers();
          return SparkTasks.flatten(
              SparkTasks.map(
                  SegmentShards.cut(partition, rows::segment, 0, BATCH_WEIGHT, workers),
                  batch ->
                      ResultColumn.append(
                          batch,
                          answering.answer(
                              own, batch.stream().map(rows::segment).toList(), workers))));
        };
    return table.mapPartitions(answer, Encoders.row(column.addedTo(table.schema())));
  }

  private static JavaSparkContext context(SparkSession spark) {
    return new JavaSparkContext(spark.sparkContext());
  }
}
