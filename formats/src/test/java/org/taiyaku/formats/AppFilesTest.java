package org.taiyaku.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.formats.Folder.assertRefused;
import static org.taiyaku.formats.Folder.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;

class AppFilesTest {
  private Folder folder;

  @BeforeEach
  void makeFolder(@TempDir Path root) {
    folder = new Folder(root);
  }

  private Path android() throws IOException {
    return folder.file(
        "values/strings.xml",
        """
        <resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">
          <string name="id" translatable="false">x</string>
          <string name="alias">@string/hi</string>
          <string name="hi">It\\'s   <b>for</b> <xliff:g id="n">%s</xliff:g>"  &amp; "\\n</string>
          <plurals name="cats">
            <item quantity="one">A cat</item>
            <item quantity="other">%d cats</item>
          </plurals>
          <string-array name="days"><item>Mon</item><item>@string/hi</item><item>Wed</item></string-array>
        </resources>
        """);
  }

  @Test
  void androidStringsAreJoinedByKeyWithTheTargetsPlurals() throws IOException {
    android();
    Path polish =
        folder.file(
            "values-pl/strings.xml",
            "<resources>\n<plurals name='cats'><item quantity='one'>Kot</item>\n<item quantity='few'>%d koty</item></plurals></resources>");
    assertEquals(
        List.of(
            "4hi:It's <b>for</b> %s  & \n=",
            "2cats[one]:A cat=Kot",
            "3cats[few]:%d cats=%d koty",
            "7cats[many]:%d cats=",
            "7cats[other]:%d cats=",
            "9days[0]:Mon=",
            "9days[2]:Wed="),
        read(polish));
    Segment one = Corpus.of(polish).readAll().get(1);
    assertEquals(List.of("pl", true), List.of(one.metadata().targetLanguage(), one.impliesCount()));
  }

  @Test
  void anAndroidReferenceIsNotFilledOver() throws IOException {
    android();
    String reference = "<string name='hi'>@string/other</string>";
    Path german = folder.file("values-de/strings.xml", "<resources>" + reference + "</resources>");
    assertTrue(folder.fill(german, Folder::shout).contains(reference));
  }

  @Test
  void aNewAndroidFileIsMadeFromTheSourceAlone() throws IOException {
    Path made =
        folder.fill(
            android(), "values-ru/strings.xml", "", s -> s.equals("Wed") ? "" : Folder.shout(s));
    assertEquals(
        """
        <?xml version="1.0" encoding="utf-8"?>
        <resources>
          <string name="hi">IT\\'S <b>FOR</b> %s \\u0020&amp; \\n</string>
          <plurals name="cats">
            <item quantity="one">%d CATS</item>
            <item quantity="few">%d CATS</item>
            <item quantity="many">%d CATS</item>
            <item quantity="other">%d CATS</item>
          </plurals>
          <string-array name="days">
            <item>MON</item>
            <item>@string/hi</item>
            <item>Wed</item>
          </string-array>
        </resources>
        """,
        Files.readString(made));
  }

  @Test
  void appleStringsKeepTheirCommentsAndEncoding() throws IOException {
    folder.file(
        "en.lproj/A.strings",
        "/* a */ \"a\" = \"Say \\\"%@\\\"\";\n// b\nb = \"\\U00e9\";\n\"c\";\n");
    Path german = folder.file("de.lproj/A.strings", "");
    Files.writeString(
        german, "\uFEFF/* \"x\" = \"y\"; */\n\"b\" = \"\"; // c\n\"c\" = \"C\";", UTF_16LE);
    assertEquals(List.of("1a:Say \"%@\"=", "2b:é=", "3c:c=C"), read(german));
    folder.fill(german, german.toString(), "", Folder::shout);
    assertEquals(
        "\uFEFF/* \"x\" = \"y\"; */\n\"b\" = \"é\"; // c\n\"c\" = \"C\";\n\"a\" = \"SAY \\\"%@\\\"\";\n",
        Files.readString(german, UTF_16LE));
    assertRefused(
        Corpus.of(folder.file("fr.lproj/A.strings", "\n\"a\" = \"b\"\n")),
        Kind.INVALID,
        "A.strings:2:");
  }

  @Test
  void aNewResxFileHasTheHeadersAndOnlyStrings() throws IOException {
    String header = "<root>\n  <resheader name=\"version\"><value>2.0</value></resheader>\n";
    Path source =
        folder.file(
            "S.resx",
            header
                + "  <data name=\"a\"><value>Hi {0}</value><comment>c</comment></data>\n"
                + "  <data name=\"icon\" type=\"Icon\"><value>AA</value></data>\n</root>");
    assertEquals(
        header
            + "  <data name=\"a\" xml:space=\"preserve\">\n    <value>HI {0}</value>\n  </data>\n</root>",
        Files.readString(folder.fill(source, "S.de.resx", "", Folder::shout)));
  }

  private static final String QT =
      """
      <!DOCTYPE TS>
      <TS version="2.1" language="de_DE"><context><name>Main</name>
      <message><source>Open</source><comment>verb</comment><translation>Öffnen</translation></message>
      <message><source>Old</source><translation type="vanished">Alt</translation></message>
      <message><source>Quit</source><translation type="unfinished"/></message>
      <message numerus="yes"><source>%n cat(s)</source>
      <translation><numerusform>%n Katze</numerusform><numerusform/></translation></message>
      </context></TS>
      """;

  @Test
  void qtMessagesAreFilledAndLeftUnfinished() throws IOException {
    Path file = folder.file("app_de.ts", QT);
    assertEquals(
        List.of(
            "3Main|verb:Open=Öffnen",
            "5Main:Quit=",
            "6Main[0]:%n cat(s)=%n Katze",
            "6Main[1]:%n cat(s)="),
        read(file));
    assertEquals(
        QT.replace("\"unfinished\"/>", "\"unfinished\">QUIT</translation>")
            .replace("<translation><num", "<translation type=\"unfinished\"><num")
            .replace("<numerusform/>", "<numerusform>%n CAT(S)</numerusform>"),
        folder.fill(file, Folder::shout));
  }

  @Test
  void aQtFileForAnotherLanguageHasThatLanguagesForms() throws IOException {
    Path made = folder.fill(folder.file("app_de.ts", QT), "app_ru.ts", "ru", Folder::shout);
    assertEquals(
        List.of("ru OPEN", "ru QUIT", "ru one%n CAT(S)", "ru few%n CAT(S)", "ru many%n CAT(S)"),
        Corpus.of(made).readAll().stream()
            .map(
                s ->
                    s.metadata().targetLanguage()
                        + " "
                        + s.metadata().plural().category()
                        + s.target())
            .toList());
  }

  @Test
  void aCompiledCatalogueHasContextsAndPlurals() throws IOException {
    List<String> strings =
        List.of(
            "",
            "menu\4Open",
            "cat\0cats",
            "Language: de\nContent-Type: text/plain; charset=ISO-8859-1\n",
            "Öffnen",
            "Katze\0Katzen");
    ByteBuffer bytes = ByteBuffer.allocate(300).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.of(0x950412de, 0, 3, 28, 52, 0, 0).forEach(bytes::putInt);
    int offset = 76;
    for (String string : strings) {
      bytes.putInt(string.length()).putInt(offset).put(offset, string.getBytes(ISO_8859_1));
      offset += string.length() + 1;
    }
    Path file = Files.write(folder.root().resolve("a.mo"), bytes.array());
    assertEquals(List.of("1menu:Open=Öffnen", "2[0]:cat=Katze", "2[1]:cats=Katzen"), read(file));
    assertRefused(
        Corpus.of(Files.write(file, Arrays.copyOf(bytes.array(), 90))), Kind.INVALID, "cut short");
  }

  /** Whatever is written reads back, in every keyed format. */
  @Property(seed = "18", tries = 40)
  void anyTranslationReadsBack(@ForAll long seed) throws IOException {
    List<String> pieces =
        List.of(
            "a", " ", "\n", "\t", "'", "\"", "\\", "&", "<", "<b>", "@", "#", ": ", "é", "😀",
            "\u2028", "]]>");
    String text =
        new Random(seed)
            .ints(8, 0, pieces.size())
            .mapToObj(pieces::get)
            .collect(joining("", "", "z"));
    Map<String, String> sources =
        Map.of(
            "xml", "<resources><string name='k'>v</string></resources>",
            "strings", "k = v;",
            "resx", "<root><data name='k'><value>v</value></data></root>",
            "json", "{\"k\": \"v\"}",
            "yml", "k: v");
    for (var source : sources.entrySet()) {
      Path input =
          Files.writeString(
              Files.createTempFile("source", "." + source.getKey()), source.getValue());
      Path output = Files.createTempFile("target", "." + source.getKey());
      try {
        Corpus.fill(input, output, Corpus.Options.DEFAULT, all -> List.of(text));
        assertEquals(text, Corpus.of(input, output).readAll().get(0).target(), source.getKey());
      } finally {
        Files.delete(input);
        Files.delete(output);
      }
    }
  }
}
