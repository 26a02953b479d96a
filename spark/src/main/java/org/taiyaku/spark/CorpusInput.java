package org.taiyaku.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.lines.Columns;
import org.taiyaku.core.formats.lines.PlainFormat;
import org.taiyaku.core.formats.lines.TsvFormat;
import org.taiyaku.core.shards.TextCodecs;

/**
 * Reads a command's input as segments, in order. Text goes through the command line's own readers,
 * whose headers and quotes need a file from its start, so each file is one task.
 *
 * @param pairs whether the input has translations, and not only sources
 */
record CorpusInput(boolean pairs, String charset, String from, String to) implements Serializable {
  static final CutRows.Kind<Segment> SEGMENTS =
      new CutRows.Kind<>() {
        @Override
        public Segment segment(Segment row) {
          return row;
        }

        @Override
        public byte[] pack(List<Segment> rows) {
          return TextCodecs.SEGMENTS.encode(rows);
        }

        @Override
        public List<Segment> unpack(byte[] bytes) {
          return TextCodecs.SEGMENTS.decode(bytes);
        }
      };

  /** A file, and what messages call it. */
  private record Named(String uri, String name) implements Serializable {}

  CorpusInput(boolean pairs, Corpus.Options options) {
    this(pairs, options.charset().name(), options.from(), options.to());
  }

  private Corpus.Options options() {
    return new Corpus.Options(Charset.forName(charset), from, to);
  }

  /** Reads one input, or a source and a target. Each is a file, a directory or a pattern. */
  JavaRDD<Segment> read(JavaSparkContext context, ClusterFiles files, List<String> inputs)
      throws IOException {
    var sides = new ArrayList<List<Named>>();
    for (String input : inputs) {
      var path = new Path(input);
      List<Path> found = files.list(path);
      try (InputStream in = files.of(path).open(found.get(0))) {
        if (new String(in.readNBytes(4), ISO_8859_1).equals("PAR1")) {
          if (inputs.size() > 1) {
            throw new InputException(
                input, 0, "a Parquet table holds both sides, so give it alone");
          }
          return parquet(input);
        }
      }
      Path whole = files.of(path).makeQualified(path);
      sides.add(
          found.stream()
              .map(file -> new Named(file.toString(), file.equals(whole) ? input : file.toString()))
              .toList());
    }
    return text(context, inputs, sides);
  }

  private JavaRDD<Segment> text(
      JavaSparkContext context, List<String> inputs, List<List<Named>> sides) {
    int count = sides.get(0).size();
    if (sides.get(sides.size() - 1).size() != count) {
      throw new InputException(String.join(" and ", inputs) + " must have as many files each");
    }
    var tasks = new ArrayList<List<Named>>();
    for (int n = 0; n < count; n++) {
      int place = n;
      tasks.add(new ArrayList<>(sides.stream().map(side -> side.get(place)).toList()));
    }
    var hadoop = new SerializableConfiguration(context.hadoopConfiguration());
    return context.parallelize(tasks, count).flatMap(task -> segments(task, hadoop.value()));
  }

  private Iterator<Segment> segments(List<Named> files, Configuration hadoop) throws IOException {
    Named first = files.get(0);
    Format format =
        first.name.matches("(?i).*\\.tsv(\\.\\w+)?") ? new TsvFormat() : new PlainFormat();
    InputFile source = open(first, hadoop);
    Format.Records records =
        !pairs
            ? format.texts(source)
            : files.size() == 1
                ? format.pairs(source)
                : format.pairs(source, open(files.get(1), hadoop));
    return Stream.generate(() -> next(records)).takeWhile(Objects::nonNull).iterator();
  }

  private static @Nullable Segment next(Format.Records records) {
    try {
      return records.read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens a file, unpacked as its name says, until the task ends. */
  private InputFile open(Named file, Configuration hadoop) throws IOException {
    var path = new Path(file.uri);
    CompressionCodec codec = new CompressionCodecFactory(hadoop).getCodec(path);
    InputStream raw = path.getFileSystem(hadoop).open(path);
    InputStream in = codec == null ? raw : codec.createInputStream(raw);
    TaskContext.get()
        .addTaskCompletionListener((TaskCompletionListener) ended -> IOUtils.closeStream(in));
    return InputFile.crawled(in, file.name, options());
  }

  /** Spark reads the largest files first, so the rows are put back in order. */
  private JavaRDD<Segment> parquet(String input) {
    Dataset<Row> table = SparkSession.builder().getOrCreate().read().parquet(input);
    List<String> names = List.of(table.columns());
    Columns columns =
        pairs ? Columns.of(names, names.size(), options(), Segment.of(input, 0, "", "", "")) : null;
    String sourceLanguage = columns == null ? "" : columns.languages().sourceLanguage();
    String targetLanguage = columns == null ? "" : columns.languages().targetLanguage();
    return table
        .select(
            functions.col("_metadata.file_path").as("file"),
            functions.col("_metadata.row_index").as("row"),
            text(columns == null ? sourceColumn(table, input) : names.get(columns.source())),
            columns == null ? functions.lit("") : text(names.get(columns.target())))
        .orderBy("file", "row")
        .javaRDD()
        .mapPartitions(
            rows -> {
              var named = Segment.Metadata.NONE.withLanguages(sourceLanguage, targetLanguage);
              var chosen = LanguageChoice.chosen(options());
              return SparkTasks.map(rows, row -> chosen.apply(segment(row).withMetadata(named)));
            });
  }

  private static Segment segment(Row row) {
    return segment(row.getString(0), row.getLong(1) + 1, row.getString(2), row.getString(3));
  }

  /** A table's row, in which a missing text is an empty one. */
  static Segment segment(String file, long line, @Nullable String source, @Nullable String target) {
    Segment segment =
        Segment.of(file, line, "", Objects.toString(source, ""), Objects.toString(target, ""));
    return Math.max(segment.source().length(), segment.target().length()) > Corpus.MAX_LINE_LENGTH
        ? Segment.unreadable(
            file,
            line,
            "",
            "a text is longer than the limit of " + Corpus.MAX_LINE_LENGTH + " characters")
        : segment;
  }

  private static Column text(String name) {
    return functions.col("`" + name.replace("`", "``") + "`").cast("string").as("text");
  }

  /** The column that the options name, or that is called source, or the only one with text. */
  private String sourceColumn(Dataset<Row> table, String input) {
    List<String> texts =
        Arrays.stream(table.schema().fields())
            .filter(field -> field.dataType() instanceof StringType)
            .map(StructField::name)
            .toList();
    return Stream.of(from, "source")
        .filter(texts::contains)
        .findFirst()
        .or(() -> texts.stream().filter(only -> texts.size() == 1).findFirst())
        .orElseThrow(
            () ->
                new InputException(
                    input,
                    0,
                    "of the columns " + texts + ", --from must name the one to translate"));
  }
}
