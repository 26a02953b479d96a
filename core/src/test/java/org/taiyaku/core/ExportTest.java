package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.Segment.Metadata;

class ExportTest {
  private static final List<String> PIECES =
      List.of(
          "a", "猫", " ", "\t", "\n", "\r", "\"", "'", "=", "-", ",", "&", "<", "]]>", "\0", "\033",
          "\u0085", "\u2028", "\uFEFF", "\uFFFF", "\ud800", "😀", "_", "_x000A_", "x005F", "|||",
          "<g1>", "</g1>", "<x1/>", "<x2/>", "<g2>", "</g2>");

  @TempDir Path folder;

  private static String text(Random random) {
    return random
        .ints(random.nextInt(6), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(joining());
  }

  private static Segment segment(Random random, Metadata languages) {
    Metadata metadata =
        languages
            .withContext(text(random))
            .withPlural(
                random.nextBoolean()
                    ? Segment.Plural.NONE
                    : new Segment.Plural("one", List.of(1, 21, 31).subList(0, random.nextInt(4))))
            .withSyntax(random.nextBoolean() ? "c" : "")
            .withProvenance(
                text(random),
                random.nextBoolean() ? "2024-05-17T09:30:00Z" : text(random),
                text(random))
            .withCorrection(random.nextBoolean());
    String target =
        text(random) + "t" + text(random) + "\nx".repeat(random.nextInt(20) == 0 ? 150 : 0);
    return Segment.of("", 0, text(random), text(random) + "s" + text(random), target)
        .withMetadata(metadata)
        .withReview(random.nextInt(5) == 0);
  }

  private static List<List<Object>> contents(List<Segment> segments) {
    return segments.stream()
        .map(s -> List.<Object>of(s.id(), s.source(), s.target(), s.state(), s.metadata()))
        .toList();
  }

  @Property(seed = "14", tries = 40)
  void everyFormatReadsBackTheSame(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    List<String> tags = List.of("", "en", "pt-BR", "sr-Latn", "id", "pt");
    Metadata languages =
        Metadata.NONE.withLanguages(tags.get(random.nextInt(6)), tags.get(random.nextInt(6)));
    List<Segment> segments = Stream.generate(() -> segment(random, languages)).limit(8).toList();
    for (String extension : List.of(".tmx", ".xlf", ".tsv", ".tsv.gz")) {
      Path file = Files.createTempFile("export", extension);
      try {
        Corpus.of(segments).write(file);
        assertEquals(contents(segments), contents(Corpus.of(file).readAll()), extension);
      } finally {
        Files.delete(file);
      }
    }
  }

  private static String written(Segment segment, String extension) throws IOException {
    var out = new ByteArrayOutputStream();
    Corpus.of(List.of(segment)).write(out, extension);
    return out.toString(UTF_8);
  }

  @Test
  void otherToolsSeeCodesAuthorsAndDates() throws IOException {
    Segment segment =
        Segment.of("<g1>a</g1>", "b<x2/>")
            .withMetadata(Metadata.NONE.withProvenance("kim", "2024-05-17T09:30:00Z", ""));
    String tmx = written(segment, "tmx");
    assertTrue(tmx.contains("<tu changeid=\"kim\" changedate=\"20240517T093000Z\">"), tmx);
    assertTrue(tmx.contains("<seg><bpt i=\"1\" x=\"1\"/>a<ept i=\"1\"/></seg>"), tmx);
    assertTrue(written(segment, "xliff").contains(">b<x id=\"2\"/></target>"));
  }

  @Test
  void noCellIsAFormula() throws IOException {
    assertTrue(written(Segment.of("=1+1", " @a"), "tsv").endsWith("\n'=1+1\t' @a\n"));
  }

  @Test
  void anUnknownExtensionListsTheFormats() {
    Corpus empty = Corpus.of(List.of());
    var fault = assertThrows(InputException.class, () -> empty.write(folder.resolve("a.po")));
    assertTrue(fault.getMessage().endsWith(".tmx, .xlf, .tsv"), fault.getMessage());
  }
}
