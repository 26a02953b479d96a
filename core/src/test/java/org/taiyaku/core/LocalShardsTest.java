package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.taiyaku.core.formats.base.LineInput;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.core.shards.SegmentShards;
import org.taiyaku.core.shards.TextCodecs;

class LocalShardsTest {
  private static LocalShards<Long> onDisk(Iterator<Long> shards) {
    return LocalShards.spilling(shards, Codec.LONG, Workers.CALLER);
  }

  private static long sum(Iterator<Long> parts) {
    long sum = 0;
    while (parts.hasNext()) {
      sum += parts.next();
    }
    return sum;
  }

  @Property(seed = "1", tries = 20)
  void eachGroupIsSummedApartOnDiskAndInMemory(
      @ForAll @IntRange(min = 1, max = 9) int count,
      @ForAll @IntRange(min = 1, max = 4) int groups) {
    List<Long> values = LongStream.rangeClosed(1, count).boxed().toList();
    for (LocalShards<Long> shards :
        List.of(onDisk(values.iterator()), LocalShards.inMemory(values, Workers.CALLER))) {
      try (shards;
          var doubled = shards.map((value, index, workers) -> value + index + 1).keep(Codec.LONG)) {
        assertEquals(values.stream().map(value -> 2 * value).toList(), doubled.collect(Codec.LONG));
        assertEquals(
            LongStream.range(0, groups).map(g -> g * count * (count + 1)).boxed().toList(),
            doubled.sum(
                groups,
                (value, index, workers) ->
                    LongStream.range(0, groups).map(g -> g * value).boxed().toList(),
                LocalShardsTest::sum,
                Codec.LONG));
      }
    }
  }

  /** The temporary files that this process has open. */
  private static List<Path> open() throws IOException {
    var found = new ArrayList<Path>();
    try (var descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors) {
        if (Files.readSymbolicLink(descriptor).toString().matches(".*/taiyaku-\\d+\\.tmp.*")) {
          found.add(descriptor);
        }
      }
    }
    return found;
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theTemporaryFileIsPrivateHasNoNameAndGoesEvenAfterAFailure() throws IOException {
    try (var one = onDisk(List.of(1L).iterator())) {
      assertEquals(List.of(1, List.of()), List.of(one.count(), open()));
    }
    try (var shards = onDisk(List.of(1L, 2L, 0L).iterator())) {
      var failing = shards.map((value, index, workers) -> 1 / value);
      assertThrows(ArithmeticException.class, () -> failing.keep(Codec.LONG));
      assertEquals(1, open().size());
      Path file = open().get(0);
      assertTrue(Files.readSymbolicLink(file).toString().endsWith("(deleted)"));
      assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    }
    assertEquals(List.of(), open());
  }

  @Property(seed = "2", tries = 50)
  void aSegmentsShardFollowsFromTheWeightBeforeIt(
      @ForAll @Size(min = 1, max = 30) List<@IntRange(max = 160) Integer> lengths) {
    var expected = new ArrayList<List<Segment>>();
    var segments = new ArrayList<Segment>();
    long before = 0;
    for (int length : lengths) {
      Segment segment = Segment.of("f", segments.size(), "", "x".repeat(length), "");
      if (before / 200 == expected.size()) {
        expected.add(new ArrayList<>());
      }
      expected.get((int) (before / 200)).add(segment);
      segments.add(segment);
      before += SegmentShards.weight(segment);
    }
    var shards = new ArrayList<List<Segment>>();
    SegmentShards.cut(segments.iterator(), each -> each, 0, 200, Workers.CALLER)
        .forEachRemaining(shards::add);
    assertEquals(expected, shards);
  }

  @Test
  void aSegmentKeepsAllThatItsFileSaid() {
    var metadata =
        new Segment.Metadata(
            "c", new Segment.Plural("one", List.of(0, 1)), "s", "en", "fr", "a", "d", "o", true);
    List<Segment> segments =
        List.of(
            Segment.of("a", 1, "", "plain", "simple"),
            Segment.of("a", 2, "id", "駅 😀", "gare").withMetadata(metadata).withReview(true),
            Segment.unreadable("b", 1L << 40, "half", "no tab"),
            Segment.of("b", 4, "", "", ""));
    assertEquals(segments, TextCodecs.SEGMENTS.decode(TextCodecs.SEGMENTS.encode(segments)));
  }

  @Test
  void inCrawledTextBadBytesCostOnlyTheirLine() throws IOException {
    // The third line is U+1F400, whose second half is the reader's own mark for bad bytes.
    byte[] bytes = "one\ncaf\u00e9\n\u00f0\u009f\u0090\u0080\ncut \u00e3".getBytes(ISO_8859_1);
    var file = InputFile.crawled(new ByteArrayInputStream(bytes), "f", Corpus.Options.DEFAULT);
    var lines = new ArrayList<Segment>();
    try (var input = new LineInput(file)) {
      for (Segment line; (line = input.read()) != null; ) {
        lines.add(line);
      }
    }
    assertEquals(
        List.of("one", "not valid UTF-8 text", "🐀", "not valid UTF-8 text"),
        IntStream.range(0, lines.size())
            .mapToObj(n -> lines.get(n).source() + lines.get(n).problem())
            .toList());
  }
}
