package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The line formats and bundles. */
class CorpusTest {
  @TempDir Path folder;

  private Path file(String name, String text, Charset charset) throws IOException {
    return Files.writeString(folder.resolve(name), text, charset);
  }

  private Path file(String name, String text) throws IOException {
    return file(name, text, UTF_8);
  }

  /** Each segment as "line id:source=target", or "line!" if it has a problem. */
  static List<String> read(Corpus corpus) throws IOException {
    return corpus.readAll().stream()
        .map(s -> s.line() + (s.hasProblem() ? "!" : s.id() + ":" + s.source() + "=" + s.target()))
        .toList();
  }

  private List<String> read(String text) throws IOException {
    return read(Corpus.of(file("corpus.txt", text)));
  }

  static void assertRefused(Corpus corpus, String... parts) {
    String message = assertThrows(InputException.class, corpus::readAll).getMessage();
    for (String part : parts) {
      assertTrue(message.contains(part), message);
    }
  }

  @Test
  void readsTwoFilesHoweverTheyWereSaved() throws IOException {
    Path source = file("a", "\uFEFFa\u2028b\r\n\r\n||| c\rd");
    var expected = List.of("1:a\u2028b=x", "2:=", "3:||| c\rd=z");
    for (String target : List.of("x\n\nz\n", "x\r\rz\r", "x\n\nz\n\n \n")) {
      assertEquals(expected, read(Corpus.of(source, file("b", target))));
    }
  }

  @Test
  void unequalLengthsGiveBothCounts() throws IOException {
    assertRefused(Corpus.of(file("a", "1\n2\n3\n"), file("b", "1\n2")), "a has 3 lines", "b has 2");
  }

  @Test
  void undecodableBytesNameTheLine() throws IOException {
    Path latin = file("latin.tsv", "a\tb\n".repeat(20_000) + "é\tc\n", ISO_8859_1);
    var fault = assertThrows(InputException.class, Corpus.of(latin)::readAll);
    assertEquals(
        List.of(InputException.Kind.ENCODING, latin.toString(), 20_001L),
        List.of(fault.kind(), fault.file(), fault.line()));
    assertRefused(Corpus.of(file("wide.tsv", "a\tb\n", UTF_16LE)), "wide.tsv:1:", "UTF-16");
    assertEquals(List.of("1:é=c"), read(Corpus.of(file("excel.txt", "\uFEFFé\tc\r\n", UTF_16LE))));
    var wide = Corpus.Options.DEFAULT.withCharset(UTF_16);
    assertEquals(List.of("1:é=c"), read(Corpus.of(file("wide.tsv", "é\tc\n", UTF_16), wide)));
  }

  @Test
  void aBadRecordDoesNotCostTheOthers() throws IOException {
    String huge = "x".repeat(Corpus.MAX_LINE_LENGTH) + " ||| y";
    assertEquals(
        List.of("1:a=b", "2!", "3!", "4!", "5:=", "6:c=", "7:d=e"),
        read("a ||| b\nnone\n1 ||| 2 ||| 3\n" + huge + "\n\nc |||\nd|||e"));
    assertEquals(
        List.of("1!", "2:a ||| b=c", "3:d=e", "4!"), read("1\t2\t3\na ||| b\tc\nd\te\t\nf"));
  }

  @Test
  void aWrongSeparatorIsNamed() throws IOException {
    assertRefused(Corpus.of(file("a.csv", "a;b\nc;d\n")), "no tab or |||", "semicolons");
  }

  @Test
  void headersChooseColumns() throws IOException {
    assertEquals(List.of("4k:a=b"), read("Title\n\nID\tTarget\tSource\nk\tb\ta\n"));
    assertEquals(List.of("3:a=b"), read("Title\t\n\t\na\tb\n"));
    assertEquals(List.of("2:a=b"), read("# Exported today\na\tb\n"));
    assertEquals(List.of("1:Open=", "2:a=b"), read("Open\t\na\tb\n"));
    assertEquals(List.of("2:a=b"), read("English\tJapanese\na\tb\n"));
    assertEquals(List.of("1:English=Anglais"), read("English\tAnglais\n"));
    Path three = file("three.tsv", "en_US\tfr\tde\na\tb\tc\n");
    assertRefused(Corpus.of(three), "en_US, fr, de");
    var options = Corpus.Options.DEFAULT;
    assertEquals(List.of("2:c=a"), read(Corpus.of(three, options.withLanguages("DE", "en"))));
    Path bare = file("bare.tsv", "7\ta\tb\n");
    assertEquals(List.of("1:a=b"), read(Corpus.of(bare, options.withLanguages("2", "3"))));
  }

  @Test
  void onlyASpreadsheetsQuotesAreRemoved() throws IOException {
    assertEquals(
        List.of("1:say \"hi\"=a, b", "2:c=d\ne", "4:f\tg=h"),
        read("\"say \"\"hi\"\"\"\t\"a, b\"\nc\t\"d\ne\"\n\"f\tg\"\th\n"));
    assertEquals(List.of("1:a=b", "2:c=d"), read("\"a\"\t\"b\"\n\"c\"\t\"d\"\n"));
    assertEquals(
        List.of("1:\"Go, Tom.\"=\"Va.\"", "2:\"No,\" I said.=Non."),
        read("\"Go, Tom.\"\t\"Va.\"\n\"No,\" I said.\tNon.\n"));
    assertEquals(List.of("1:\"a=b", "2:c\"=d"), read("\"a\tb\nc\"\td\n"));
  }

  @Test
  void linesAreAnsweredAsTheyArrive() throws IOException {
    var pipe = new PipedOutputStream();
    try (var lines = Corpus.lines(new PipedInputStream(pipe), "stdin", UTF_8)) {
      pipe.write("a\nb\nhal".getBytes(UTF_8));
      assertEquals(List.of("a", "b"), lines.nextBatch(9).stream().map(Segment::source).toList());
      assertFalse(lines.ready());
      pipe.write(new byte[] {'f', '\n', (byte) 0xff});
      pipe.close();
      assertEquals(List.of("half"), lines.nextBatch(9).stream().map(Segment::source).toList());
      assertThrows(InputException.class, lines::hasNext);
    }
  }

  @Test
  void aConcatenationOpensEachPartWhenItIsReached() throws IOException {
    Path late = folder.resolve("late.tsv");
    List<Corpus> parts =
        List.of(Corpus.of(file("a.tsv", "a\tb\n")), Corpus.of(List.of()), Corpus.of(late));
    try (var segments = Corpus.concat(parts).open()) {
      assertEquals("a", segments.next().source());
      Files.writeString(late, "c\td\n");
      assertEquals("c", segments.next().source());
      assertFalse(segments.hasNext());
    }
  }

  @Test
  void bundlesMatchByKey() throws IOException {
    Path source = file("en.properties", "a=One \\\n  two\nb: Caf\\u00e9\nc=Three\n");
    Path target = file("fr.properties", "# not continued \\\nb Café\nold=x\na = Un deux\n");
    assertEquals(
        List.of("4a:One two=Un deux", "2b:Café=Café", "4c:Three="),
        read(Corpus.of(source, target)));
    assertRefused(Corpus.of(source, file("x.properties", "\na=\\u12")), "x.properties:2");
  }

  @Test
  void aCellWithALineBreakIsOneRowAmongThreeColumns() throws IOException {
    assertEquals(List.of("2k:a\nb=c", "4l:d=e"), read("id\ten\tfr\nk\t\"a\nb\"\tc\nl\td\te\n"));
    assertEquals(List.of("2:a=b\nc"), read("en\tfr\tnote\na\t\"b\nc\"\tseen\n"));
    Path bare = file("bare.tsv", "1\t\"a\nb\"\tc\n2\td\te\n3\tf\tg\n");
    var options = Corpus.Options.DEFAULT.withLanguages("2", "3");
    assertEquals(List.of("1:a\nb=c", "3:d=e", "4:f=g"), read(Corpus.of(bare, options)));
  }

  @Test
  void quotesAroundACommaStayWhereOtherCommasHaveNone() throws IOException {
    assertEquals(List.of("1:\"No, Tom.\"=Nein, Tom."), read("\"No, Tom.\"\tNein, Tom.\n"));
  }

  @Test
  void aHeaderMayNameRegions() throws IOException {
    Corpus corpus = Corpus.of(file("a.tsv", "English (US)\tGerman (Austria)\na\tb\n"));
    assertEquals(List.of("2:a=b"), read(corpus));
    assertEquals(
        Segment.Metadata.NONE.withLanguages("en-US", "de-AT"), corpus.readAll().get(0).metadata());
  }

  @Test
  void aPackedFileIsUnpacked() throws IOException {
    Path packed = folder.resolve("a.tsv.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write("a\tb\n".getBytes(UTF_8));
    }
    assertEquals(List.of("1:a=b"), read(Corpus.of(packed)));
    Files.write(packed, Arrays.copyOf(Files.readAllBytes(packed), 14));
    assertRefused(Corpus.of(packed), "a.tsv.gz: not a whole gzip file");
  }
}
