package org.taiyaku.core;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.core.CorpusTest.assertRefused;
import static org.taiyaku.core.CorpusTest.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.Mismatch;

class XmlFormatsTest {
  private static final String TMX =
      """
      <!DOCTYPE tmx SYSTEM "absent.dtd">
      <tmx version="1.4"><header srclang="en-US"/><body>
      <tu tuid="a"><tuv xml:lang="EN-us"><seg><bpt i="1" x="1">[b]</bpt>big<ept i="1">[/b]</ept>\
      <ph>[br]</ph></seg></tuv>
      <tuv lang="fr"><seg><ph>[br]</ph><bpt i="9" x="1">[g]</bpt>gros<ept i="9"/></seg></tuv></tu>
      <tu><tuv xml:lang="en"><seg>cat</seg></tuv></tu>
      </body></tmx>
      """;
  private static final String XLIFF_1 =
      """
      <?xml version='1.0' encoding='ISO-8859-1'?>
      <xliff version='1.2'><file source-language='en' target-language='fr'><body><!-- <a> -->
      <trans-unit id='a' approved='yes'>
        <source><g id='7' ctype='a>b'>big <g id='8'>cat</g></g><x id='9'/></source>
        <alt-trans><target>other</target></alt-trans>
      </trans-unit>
      <trans-unit id='b'><source><![CDATA[<no>]]></source><target state='new'/></trans-unit>
      <trans-unit id='c'><source>dog</source><target>chien</target></trans-unit>
      <group translate='no'><trans-unit id='d'><source>code</source></trans-unit></group>
      </body></file></xliff>
      """;
  private static final String XLIFF_2 =
      """
      <x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en">
      <x:file id="f"><x:unit id="u">
      <x:segment><x:source><x:pc id="1">big <x:sc id="2"/></x:pc>cat<x:ec startRef="2"/><x:ph id="3"/>\
      </x:source></x:segment><x:ignorable><x:source> </x:source></x:ignorable>
      <x:segment id="s"><x:source>a<x:cp hex="0001"/></x:source><x:target>b</x:target></x:segment>
      </x:unit></x:file></x:xliff>
      """;

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static Corpus between(Path file, String from, String to) {
    return Corpus.of(file, Corpus.Options.DEFAULT.withLanguages(from, to));
  }

  private static void fill(Path file, String translation) throws IOException {
    Corpus.fill(
        file, file, Corpus.Options.DEFAULT, all -> Collections.nCopies(all.size(), translation));
  }

  private Path largeTmx(String lastUnit) throws IOException {
    String units =
        IntStream.range(0, 5000)
            .mapToObj(
                n ->
                    "<tu><tuv lang='en'><seg>a%s</seg></tuv><tuv lang='fr-FR'><seg>b</seg></tuv></tu>\n"
                        .formatted(n))
            .collect(Collectors.joining());
    return file("large.tmx", "<tmx><body>" + units + lastUnit + "</body></tmx>");
  }

  @Test
  void aLargeTmxFileGivesEveryUnitInOrder() throws IOException {
    assertEquals(
        IntStream.range(0, 5000).mapToObj(n -> (n + 1) + ": a" + n + " b").toList(),
        Corpus.of(largeTmx("")).readAll().stream()
            .map(s -> s.line() + ": " + s.source() + " " + s.target())
            .toList());
  }

  @Test
  void aFaultAtTheEndOfALargeTmxFileIsFoundOnOpening() throws IOException {
    for (String last :
        List.of(
            "<tu><tuv></tu>",
            "<tu><tuv/></tu>",
            "<tu><tuv lang='fr-CA'/><tuv lang='fr-BE'/></tu>")) {
      Corpus corpus = between(largeTmx(last), "en", "fr");
      String message = assertThrows(InputException.class, corpus::open).getMessage();
      assertTrue(message.contains("large.tmx:5001"), message);
    }
  }

  @Test
  void readsTmxInUtf16WithoutItsDtd() throws IOException {
    assertEquals(
        List.of("3a:<g1>big</g1><x2/>=<x2/><g1>gros</g1>", "5:cat="),
        read(Corpus.of(Files.writeString(folder.resolve("a.tmx"), TMX, UTF_16))));
  }

  @Test
  void asksWhichLanguagesWhenThereAreMore() throws IOException {
    Path three =
        file("a.tmx", TMX.replace("cat</seg>", "cat</seg></tuv><tuv lang='de'><seg>Katze</seg>"));
    assertRefused(Corpus.of(three), "en-us, fr, en, de");
    assertRefused(between(three, "", "ja"), "no text in ja");
    assertEquals("5:Katze=cat", read(between(three, "DE", "en_US")).get(1));
    assertRefused(between(file("a.xlf", XLIFF_1), "en", "de"), "en to fr");
    assertEquals("8c:chien=dog", read(between(file("a.xlf", XLIFF_1), "fr", "")).get(2));
  }

  @Test
  void refusesExternalEntitiesAndBrokenXml() throws IOException {
    String entity = "[<!ENTITY e SYSTEM '" + file("other.txt", "outside").toUri() + "'>]";
    String text = TMX.replace("SYSTEM \"absent.dtd\"", entity).replace("cat", "&e;");
    assertRefused(Corpus.of(file("a.tmx", text)), "a.tmx:5:", "other.txt");
    assertRefused(Corpus.of(file("a.tmx", TMX.replace("cat", "a & b"))), "a.tmx:5:", "XML");
    assertRefused(Corpus.of(file("a.tmx", "<html/>")), "<html>");
  }

  @Test
  void readsBothVersionsOfXliff() throws IOException {
    assertEquals(
        List.of("3a:<g1>big <g2>cat</g2></g1><x3/>=", "7b:<no>=", "8c:dog=chien"),
        read(Corpus.of(file("a.xlf", XLIFF_1))));
    assertEquals(
        List.of("3u/1:<g1>big <g2></g1>cat</g2><x3/>=", "4u/s:a\1=b"),
        read(Corpus.of(file("a.xlf", XLIFF_2))));
  }

  @Test
  void fillingChangesNothingElse() throws IOException {
    Path file = file("a.xlf", XLIFF_1);
    fill(file, "<x3/><g1><g2>猫</g2>&</g1>");
    String target = "<target state=\"needs-review-translation\"><x id='9'/><g id='7' ctype='a>b'>";
    assertEquals(
        XLIFF_1
            .replace("'yes'", "'no'")
            .replace(
                "<alt-trans>", target + "<g id='8'>&#29483;</g>&amp;</g></target>\n  <alt-trans>")
            .replace("'new'/>", "'needs-review-translation'>&#29483;&amp;</target>"),
        Files.readString(file));
  }

  @Test
  void segmentMarkersAreUnitsAndSurviveFilling(@TempDir Path folder) throws IOException {
    String cut =
        "<source>A. B.</source><seg-source><g id='1'><mrk mtype='seg' mid='1'>A.</mrk></g> <mrk mtype='seg' mid='2'>B.</mrk></seg-source>";
    String document =
        "<xliff version='1.2'><file><body><trans-unit id='u'>"
            + cut
            + "<target><mrk mtype='seg' mid='1'>a</mrk><mrk mtype='seg' mid='2'/></target></trans-unit><trans-unit id='v'>"
            + cut
            + "</trans-unit></body></file></xliff>";
    Path file = Files.writeString(folder.resolve("cut.sdlxliff"), document);
    assertEquals(
        List.of("u/1 A. a", "u/2 B. ", "v/1 A. ", "v/2 B. "),
        Corpus.of(file).readAll().stream()
            .map(s -> s.id() + " " + s.source() + " " + s.target())
            .toList());
    Corpus.fill(file, file, Corpus.Options.DEFAULT, sources -> List.of("x", "y", ""));
    String marked = "<target state=\"needs-review-translation\">";
    assertEquals(
        document
            .replace("<target>", marked)
            .replace("mid='2'/>", "mid='2'>x</mrk>")
            .replace(
                "</seg-source></trans-unit>",
                "</seg-source>"
                    + marked
                    + "<g id='1'><mrk mtype='seg' mid='1'>y</mrk></g> <mrk mtype='seg' mid='2'></mrk></target></trans-unit>"),
        Files.readString(file));
  }

  @Test
  void fillingKeepsUtf16() throws IOException {
    String text = "\uFEFF<?xml version='1.0' encoding='UTF-16'?>" + XLIFF_2;
    Path file = Files.writeString(folder.resolve("a.xlf"), text, UTF_16LE);
    fill(file, "猫");
    assertEquals(text.substring(0, 60), Files.readString(file, UTF_16LE).substring(0, 60));
    assertEquals('猫', Corpus.of(file).readAll().get(0).target().charAt(0));
  }

  @Provide
  Arbitrary<String> translations() {
    return Arbitraries.of(
            "<g1> </g1> <g2> </g2> <x3/> <g9> ]]> & \0 \r \uffff \ud800 😀".split(" ", -1))
        .list()
        .ofMaxSize(10)
        .map(pieces -> "a" + String.join("", pieces));
  }

  @Property(seed = "3")
  void anyTranslationGivesAFileWithEveryCodeOnce(
      @ForAll("translations") String translation, @ForAll boolean version2) throws IOException {
    Path file = Files.createTempFile("filled", ".xlf");
    try {
      fill(Files.writeString(file, version2 ? XLIFF_2 : XLIFF_1), translation);
      Segment filled = Corpus.of(file).readAll().get(0);
      Message source = Message.parse(filled.source());
      for (Mismatch mismatch : source.compare(source.parseTranslation(filled.target()))) {
        assertTrue(mismatch.reason().endsWith("has lost its text"), mismatch.reason());
      }
      assertEquals(Segment.State.NEEDS_REVIEW, filled.state());
    } finally {
      Files.delete(file);
    }
  }

  @Test
  void aUnitNamesTheSourceAndAnEmptyVariantHidesNothing() throws IOException {
    String text =
        """
        <tmx><header srclang="*all*"/><body><tu srclang="en" creationid="kim" changedate="20240102T030405Z">
        <prop type="x-context">menu</prop><tuv lang="fr"><seg/></tuv><tuv lang="en"><seg>a</seg></tuv>
        <tuv lang="fr" changeid="lee" creationtool="CAT"><seg>b</seg></tuv></tu></body></tmx>
        """;
    Corpus corpus = Corpus.of(file("a.tmx", text));
    assertEquals(List.of("1:a=b"), read(corpus));
    assertEquals(
        Segment.Metadata.NONE
            .withContext("menu")
            .withLanguages("en", "fr")
            .withProvenance("lee", "2024-01-02T03:04:05Z", "CAT"),
        corpus.readAll().get(0).metadata());
  }

  /** JDK 24 lowered its own limits to a depth of 100, 2,500 uses and 100,000 characters. */
  @Test
  void theLimitsAreTheDocumentedOnesOnEveryJdk() throws IOException {
    Function<Integer, String> nested =
        depth ->
            XLIFF_1
                .replace("<body>", "<body>" + "<group>".repeat(depth))
                .replace("</body>", "</group>".repeat(depth) + "</body>");
    assertEquals(3, read(Corpus.of(file("a.xlf", nested.apply(190)))).size());
    assertRefused(Corpus.of(file("a.xlf", nested.apply(200))), "more than 200 deep");
    String declared = TMX.replace("SYSTEM \"absent.dtd\"", "[<!ENTITY e 'x'>]");
    Path many = file("a.tmx", declared.replace("cat", "&e;&lt;".repeat(150_000)));
    assertEquals("x<".repeat(150_000), Corpus.of(many).readAll().get(1).source());
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(n -> "<!ENTITY e%d '&e%d;&e%<d;'>".formatted(n, n + 1))
            .collect(joining());
    Path huge =
        file(
            "a.tmx",
            declared.replace("<!ENTITY e ", doubling + "<!ENTITY e40 ").replace("cat", "&e0;"));
    assertEquals(
        InputException.Kind.LIMIT,
        assertThrows(InputException.class, Corpus.of(huge)::open).kind());
  }

  @Test
  void anUndeclaredEntityIsNotDroppedSilently() throws IOException {
    assertRefused(Corpus.of(file("a.tmx", TMX.replace("cat", "&nbsp;"))), "a.tmx:5:", "&nbsp;");
  }
}
