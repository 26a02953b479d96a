package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.taiyaku.NBestLists;
import org.taiyaku.cli.report.AcceptedFile;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.LanguageModel;

/** Each text format, damaged, is read or refused clearly: no hang, crash or huge allocation. */
@PropertyDefaults(tries = 300, shrinking = ShrinkingMode.OFF)
class DamagedTextTest {
  private static final String PO =
      """
      msgid ""
      msgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: ru\\n"
      "Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : !(n<2 || n/5>=1) ? 1 : 2);\\n"

      #, c-format, fuzzy
      msgctxt "menu"
      msgid "Open \\"it\\"\\n"
      msgstr "\\320\\224а\\x41"

      #~ msgid "Gone"
      #| msgid "Old"
      msgid "%d cat"
      msgid_plural "%d cats"
      msgstr[0] "%d кот"
      msgstr[1] ""
      """;
  private static final String TSV =
      "Title\nid\ten\tfr\n1\t\"a \"\"b\"\"\"\tc\n2\t\"two\nlines\"\td\n\n3\te\t\n";
  private static final String TMX =
      """
      <?xml version="1.0" encoding="UTF-8"?><tmx><header srclang="en"/><body><tu tuid="1">
      <tuv xml:lang="en"><seg>a <bpt i="1">&lt;b></bpt>b<ept i="1"/></seg></tuv>
      <tuv xml:lang="fr"><seg>é<ph x="2"/></seg></tuv></tu></body></tmx>
      """;
  private static final String XLIFF =
      """
      <?xml version="1.0"?><xliff version="1.2"><file source-language="en"><body>
      <trans-unit id="1"><source>a <g id="1">b</g><cp hex="7"/></source><target/></trans-unit>
      <trans-unit id="2"><source>c d</source><seg-source><mrk mtype="seg" mid="1">c</mrk></seg-source>
      </trans-unit></body></file></xliff>
      """;
  private static final String N_BEST =
      """
      0 ||| a b ||| LM= -1.5 -2 TM= 3e-2 ||| -4.5 ||| 0-0 1-1
      1 ||| c ||| 0.9,0.1 0.2,0.8 ||| WordScores= -1 -2 ||| F0= -3 ||| -3
      """;

  private static Path damaged(String name, String sample, long seed) throws IOException {
    return Files.write(Shared.FILES.directory().resolve(name), Damage.text(sample, seed));
  }

  private static void read(String name, String sample, long seed) throws IOException {
    Path file = damaged(name, sample, seed);
    Damage.assertWorksOrIsRefused(
        name,
        () -> {
          long line = 1;
          for (Segment segment : Corpus.of(file).readAll()) {
            assertTrue(segment.line() >= line, "records keep their order");
            line = segment.line();
          }
        });
  }

  /** What is filled can be read again, with the same sources. */
  private static void fill(String name, String sample, long seed) throws IOException {
    Path file = damaged(name, sample, seed);
    var before = new ArrayList<String>();
    Damage.assertWorksOrIsRefused(
        name,
        () -> {
          List<Segment> read = Corpus.of(file).readAll();
          Corpus.fill(
              file, file, Corpus.Options.DEFAULT, all -> Collections.nCopies(all.size(), "\"<猫\n"));
          read.forEach(segment -> before.add(segment.source()));
        });
    if (!before.isEmpty()) {
      assertEquals(before, Corpus.of(file).readAll().stream().map(Segment::source).toList());
    }
  }

  @Property(seed = "1")
  void catalogues(@ForAll long seed) throws IOException {
    fill("damaged.po", PO, seed);
  }

  @Property(seed = "1")
  void xliff(@ForAll long seed) throws IOException {
    fill("damaged.xlf", XLIFF, seed);
  }

  @Property(seed = "1")
  void tmx(@ForAll long seed) throws IOException {
    read("damaged.tmx", TMX, seed);
  }

  @Property(seed = "1")
  void tables(@ForAll long seed) throws IOException {
    read("damaged.tsv", TSV, seed);
    read("damaged.txt", "a b ||| c\n\nd ||| e f\ng|||h\n", seed);
  }

  @Property(seed = "1")
  void bundles(@ForAll long seed) throws IOException {
    Path file = damaged("damaged.properties", "# c\na = b \\\n  c\nd\\ e:\\u00e9\n", seed);
    Damage.assertWorksOrIsRefused(
        "damaged.properties",
        () -> Corpus.of(file, file).readAll().forEach(s -> assertEquals(s.source(), s.target())));
  }

  @Property(seed = "1")
  void languageModels(@ForAll long seed) throws IOException {
    var arpa = new ByteArrayOutputStream();
    Sentence text = Sentence.ofTokens("a b a c");
    LanguageModel.train(List.of(text, Sentence.ofTokens("b c"))).writeArpa(arpa);
    Path file = damaged("damaged.arpa", arpa.toString(UTF_8), seed);
    Damage.assertWorksOrIsRefused(
        "damaged.arpa",
        () -> assertFalse(Double.isNaN(LanguageModel.readArpa(file).logProbability(text))));
  }

  @Property(seed = "1")
  void nBestLists(@ForAll long seed) throws IOException {
    Path file = damaged("damaged.nbest", N_BEST, seed);
    Damage.assertWorksOrIsRefused(
        "damaged.nbest",
        () ->
            NBestLists.read(file, UTF_8, 2)
                .forEach(
                    list -> list.forEach(entry -> assertTrue(Double.isFinite(entry.score())))));
  }

  @Property(seed = "1")
  void links(@ForAll long seed) throws IOException {
    Path file = damaged("damaged.links", "0-0 1-2 3?4 10-11\n", seed);
    Damage.assertWorksOrIsRefused(
        "damaged.links",
        () -> {
          for (String line : Corpus.readLines(file, UTF_8)) {
            Alignment sure = Alignment.Gold.parse(line, "damaged.links", 1).sure();
            assertEquals(sure, Alignment.parse(sure.toPharaoh(), "written", 1));
          }
        });
  }

  @Property(seed = "1")
  void acceptedFindings(@ForAll long seed) throws IOException {
    String first = "{\"source\": \"a\\n\", \"translation\": \"é\", \"words\": [{\"score\": 1}]}\n";
    Path file = damaged("damaged.accepted", "# note\n" + first + first, seed);
    Damage.assertWorksOrIsRefused("damaged.accepted", () -> AcceptedFile.read(file, false));
  }

  @Property(seed = "1")
  void theTokeniserLosesNoCharacter(@ForAll long seed) {
    String sample =
        "L'eau <a href=\"x y\">%1$d</a> 私は図書館でパンを食べた。 -5,0 https://a.b/c 👩‍👧 cafe\u0301 %<a b%>";
    String text = new String(Damage.text(sample, seed), UTF_8);
    Damage.assertWorksOrIsRefused(
        "no text is refused",
        () -> {
          Tokenizer tokenizer = Tokenizer.learn(List.of(sample));
          Sentence sentence = tokenizer.tokenize(text);
          assertEquals(
              inked(text),
              inked(
                  IntStream.range(0, sentence.size())
                      .mapToObj(sentence::surface)
                      .collect(Collectors.joining())));
          assertEquals(
              inked(String.join("", sentence.words())),
              inked(tokenizer.join(sentence.words(), sentence)));
        });
  }

  private static List<Integer> inked(String text) {
    return text.chars().filter(c -> !Sentence.isSpace(c)).boxed().toList();
  }
}
