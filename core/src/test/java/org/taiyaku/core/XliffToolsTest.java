package org.taiyaku.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.Filler.Draft;

/** XLIFF as its specification and the translators' tools mean it. */
class XliffToolsTest {
  @TempDir Path folder;

  private Path version1(String units) throws IOException {
    return Files.writeString(
        folder.resolve("a.xlf"),
        "<xliff version='1.2' xmlns:sdl='s' xmlns:mq='q' xmlns:m='m'><file source-language='en' target-language='de'>"
            + "<header><phase-group><phase phase-name='p' contact-name='kim' date='2024-01-02T03:04:05Z'/></phase-group></header>"
            + ("<body>" + units + "</body></file></xliff>"));
  }

  private Path version2(String units) throws IOException {
    return Files.writeString(
        folder.resolve("a.xlf"),
        "<xliff version='2.0' srcLang='en' trgLang='de'><file id='f'>" + units + "</file></xliff>");
  }

  private static String trados(String id, String target, String status) {
    return "<trans-unit id='%s'><source>s</source><seg-source><mrk mtype='seg' mid='1'>s</mrk></seg-source><target><mrk mtype='seg' mid='1'>%s</mrk></target><sdl:seg-defs><sdl:seg id='1' %s/></sdl:seg-defs></trans-unit>"
        .formatted(id, target, status);
  }

  private static String unit(String id, String attributes, String target) {
    return "<trans-unit id='%s' %s><source>s</source>%s</trans-unit>"
        .formatted(id, attributes, target);
  }

  private static List<String> ids(Path file, Segment.State state) throws IOException {
    return Corpus.of(file).readAll().stream()
        .filter(s -> s.state() == state)
        .map(Segment::id)
        .toList();
  }

  private static List<String> fill(Path file, Function<Segment, Draft> translate)
      throws IOException {
    Filler filler = Filler.of(file, file, Corpus.Options.DEFAULT);
    return filler.write(filler.untranslated().stream().map(translate).toList()).stream()
        .map(s -> s.id() + ":" + s.source())
        .toList();
  }

  private static void assertHas(Path file, String... parts) throws IOException {
    String text = Files.readString(file);
    for (String part : parts) {
      assertTrue(text.contains(part), part + " is not in " + text);
    }
  }

  @Test
  void tradosLocksAndStatusesAreHonoured() throws IOException {
    Path file =
        version1(
            trados("locked", "", "locked='true'")
                + trados("signed", "", "conf='ApprovedSignOff'")
                + trados("open", "", "conf='Translated' origin='interactive'")
                + trados("copied", "s", "")
                + trados("rejected", "t", "conf='RejectedTranslation'")
                + trados("draft", "t", "conf='Draft'")
                + trados("done", "t", "conf='ApprovedTranslation'"));
    assertEquals(List.of("open:s", "copied:s"), fill(file, s -> new Draft("x", 0.5, 80, "phrase")));
    assertHas(file, "conf='Draft' origin='mt' origin-system=\"Taiyaku\" percent=\"80\"/>");
    assertEquals(List.of("done"), ids(file, Segment.State.TRANSLATED));
    assertEquals(List.of("locked", "signed"), ids(file, Segment.State.UNTRANSLATED));
  }

  @Test
  void memoqAndPhraseLocksAndStatusesAreHonoured() throws IOException {
    Path file =
        version1(
            unit("a", "mq:status='NotStarted' mq:locked='locked'", "<target/>")
                + unit("b", "mq:status='NotStarted'", "<target/>")
                + unit("c", "mq:status='Rejected'", "<target>t</target>")
                + unit("d", "mq:status='Reviewer1Confirmed'", "<target>t</target>")
                + unit("e", "m:locked='true'", "<target/>")
                + unit("f", "m:confirmed='0'", "<target>t</target>"));
    assertEquals(List.of("b:s"), fill(file, s -> new Draft("x", 1, 100, Draft.MEMORY)));
    assertHas(file, "id='b' mq:status='Pretranslated' mq:percent=\"100\"");
    assertEquals(List.of("d"), ids(file, Segment.State.TRANSLATED));
  }

  @Test
  void aFinalEmptyTargetStaysAndARejectedOneNeedsReview() throws IOException {
    Path file =
        version1(
            unit("a", "", "<target state='final'/>")
                + unit("b", "", "<target state-qualifier='rejected-grammar'>t</target>"));
    assertEquals(List.of(), fill(file, s -> Draft.of("x")));
    assertEquals(List.of("b"), ids(file, Segment.State.NEEDS_REVIEW));
    file =
        version2(
            "<unit id='a'><segment state='final'><source>s</source><target/></segment></unit>");
    assertEquals(List.of(), fill(file, s -> Draft.of("x")));
  }

  @Test
  void aSegmentKnowsItsContextAuthorAndLanguages() throws IOException {
    Path file =
        version1(
            unit(
                    "a",
                    "resname='menu'",
                    "<target phase-name='p' state-qualifier='leveraged-tm'>t</target>")
                + trados(
                    "b",
                    "t",
                    "conf='Translated' origin='tm'><sdl:value key='last_modified_by'>lee</sdl:value><sdl:value key='modified_on'>12/25/2023 10:00:00</sdl:value></sdl:seg><sdl:other"));
    Segment.Metadata languages = Segment.Metadata.NONE.withLanguages("en", "de");
    assertEquals(
        List.of(
            languages
                .withContext("menu")
                .withProvenance("kim", "2024-01-02T03:04:05Z", "leveraged-tm"),
            languages.withProvenance("lee", "2023-12-25T10:00:00", "tm")),
        Corpus.of(file).readAll().stream().map(Segment::metadata).toList());
  }

  @Test
  void aDraftsConfidenceIsInANote() throws IOException {
    Draft draft = new Draft("x", 0.912, 87, "phrase");
    String note = "confidence 0.91, match 87%, origin phrase</note>";
    Path file =
        version1(unit("a", "", "") + unit("b", "", "<target/><note from='taiyaku'>old</note>"));
    fill(file, s -> draft);
    String filled =
        "state-qualifier=\"mt-suggestion\">x</target><note from=\"taiyaku\">"
            + note
            + "</trans-unit>";
    assertHas(file, filled + "<trans-unit id='b'", filled + "</body>");
    String segment = "<segment><source>s</source></segment></unit>";
    file =
        version2(
            "<unit id='a'>" + segment + "<unit id='b'><notes><note>n</note></notes>" + segment);
    fill(file, s -> draft);
    String added = "<note category=\"taiyaku\">" + note + "</notes><segment state";
    assertHas(file, "<unit id='a'><notes>" + added, "<note>n</note>" + added);
  }

  @Test
  void markersDecideWhatIsTranslated() throws IOException {
    String locked = "<sm id='m' translate='no'/>A &amp; B<em startRef='m'/>";
    Path file =
        version2(
            ("<unit id='a'><segment><source>open " + locked + "</source></segment></unit>")
                + "<unit id='b' translate='no'><segment><source>ACME <mrk id='m' translate='yes'>door</mrk></source></segment></unit>"
                + "<unit id='c'><segment><source>x <sm id='m' translate='no'/>y</source></segment><segment><source>z<em startRef='m'/> w</source></segment></unit>");
    assertEquals(
        List.of("a:open <x1/>", "b:<x1/><g2>door</g2>", "c/1:x <x1/>", "c/2:<x1/> w"),
        fill(file, s -> Draft.of(s.source().replace("open", "auf").replace("door", "Tür"))));
    assertHas(
        file,
        "<target>auf " + locked + "</target>",
        "<target>ACME <mrk id='m' translate='yes'>Tür</mrk></target>",
        "<target>z<em startRef='m'/> w</target>");
  }

  @Test
  void anAnnotationKeepsBothEndsOrNeither() throws IOException {
    String units =
        "<unit id='a'><segment><source>a <sm id='t' type='term'/>b</source></segment><segment><source>c<em startRef='t'/></source>%s</segment></unit>";
    Path file = version2(units.formatted("<target>C<em startRef='t'/></target>"));
    fill(file, s -> Draft.of("x"));
    assertHas(file, "<target><sm id='t' type='term'/>x</target>");
    fill(version2(units.formatted("<target>C</target>")), s -> Draft.of("x"));
    assertHas(file, "<target>x</target>");
  }

  @Test
  void fixedCodesKeepTheirOrderAndATargetItsLanguage() throws IOException {
    String first = "<pc id='1' canReorder='firstNo'>";
    String second = "<pc id='2' canReorder='no'>";
    Path file =
        version2(
            "<unit id='a' xml:lang='en'><segment><source>"
                + first
                + "a</pc> "
                + second
                + "b</pc></source></segment></unit>");
    fill(file, s -> Draft.of("<g2>B</g2> <g1>A</g1>"));
    assertHas(file, "<target xml:lang=\"de\">" + first + "B</pc> " + second + "A</pc></target>");
  }
}
