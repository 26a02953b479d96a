package org.taiyaku.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.taiyaku.core.Segment;

/** Spark in this JVM, and text for it. */
final class LocalSpark {
  static final SparkSession SESSION =
      SparkSession.builder()
          .config(SparkMain.configuration())
          .master("local[2]")
          .config("spark.log.level", "OFF")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.ui.enabled", "false")
          .config("spark.sql.shuffle.partitions", "3")
          .config("spark.sql.warehouse.dir", "target/warehouse")
          .getOrCreate();

  static final JavaSparkContext CONTEXT = new JavaSparkContext(SESSION.sparkContext());

  private LocalSpark() {}

  /** Pairs that translate word for word. Every twentieth lacks the end of its translation. */
  static List<Segment> pairs(int count) {
    var random = new Random(1);
    var pairs = new ArrayList<Segment>();
    for (int n = 1; n <= count; n++) {
      List<Integer> words = random.ints(4 + random.nextInt(12), 0, 80).boxed().toList();
      List<Integer> kept = n % 20 == 0 ? words.subList(0, words.size() / 2) : words;
      pairs.add(Segment.of("pairs", n, "", spell(words, "bdgklmnpr"), spell(kept, "fhjsvwzct")));
    }
    return pairs;
  }

  private static String spell(List<Integer> words, String letters) {
    return words.stream()
        .map(word -> letters.charAt(word / 9) + "a" + letters.charAt(word % 9) + "é")
        .collect(Collectors.joining(" "));
  }
}
