package org.taiyaku.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.taiyaku.formats.Folder.assertRefused;
import static org.taiyaku.formats.Folder.read;
import static org.taiyaku.formats.Folder.texts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;

class DocumentFilesTest {
  private Folder folder;

  @BeforeEach
  void makeFolder(@TempDir Path root) {
    folder = new Folder(root);
  }

  private static final String MARKDOWN =
      """
      ---
      title: A guide
      order: 5
      ---
      # Start *here*

      > Run `make` and read
      > [the **notes**](a_b.md "t") or [faq].[^1]

      ```
      code
      ```

      | Name | 1 |
      |---|---|
      | 2 \\* x | 2 |

      <p>Thank <b>you</b></p>

      [faq]: faq.md
      """;

  @Test
  void markdownGivesItsProseWithLines() throws IOException {
    assertEquals(
        List.of(
            "2:A guide",
            "5:Start here",
            "7:Run make and read\nthe notes or faq.[^1]",
            "14:Name",
            "16:2 * x",
            "18:Thank you"),
        texts(folder.file("a.md", MARKDOWN)));
    assertEquals(List.of("2:A"), texts(folder.file("a.md", "--- \rtitle: A \r--- \r")));
  }

  @Test
  void markdownKeepsItsMarkupWhenTranslated() throws IOException {
    assertEquals(
        MARKDOWN
            .replace("A guide", "\"A GUIDE\"")
            .replace("Start *here*", "START *HERE*")
            .replace(
                "Run `make` and read\n> [the **notes**]", "RUN `make` AND READ [THE **NOTES**]")
            .replace("or [faq]", "OR [FAQ][faq]")
            .replace("Name", "NAME")
            .replace("* x", "* X")
            .replace("Thank <b>you", "THANK <b>YOU"),
        Files.readString(folder.fill(folder.file("a.md", MARKDOWN), "b.md", "de", Folder::shout)));
    Path file = folder.file("c.md", "a *b*");
    assertEquals(
        "1\\. \\[x\\] *y* \\_\\_z",
        Files.readString(folder.fill(file, "d.md", "de", s -> "1. [x]<g1> y </g1>__z")));
  }

  @Test
  void htmlKeepsAllButItsText() throws IOException {
    String page =
        """
        <!doctype html><html lang="en"><title>Home</title><script>var a = "b"</script>
        <ul><li><a href="x">One</a> <a href="y">Two</a>
        <li>Fish &amp; <i class=c>chips</i><br>to <code>go</code>
        </ul><p translate="no">ACME</p>
        """;
    Path file = folder.file("a.html", page);
    assertEquals(List.of("1:Home", "2:One", "2:Two", "3:Fish & chips to go"), texts(file));
    assertEquals(
        page.replace("\"en\"", "\"de\"")
            .replace("Home", "HOME")
            .replace("One", "ONE")
            .replace("Two", "TWO")
            .replace("Fish", "FISH")
            .replace("chips", "CHIPS")
            .replace(">to ", ">TO "),
        Files.readString(folder.fill(file, "b.html", "de", Folder::shout)));
    assertRefused(
        Corpus.texts(folder.file("c.html", "<div>".repeat(300)), Corpus.Options.DEFAULT),
        Kind.LIMIT,
        "200 deep");
  }

  @Test
  void attributesThatReadersSeeAreTranslated() throws IOException {
    String page =
        """
        <meta name="description" content="Shop"><link rel=stylesheet title="dark">
        <p>See <a href="cat" title='Cats &amp; dogs'>this</a> <img alt=Cat src="cat.png"> now</p>
        <input value="kept" placeholder="Name"><p translate="no"><img alt="Logo"><img alt="">
        """;
    Path file = folder.file("a.html", page);
    assertEquals(
        List.of("2:See this now", "1:Shop", "2:Cats & dogs", "2:Cat", "3:Name"), texts(file));
    assertEquals(
        """
        <meta name="description" content="SHOP"><link rel=stylesheet title="dark">
        <p>SEE <a href="cat" title='CATS &amp; DOGS'>THIS</a> <img alt="L&apos;&quot;X" src="cat.png"> NOW</p>
        <input value="kept" placeholder="NAME"><p translate="no"><img alt="Logo"><img alt="">
        """,
        Files.readString(
            folder.fill(
                file, "b.html", "de", text -> text.equals("Cat") ? "L'\"X" : Folder.shout(text))));
  }

  private static final String SUBTITLES =
      """
      1
      00:00:01,000 --> 00:00:02,000
      <i>Wait</i> for
      me.

      2
      00:00:03,000 --> 00:00:04,000
      - Who?
      - You.
      """;

  @Test
  void subtitlesPairByCueAndKeepTheirTimes() throws IOException {
    Path english = folder.file("a.srt", SUBTITLES);
    Path german = folder.fill(english, "b.srt", "de", Folder::shout);
    assertEquals(
        SUBTITLES.toUpperCase(Locale.ROOT).replace("I>", "i>").replace("FOR\n", "FOR "),
        Files.readString(german));
    assertEquals(
        List.of("3:Wait for me.=WAIT FOR ME.", "7:- Who? - You.=- WHO? - YOU."),
        read(Corpus.of(english, german)));
    assertRefused(
        Corpus.of(english, folder.file("c.srt", SUBTITLES.replace("03,", "05,"))),
        Kind.UNPAIRED,
        "one for one");
    Path web =
        folder.file(
            "a.vtt", "WEBVTT\n\nNOTE no\n\n00:01.000 --> 00:02.000 line:0\n<v Kim>A &amp; b\n");
    assertEquals(List.of("6:A & b"), texts(web));
    assertTrue(
        Files.readString(folder.fill(web, "b.vtt", "de", Folder::shout))
            .endsWith("line:0\n<v Kim>A &amp; B\n"));
  }

  @Test
  void docxKeepsItsStylesAndLinks() throws IOException {
    String bold = "<w:rPr><w:b/></w:rPr>";
    Path file =
        folder.zip(
            "a.docx",
            "word/document.xml",
            "<w:document xmlns:w='w'><w:body><w:p/><w:p><w:pPr/><w:r><w:t>Please re</w:t></w:r><w:proofErr/>"
                + ("<w:r><w:rPr><w:lang/></w:rPr><w:t>ad </w:t></w:r><w:r>"
                    + bold
                    + "<w:t>it</w:t><w:tab/></w:r>")
                + "<w:hyperlink id='1'><w:r><w:t>here</w:t></w:r></w:hyperlink></w:p></w:body></w:document>",
            "word/media/a.png",
            "image");
    assertEquals(List.of("2:Please read it here"), texts(file));
    Path filled = folder.fill(file, "b.docx", "de", Folder::shout);
    assertEquals(
        "<w:document xmlns:w='w'><w:body><w:p/><w:p><w:pPr/><w:r><w:t>PLEASE READ </w:t></w:r>"
            + ("<w:r>" + bold + "<w:t>IT</w:t></w:r><w:r>" + bold + "<w:tab/></w:r>")
            + "<w:hyperlink id='1'><w:r><w:t>HERE</w:t></w:r></w:hyperlink></w:p></w:body></w:document>",
        Folder.part(filled, "word/document.xml").replace(" xml:space=\"preserve\"", ""));
    assertEquals("image", Folder.part(filled, "word/media/a.png"));
  }

  @Test
  void aDocumentIsNotReplacedByItsTranslationNorAnEarlierOneSilently() throws IOException {
    Path source = folder.file("a.md", "Hello");
    assertThrows(InputException.class, () -> folder.fill(source, Folder::shout));
    Filler filler = Filler.of(source, folder.file("b.md", "Hallo"), Corpus.Options.DEFAULT);
    assertEquals(
        Kind.WOULD_LOSE_WORK,
        assertThrows(InputException.class, filler::requireNothingLost).kind());
  }
}
