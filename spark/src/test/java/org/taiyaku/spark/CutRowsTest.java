package org.taiyaku.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.SegmentShards;
import org.taiyaku.core.shards.TextCodecs;

class CutRowsTest {
  private static Segment row(int length) {
    return Segment.of("rows", length, "", "x".repeat(length), "");
  }

  @ParameterizedTest
  @CsvSource({"0, 2, 2", "1, 3, 1", "40, 1, 3", "40, 7, 100", "40, 50, 2"})
  void anyPartitionsGiveTheShardsOfOneMachine(int rows, int partitionsIn, int partitionsOut) {
    List<Integer> lengths = new Random(1).ints(rows, 0, 1 << 20).boxed().toList();
    List<List<Long>> expected =
        SegmentShards.of(lengths.stream().map(CutRowsTest::row).toList(), Workers.CALLER)
            .collect(TextCodecs.SEGMENTS)
            .stream()
            .map(shard -> shard.stream().map(Segment::line).toList())
            .toList();
    assertTrue(rows < 40 || expected.size() > 3);

    var segments = LocalSpark.CONTEXT.parallelize(lengths, partitionsIn).map(CutRowsTest::row);
    var cut = CutRows.toLearn(segments, CorpusInput.SEGMENTS, partitionsOut);
    assertEquals(expected.size(), cut.count());
    assertEquals(
        expected,
        cut.shards()
            .map(shard -> shard._2().rows().stream().map(Segment::line).toList())
            .collect());
  }
}
