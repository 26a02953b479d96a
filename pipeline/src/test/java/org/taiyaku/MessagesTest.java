package org.taiyaku;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.text.MessageFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.core.message.MessageSyntax;

/** Variables, branches, tags, access keys, wrapped lines and capitals, through whole engines. */
class MessagesTest {
  private static final Pattern CODE =
      Pattern.compile("%[sd]|%\\(\\w+\\)s|\\$\\{\\w+}|\\{\\{\\w+}}|\\{\\w+}|</?[bi]>|<x\\d/>");

  private static Translation translate(Taiyaku model, Segment segment, TranslateOptions options) {
    return model.translateSegments(List.of(segment), options, Workers.CALLER).get(0);
  }

  private static String translate(String text, Engine engine) {
    return translate(Toy.MODEL, Segment.of(text, ""), TranslateOptions.DEFAULT.withEngine(engine))
        .text();
  }

  private static Segment withSyntax(String text, String syntax) {
    return Segment.of(text, "").withMetadata(Segment.Metadata.NONE.withSyntax(syntax));
  }

  private static Taiyaku learned(String language, String... pairs) {
    List<Segment> corpus =
        Stream.of(pairs)
            .map(pair -> pair.split("=", 2))
            .map(
                sides ->
                    Segment.of(sides[0], sides[1])
                        .withMetadata(Segment.Metadata.NONE.withLanguages("en", language)))
            .toList();
    return Toy.train(corpus, TrainOptions.DEFAULT.withEngines(TrainOptions.Engines.STATISTICAL));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$dog",
        "{:.2f}",
        "%,d",
        "%<cat>s",
        "%cat%",
        "%#@dog@",
        "{1:yyyy-MM-dd HH:mm}",
        "{{cat}}",
        "%L1"
      })
  void aVariableIsKeptWhole(String variable) {
    assertEquals(
        variable + " voit un chapeau rouge.",
        translate(variable + " sees a red hat.", Engine.PHRASE));
    for (Engine engine : Engine.values()) {
      String text = translate(variable + " sees a red hat.", engine);
      assertTrue(text.contains(variable), engine + ": " + text);
    }
  }

  @Test
  void aStoredTranslationThatBreaksAVariableIsReturnedWithAWarning() {
    Translation found = Toy.MODEL.add("Hello, {name}", "Salut, {nom}").translate("Hello, {name}");
    assertEquals("Salut, {nom}", found.text());
    assertEquals(List.of("{name} became {nom}"), found.warnings());
  }

  @Test
  void aUsersPatternMakesAVariable() {
    var options =
        TranslateOptions.DEFAULT.withSyntax(
            MessageSyntax.ANY.withVariable(Pattern.compile("~[a-z ]+~")));
    assertEquals(
        "~the dog~ voit un sac.",
        translate(Toy.MODEL, Segment.of("~the dog~ sees a bag.", ""), options).text());
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE", "PHRASE", "HIERO"})
  void eachBranchIsTranslatedAsAWholeSentence(Engine engine) {
    assertEquals(
        "{cat, select, dog {Le chien voit un sac rouge.} other {Le chien voit un livre.}}",
        translate("The dog sees {cat, select, dog {a red bag} other {a book}}.", engine));
  }

  @Test
  void aPluralGetsTheCategoriesOfTheTargetAndBranchesAreLearned() {
    Taiyaku model =
        learned(
            "pl",
            "{n, plural, one {# lamp} other {# lamps}}={n, plural, one {# lampa} few {# lampy} many {# lamp} other {# lampy}}");
    String text = model.translate("{size, plural, one {# lamp} other {# lamps}}").text();
    assertEquals("{size, plural, one {# lampa} few {# lampy} many {# lamp} other {# lampy}}", text);
  }

  private static Segment russian(String source, String target, String category) {
    return Segment.of(source, target)
        .withMetadata(
            Segment.Metadata.NONE
                .withLanguages("en", "ru")
                .withPlural(new Segment.Plural(category, List.of())));
  }

  @Test
  void theWordsBesideACountTakeTheEndingsOfItsCategory() {
    Taiyaku model =
        Toy.train(
            List.of(
                russian("%d new book", "%d новая книга", "one"),
                russian("%d new books", "%d новые книги", "few"),
                russian("%d new books", "%d новых книг", "many"),
                russian("Print %d new books", "Печатать %d новых книг", ""),
                russian("Print %d pages", "Печатать %d страниц", "")),
            TrainOptions.DEFAULT.withEngines(TrainOptions.Engines.STATISTICAL));
    assertEquals(
        "{n, plural, one {# новая книга} few {# новые книги} many {# новых книг} other {# новые книги}}",
        model.translate("{n, plural, one {# new book} other {# new books}}").text());
    Translation few =
        translate(model, russian("Print %d new books", "", "few"), TranslateOptions.DEFAULT);
    assertEquals("Печатать %d новые книги", few.text());
    assertEquals(List.of(), few.warnings());
    Translation unknown =
        translate(model, russian("Print %d pages", "", "few"), TranslateOptions.DEFAULT);
    assertEquals(
        List.of("the words after the count may have the wrong plural endings"), unknown.warnings());
    assertEquals(0.5, unknown.confidence());
    String ordinal = "{n, selectordinal, few {# new books} other {# new books}}";
    assertEquals(
        1, Stream.of("новые", "новых").filter(model.translate(ordinal).text()::contains).count());
  }

  @Test
  void anApostropheSurvivesJavasMessageFormat() {
    Taiyaku model = Toy.MODEL.add("{0} sees a hat today.", "{0} voit un chapeau aujourd'hui.");
    String text =
        translate(model, withSyntax("{0} sees a hat today.", "java"), TranslateOptions.DEFAULT)
            .text();
    assertEquals("Zoé voit un chapeau aujourd'hui.", MessageFormat.format(text, "Zoé"));
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE", "PHRASE", "HIERO"})
  void tagsFollowTheirWords(Engine engine) {
    assertEquals(
        "Le chat voit un <i>chapeau</i> <b>rouge</b>. Le <u>chien</u> cache un sac.",
        translate("The cat sees a <b>red</b> <i>hat</i>. The <u>dog</u> hides a bag.", engine));
  }

  @Test
  void accessKeysAndTagsAreLeftOutOfLearningAndLookup() {
    Taiyaku model =
        learned("de", "_Print page=Seite _drucken", "<b>Empty</b> list=<b>Leere</b> Liste");
    assertEquals("Seite _drucken", model.translate("_Print page").text());
    assertEquals("Seite drucken", model.translate("Print page").text());
    assertEquals("Seite drucke&n", model.translate("Pri&nt page").text());
    assertEquals("Leere Liste", model.translate("Empty list").text());
    assertEquals(100, model.search("Print pa_ge", 1).get(0).percent());
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u200fWake up.", "Wa\u00adke up.", "Wake\u200b up."})
  void invisibleMarksDoNotChangeALookup(String text) {
    Translation found = Toy.MODEL.add("Wake up.", "Debout !").translate(text);
    assertEquals(Translation.Status.EXACT_MATCH, found.status());
    assertEquals("Debout !", found.text());
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO", "BEAM"})
  void aNumberKeepsItsSignsAndSpaces(Engine engine) {
    for (String number : List.of(" 5%", " -2 ", " $30", " 40°")) {
      String text = translate("The cat wants " + number.strip() + " today.", engine);
      assertTrue(text.contains(number), text);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "PHRASE", "HIERO"})
  void aWrappedSentenceIsOneSentenceAndKeepsItsLines(Engine engine) {
    String text = translate("The doctor hides a red\nhat tonight.", engine);
    assertEquals("Le médecin cache un chapeau rouge ce soir.", text.replace('\n', ' '));
    assertEquals(2, text.lines().count());
    String indented = translate("The cat sees Zed\n    Quux today.", Engine.PHRASE);
    assertTrue(indented.matches("(\\S+ )*\\S+\n {4}\\S+( \\S+)*"), indented);
    assertEquals(
        translate("The dog sees a hat", engine) + "\n" + translate("The cat buys a bag", engine),
        translate("The dog sees a hat\nThe cat buys a bag", engine));
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE", "PHRASE", "HIERO"})
  void capitalsInGiveCapitalsOut(Engine engine) {
    assertEquals("%s ACHÈTE UN GÂTEAU NOIR.", translate("%s BUYS A BLACK CAKE.", engine));
    assertEquals("LE CHIEN VEUT UN SAC.", translate("THE DOG WANTS A BAG.", engine));
  }

  @Test
  void otherCasesFindTheStoredSentenceAndFollowTheTargetLanguage() {
    Taiyaku model = learned("tr", "cancel the task=işi iptal et", "Good=İyi", "may=olabilir");
    assertEquals("İŞİ İPTAL ET", model.translate("CANCEL THE TASK").text());
    assertEquals("İşi iptal et", model.translate("Cancel The Task").text());
    assertEquals("İYİ", model.translate("GOOD").text());
    assertNotEquals(Translation.Status.EXACT_MATCH, model.translate("May").status());
  }

  @Test
  void sentencesEndInEveryScript() {
    Taiyaku model = Toy.MODEL.add("من أنت؟", "Qui es-tu ?").add("أنا هنا.", "Je suis là.");
    assertEquals("Qui es-tu ? Je suis là.", model.translate("من أنت؟ أنا هنا.").text());
  }

  @Provide
  Arbitrary<String> messages() {
    Arbitrary<String> word =
        Arbitraries.of(
            "The", "cat", "sees", "a", "red", "hat", "today", ".", ",", "zebra", "7", "%s", "%d",
            "%(who)s", "${dog}", "{{cat}}", "{book}", "<x1/>");
    return Arbitraries.recursive(
        () -> word,
        inner ->
            Combinators.combine(
                    inner.list().ofMinSize(1).ofMaxSize(4), Arbitraries.of("", "", "b", "i"))
                .as(
                    (parts, tag) ->
                        tag.isEmpty()
                            ? String.join(" ", parts)
                            : "<" + tag + ">" + String.join(" ", parts) + "</" + tag + ">"),
        2);
  }

  /** An engine as bad as any: it drops, repeats and shuffles words. */
  private static Translator.OfText careless(long seed) {
    return (requests, options, workers) ->
        requests.stream()
            .map(
                request -> {
                  var random = new Random(seed);
                  var words = new ArrayList<>(List.of("mot"));
                  request
                      .source()
                      .words()
                      .forEach(word -> words.addAll(Collections.nCopies(random.nextInt(3), word)));
                  Collections.shuffle(words, random);
                  return List.of(Hypothesis.of(words, 0));
                })
            .toList();
  }

  @Property(seed = "1", tries = 120)
  void aWellFormedMessageComesOutWellFormedWithTheSameVariables(
      @ForAll("messages") String message, @ForAll Engine engine, @ForAll long seed) {
    for (String text :
        List.of(translate(message, engine), Taiyaku.of(careless(seed)).translate(message).text())) {
      List<String> code = code(text);
      assertEquals(code(message).stream().sorted().toList(), code.stream().sorted().toList(), text);
      assertEquals(positional(code(message)), positional(code), text);
      var open = new ArrayDeque<String>();
      for (String tag : code) {
        if (tag.startsWith("</")) {
          assertEquals(open.poll(), tag.replace("/", ""), text);
        } else if (tag.matches("<[bi]>")) {
          open.push(tag);
        }
      }
    }
  }

  private static List<String> code(String text) {
    return CODE.matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<String> positional(List<String> code) {
    return code.stream().filter(each -> each.matches("%[sd]")).toList();
  }
}
