package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Progress;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalModel.TrainingOptions;
import org.taiyaku.smt.StatisticalModel.Weights;
import org.taiyaku.smt.StatisticalTranslation.Step;

class StatisticalModelTest {
  private static final List<Engine> DECODERS =
      List.of(
          Engine.EXAMPLE, Engine.GREEDY, Engine.BEAM, Engine.SEEDED, Engine.PHRASE, Engine.HIERO);
  static final List<SentencePair> TRAINING = VerbFinalToy.pairs(1, 400, 12);
  private static final List<SentencePair> DEVELOPMENT = VerbFinalToy.pairs(2, 24, 12);
  static final StatisticalModel MODEL = train(Workers.CALLER);

  static StatisticalModel train(Workers workers) {
    return StatisticalModel.train(TRAINING, DEVELOPMENT, TrainingOptions.DEFAULT, workers);
  }

  private static StatisticalTranslation translate(Sentence source, Engine engine) {
    return MODEL.translate(source, Options.of(engine), Workers.CALLER);
  }

  static String text(StatisticalModel model, String source) {
    return text(model, source, Engine.EXAMPLE);
  }

  static String text(StatisticalModel model, String source, Engine engine) {
    return model
        .translate(Sentence.ofTokens(source), Options.of(engine), Workers.CALLER)
        .text(Tokenizer.SPACES);
  }

  @Test
  void repairTranslatesNewSentencesThatRetrievalCannot() {
    int repaired = 0;
    int retrieved = 0;
    for (SentencePair pair : VerbFinalToy.pairs(3, 40, 12)) {
      List<String> reference = pair.target().words();
      repaired += translate(pair.source(), Engine.EXAMPLE).words().equals(reference) ? 1 : 0;
      retrieved += translate(pair.source(), Engine.RETRIEVAL).words().equals(reference) ? 1 : 0;
    }
    assertTrue(repaired >= 28 && retrieved <= 8, repaired + " against " + retrieved);
    assertEquals(
        Set.of(Engine.EXAMPLE, Engine.RETRIEVAL, Engine.PHRASE), MODEL.developmentBleu().keySet());
    assertTrue(MODEL.developmentBleu().get(Engine.EXAMPLE) > 90);
    assertTrue(MODEL.developmentBleu().get(Engine.PHRASE) > 90);
    assertTrue(MODEL.developmentBleu().get(Engine.RETRIEVAL) < 70);
  }

  @Test
  void everyEngineReturnsAnExactMatchAsStored() {
    var model = MODEL.add(List.of(SentencePair.ofTokens("monoa ga", " Odd \t SPACING ")));
    for (Engine engine : Engine.values()) {
      var result =
          model.translate(Sentence.ofTokens("monoa ga"), Options.of(engine), Workers.CALLER);
      assertEquals(" Odd \t SPACING ", result.text(Tokenizer.SPACES));
      assertTrue(result.example().orElseThrow().isExact() && Double.isFinite(result.score()));
    }
    assertFalse(MODEL.translate(Sentence.ofTokens("monoa ga")).isStored());
  }

  @Test
  void theScoreDecidesBetweenEquallyFrequentExactMatches() {
    String source = "monoa ga monob wo suruc 。";
    String right = "the thinga doesc the thingb .";
    var model =
        MODEL.extend(
            List.of(
                SentencePair.ofTokens(source, "at huek"), SentencePair.ofTokens(source, right)));
    assertEquals(right, text(model, source));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void theWordsOfACorrectionSurviveInNearMatches(Engine engine) {
    var model =
        MODEL.add(
            List.of(
                SentencePair.ofTokens(
                    "monoa ga kappa wo surub 。", "the thinga doesb the River Imp ."),
                SentencePair.ofTokens(
                    "iroa monoc ga irob monod wo surue 。",
                    "the thingc huea doese the gadget hueb .")));
    assertEquals(
        "the thingf doesb the River Imp .", text(model, "monof ga kappa wo surub 。", engine));
    assertEquals(
        "the thingc hueg doese the gadget hueb .",
        text(model, "irog monoc ga irob monod wo surue 。", engine));
    assertTrue(text(MODEL, "monof ga kappa wo surub 。", engine).contains("kappa"));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void aNewTermOfSeveralWordsStaysWholeInOtherSentences(Engine engine) {
    var model =
        MODEL.add(
            List.of(
                SentencePair.ofTokens(
                    "monoa ga kappa wo surub 。", "the thinga doesb the River Imp .")));
    String output = text(model, "kappa ga irog monoc wo surud 。", engine);
    assertTrue(
        output.contains("River Imp") && output.indexOf("River") == output.lastIndexOf("River"),
        output);
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void aCorrectionInKnownWordsIsKeptWhereItsSourceMatches(Engine engine) {
    var model =
        MODEL.add(
            List.of(
                SentencePair.ofTokens(
                    "iroa monob ga iroc monod wo surue 。",
                    "the thingb huea doese the thingk huel .")));
    assertEquals(
        "the thingf huea doese the thingk huel .",
        text(model, "iroa monof ga iroc monod wo surue 。", engine));
  }

  @Test
  void noEngineSaysAnExpectedPhraseTwice() {
    var model =
        MODEL.add(
            List.of(
                SentencePair.ofTokens(
                    "monoa ga kappa wo surub", "the thinga doesb the old green river imp")));
    for (Engine engine : List.of(Engine.EXAMPLE, Engine.BEAM, Engine.PHRASE, Engine.HIERO)) {
      var source = Sentence.ofTokens("monoa ga kappa wo surub %s");
      List<String> words = model.translate(source, Options.of(engine), Workers.CALLER).words();
      assertEquals(1, words.stream().filter("river"::equals).count(), words.toString());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void wordsStayInsideTheirTagsThoughTheMemoryHasNone(Engine engine) {
    String output = text(MODEL, "monoa ga <b> iroc monob </b> wo <i> surud </i> 。", engine);
    assertTrue(
        output.replace("the ", "").matches("(?=.*<b> thingb huec </b>).*<i> doesd </i>.*"), output);
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void wordsStayInsideTagsThatSpanACut(Engine engine) {
    // Left to itself, the verb would move before the closing tag.
    String inside = "monoc ga monod wo surue 。 ".repeat(9);
    String output = text(MODEL, "<b> " + inside + "monoa ga monob </b> wo surud 。", engine);
    // The article has no source word, and so belongs on neither side of a tag.
    assertTrue(output.replace("the ", "").matches("<b> .*thinga .*thingb .*</b>.*doesd.*"), output);
  }

  @Property(seed = "1", tries = 150)
  void whateverCannotBeTranslatedIsCarriedOver(@ForAll long seed) {
    var random = new Random(seed);
    List<String> ordered = List.of("%s", "%d", "<b>", "</b>", "%qD", "(%x):");
    List<String> copied = new ArrayList<>(ordered);
    copied.addAll(List.of("{0}", "42", "3.14", "zork", "NULL", "|||", "😀", "snake_case"));
    List<String> known = TRAINING.get(random.nextInt(TRAINING.size())).source().words();
    List<String> words =
        Stream.generate(() -> random.nextBoolean() ? copied : known)
            .map(list -> list.get(random.nextInt(list.size())))
            .limit(1 + random.nextInt(12))
            .toList();
    Options options =
        Options.of(DECODERS.get(random.nextInt(DECODERS.size())))
            .withWeights(random.nextBoolean() ? Weights.TUNED : Weights.NOISY_CHANNEL);
    var source = Sentence.ofTokens(String.join(" ", words));
    for (var result : MODEL.nbest(source, 3, options, Workers.CALLER)) {
      assertFalse(result.words().isEmpty());
      assertEquals(
          words.stream().filter(copied::contains).sorted().toList(),
          result.words().stream().filter(copied::contains).sorted().toList());
      assertEquals(
          words.stream().filter(ordered::contains).toList(),
          result.words().stream().filter(ordered::contains).toList());
    }
  }

  @Test
  void nbestListsAreDistinctSortedAndLedByTheTranslation() {
    for (SentencePair pair : VerbFinalToy.pairs(4, 5, 12)) {
      for (Engine engine : DECODERS) {
        var list = MODEL.nbest(pair.source(), 8, Options.of(engine), Workers.CALLER);
        assertEquals(translate(pair.source(), engine).words(), list.get(0).words());
        assertEquals(
            list.get(0).isStored() ? 1 : 8, list.stream().map(t -> t.words()).distinct().count());
        for (int k = 1; k < list.size(); k++) {
          assertTrue(list.get(k).score() <= list.get(k - 1).score());
        }
      }
    }
  }

  @Test
  void theResultShowsItsExampleAndItsSteps() {
    var source = Sentence.ofTokens("iroa monob ga iroc monod wo 7 de surue 。");
    var result = MODEL.translate(source);
    var last = result.steps().get(result.steps().size() - 1);
    assertEquals(result.words(), last.words());
    assertEquals(result.score(), last.score());
    assertTrue(result.links().contains(6, result.words().indexOf("7")));
    List<String> lines = result.explain(Tokenizer.SPACES);
    assertTrue(lines.get(0).endsWith(result.example().orElseThrow().pair().source().text()));
    assertTrue(lines.get(lines.size() - 1).endsWith(result.text(Tokenizer.SPACES)));
  }

  @Test
  void searchErrorRateCountsLowerScores() {
    List<Sentence> sources = DEVELOPMENT.stream().map(SentencePair::source).toList();
    var narrow = Options.of(Engine.BEAM).withBeam(1);
    var poor = sources.stream().map(s -> MODEL.translate(s, narrow, Workers.CALLER)).toList();
    var good = sources.stream().map(MODEL::translate).toList();
    long lower =
        IntStream.range(0, 24)
            .filter(i -> poor.get(i).score() < good.get(i).score() - 0.01)
            .count();
    assertNotEquals(0, lower);
    assertEquals(lower / 24.0, StatisticalTranslation.searchErrorRate(poor, good));
    assertEquals(0, StatisticalTranslation.searchErrorRate(good, good));
    assertThrows(
        IllegalArgumentException.class,
        () -> StatisticalTranslation.searchErrorRate(poor, good.subList(1, 24)));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void aLongNearMatchChangesOnlyWhereItDiffers(Engine engine) {
    List<SentencePair> parts = VerbFinalToy.pairs(5, 20, 12);
    String source = parts.stream().map(p -> p.source() + " ").collect(Collectors.joining());
    String target = parts.stream().map(p -> p.target() + " ").collect(Collectors.joining());
    var model = MODEL.extend(List.of(SentencePair.ofTokens(source, target)));
    assertEquals(
        target.replaceFirst("thingc", "thingd").strip(),
        text(model, source.replaceFirst("monoc", "monod"), engine));
  }

  @Test
  void aThousandWordsAreTranslatedWholeOrCancelledAndMoreAreRefused() {
    String text =
        IntStream.range(0, 200)
            .mapToObj(
                n ->
                    "mono"
                        + (char) ('a' + n % 12)
                        + " "
                        + n
                        + " de suru"
                        + (char) ('a' + n % 11)
                        + " 。 ")
            .collect(Collectors.joining());
    var source = Sentence.ofTokens(text);
    for (Engine engine : List.of(Engine.EXAMPLE, Engine.PHRASE, Engine.HIERO)) {
      List<String> words = translate(source, engine).words();
      assertEquals(200, words.stream().filter(w -> w.matches("\\d+")).distinct().count());
    }
    for (Engine engine : DECODERS) {
      var checks = new AtomicInteger();
      var cancelsSoon =
          new Progress() {
            @Override
            public void update(String stage, long done, long total) {}

            @Override
            public boolean cancelled() {
              return checks.incrementAndGet() > 5;
            }
          };
      assertThrows(
          CancellationException.class,
          () -> MODEL.translate(source, Options.of(engine), new Workers(1, cancelsSoon)));
    }
    assertThrows(InputException.class, () -> text(MODEL, text + "monoa"));
    assertEquals("", text(MODEL, " "));
  }

  @Test
  void thePhraseEngineShowsItsPhrases() {
    var source = Sentence.ofTokens("iroa monob ga iroc monod wo 7 de surue 。");
    var result = translate(source, Engine.PHRASE);
    assertEquals("the thingb huea doese the thingd huec at 7 .", result.text(Tokenizer.SPACES));
    var phrases = result.steps().subList(0, result.steps().size() - 1);
    assertEquals(result.words(), phrases.stream().flatMap(p -> p.words().stream()).toList());
    assertEquals(
        IntStream.range(0, source.size()).boxed().toList(),
        phrases.stream().flatMap(p -> IntStream.range(p.from(), p.to()).boxed()).sorted().toList());
    assertTrue(result.links().contains(6, result.words().indexOf("7")));
    assertTrue(result.explain(Tokenizer.SPACES).get(0).startsWith("phrase ["));
  }

  @Test
  void theHieroEnginesStepsAreATreeWhoseNodesHoldTheirChildren() {
    var source = Sentence.ofTokens("iroa monob ga iroc monod wo 7 de surue 。");
    var result = translate(source, Engine.HIERO);
    assertEquals("the thingb huea doese the thingd huec at 7 .", result.text(Tokenizer.SPACES));
    assertEquals(
        new Step("glue", 0, source.size(), result.words(), result.score()), result.steps().get(0));
    var ancestors = new ArrayList<Step>();
    for (Step step : result.steps()) {
      ancestors.subList(step.depth(), ancestors.size()).clear();
      for (Step above : ancestors) {
        assertTrue(above.from() <= step.from() && step.to() <= above.to());
        assertTrue(Collections.indexOfSubList(above.words(), step.words()) >= 0);
      }
      ancestors.add(step);
    }
    assertTrue(result.steps().stream().anyMatch(step -> step.action().startsWith("X1 = ")));
    assertTrue(result.links().contains(6, result.words().indexOf("7")));
  }

  @Test
  void aTreeIsDrawnWithItsBranches() {
    List<Step> steps =
        IntStream.of(0, 1, 2, 2, 1, 2, 0)
            .mapToObj(depth -> new Step("s", 0, 1, List.of("x"), 0, depth))
            .toList();
    var translation =
        new StatisticalTranslation(
            Sentence.ofTokens("a"),
            List.of("x"),
            false,
            0,
            Optional.empty(),
            steps,
            Alignment.EMPTY);
    assertEquals(
        List.of("", "├─ ", "│  ├─ ", "│  └─ ", "└─ ", "   └─ ", ""),
        translation.explain(Tokenizer.SPACES).stream()
            .map(line -> line.replace("s (0.00): x", ""))
            .toList());
  }

  @Test
  void aStoredTranslationTakesTheInputsEndSpacesWhereTheyDiffer() {
    var model = MODEL.add(List.of(SentencePair.ofTokens("monoa ga ", " Odd ")));
    assertEquals(" Odd ", text(model, "monoa ga "));
    assertEquals("\tOdd", text(model, "\tmonoa ga"));
  }

  @Test
  void needsOneUsablePair() {
    List<SentencePair> blank = List.of(SentencePair.ofTokens("a", ""));
    assertThrows(
        InputException.class,
        () -> StatisticalModel.train(blank, blank, TrainingOptions.DEFAULT, Workers.CALLER));
    var one =
        StatisticalModel.train(
            List.of(SentencePair.ofTokens("a", "x")),
            blank,
            TrainingOptions.DEFAULT,
            Workers.CALLER);
    assertEquals(
        List.of("b", "x"),
        one.translate(Sentence.ofTokens("a b")).words().stream().sorted().toList());
    assertTrue(one.developmentBleu().isEmpty());
  }
}
